"""The items of the frozen data, kept in the package so that validation needs no dataset."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from aficionados.benchmark.task import Item, category_of
from aficionados.benchmark.tasks import get_task
from aficionados.plumbing.files import read_text
from aficionados.plumbing.record import Record

TABLE = Path(__file__).with_suffix(".jsonl")


class FrozenItems(Record):
    """One line of the table: what every result must hold for one task under one protocol."""

    dataset: str
    version: str
    fingerprint: str
    format: Literal[1] = 1
    key: str
    items: dict[str, dict[str, JsonValue]]
    characters_fingerprint: str | None = None

    def expected(self, items: Sequence[Item]) -> "FrozenItems":
        """Give the line that these records must match: without nouns, if they hold none."""
        if not self.characters_fingerprint or {category_of(item) for item in items} != {"proper"}:
            return self
        kept = {name: item for name, item in self.items.items() if item["category"] == "proper"}
        return self.model_copy(update={"items": kept, "fingerprint": self.characters_fingerprint})


def frozen_key(task: str, protocol: str) -> str:
    """Give the key of a task's line in the table."""
    return f"{task}/{protocol}" if get_task(task).has_protocols else task


def gold(item: Item) -> dict[str, JsonValue]:
    """Give the fields of a record that do not depend on the model."""
    return {
        field: list(value) if isinstance(value, tuple) else value
        for field, value in vars(item).items()
        if field not in item.outcomes
    }


def frozen_items(task: str, protocol: str) -> FrozenItems | None:
    """Look up a task's frozen items under a protocol, or give None if it has none."""
    return read_table(TABLE).get(frozen_key(task, protocol))


@cache
def read_table(table: Path) -> dict[str, FrozenItems]:
    """Read the table of frozen items, by `frozen_key`."""
    lines = read_text(table).splitlines() if table.exists() else []
    return {line.key: line for line in map(FrozenItems.model_validate_json, lines)}

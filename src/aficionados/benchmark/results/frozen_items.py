"""The items of the frozen data, kept in the package so that validation needs no dataset."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.task import Item, category_of
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import PROTOCOLS
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, write_text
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
        """The characters alone, if the result holds nothing else."""
        if not self.characters_fingerprint or {category_of(item) for item in items} != {"proper"}:
            return self
        kept = {name: item for name, item in self.items.items() if item["category"] == "proper"}
        return self.model_copy(update={"items": kept, "fingerprint": self.characters_fingerprint})


def frozen_key(task: str, protocol: str) -> str:
    return f"{task}/{protocol}" if get_task(task).has_protocols else task


def gold(item: Item) -> dict[str, JsonValue]:
    """All of a record that is not the model's doing."""
    return {
        field: list(value) if isinstance(value, tuple) else value
        for field, value in vars(item).items()
        if field not in item.outcomes
    }


def frozen_items(task: str, protocol: str) -> FrozenItems | None:
    return _read(TABLE).get(frozen_key(task, protocol))


@cache
def _read(table: Path) -> dict[str, FrozenItems]:
    lines = read_text(table).splitlines() if table.exists() else []
    return {line.key: line for line in map(FrozenItems.model_validate_json, lines)}


def write_table(data: Path, tasks: Iterable[str] = TASKS) -> None:
    """Add the tasks that the table lacks. A line that is there never changes."""
    lines = dict(_read(TABLE))
    for task in tasks:
        for protocol in filter(get_task(task).data_under, PROTOCOLS):
            line = _freeze(task, protocol, data)
            if lines.setdefault(line.key, line) != line:
                raise AficionadosError(f"The items of {line.key} changed. Declare a new task.")
    texts = (json.dumps(line.model_dump(), separators=(",", ":")) for line in lines.values())
    write_text(TABLE, "".join(f"{text}\n" for text in texts))
    _read.cache_clear()


def _freeze(task: str, protocol: str, data: Path) -> FrozenItems:
    """Score a constant model, and keep what its records say of the items."""

    def embed_groups(groups: Sequence[object]) -> list[list[int]]:
        return [[1]] * len(groups)

    whole, characters = (
        evaluate(embed_groups, data=data, tasks=task, protocol=protocol, category=only).tasks[task]
        for only in (None, "proper")
    )
    if (whole.dataset, whole.version) != get_task(task).data_under(protocol):
        raise AficionadosError(f"{data} lacks the frozen data of {task}. Run `aficionados build`.")
    return FrozenItems(
        key=frozen_key(task, protocol),
        items={item.name: gold(item) for item in whole.items},
        characters_fingerprint=None if characters == whole else characters.fingerprint,
        **whole.model_dump(exclude={"kind", "items"}),
    )

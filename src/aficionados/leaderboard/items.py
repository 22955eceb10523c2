"""The items of the frozen data, kept in the package so that validation needs no dataset."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.result import Choice, Judged, Ranks, Record, Run
from aficionados.dataset.protocols import DEFAULT_CONTEXTS, Protocol
from aficionados.dataset.selection import NOVEL_TASKS
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, write_text

TABLE = Path(__file__).parent / "data" / "items.jsonl"

Item = Ranks | Judged | Choice


class FrozenRun(Run):
    """One line of the table: what every result must hold for one task under one protocol."""

    format: Literal[1] = 1
    key: str
    items: dict[str, dict[str, JsonValue]]


def run_key(task: str, protocol: str) -> str:
    """The protocols differ only in how they read novels."""
    return f"{task}/{protocol}" if task in NOVEL_TASKS else task


def item_name(item: Item) -> str:
    if isinstance(item, Ranks):
        return f"work {item.work_id} ({item.category})"
    if isinstance(item, Judged):
        return f"{item.target_id} ({item.candidate})"
    return f"item {item.item_id}"


def gold(item: Record) -> dict[str, JsonValue]:
    """All of a record that is not the model's doing."""
    return {
        field: list(value) if isinstance(value, tuple) else value
        for field, value in vars(item).items()
        if field not in ("better", "tied", "score")
    }


def frozen_run(task: str, protocol: str) -> FrozenRun | None:
    return _read(TABLE).get(run_key(task, protocol))


@cache
def _read(table: Path) -> dict[str, FrozenRun]:
    runs = map(FrozenRun.model_validate_json, read_text(table).splitlines())
    return {run.key: run for run in runs}


def write_table(data: Path, protocols: Sequence[str] = tuple(DEFAULT_CONTEXTS)) -> None:
    """Score a constant model on the built datasets, and keep what its records say of the items."""

    def embed_groups(groups: Sequence[object]) -> list[list[int]]:
        return [[1]] * len(groups)

    lines = {}
    for protocol in protocols:
        for task, run in evaluate(embed_groups, data=data, protocol=protocol).tasks.items():
            wanted = Protocol.named(protocol).dataset if task in NOVEL_TASKS else "metonymy"
            if run.dataset != wanted or run.version is None:
                raise AficionadosError(
                    f"{data} lacks the frozen {wanted}. Run `aficionados build`."
                )
            frozen = FrozenRun(
                key=run_key(task, protocol),
                items={item_name(item): gold(item) for item in run.items},
                **run.model_dump(exclude={"kind", "items"}),
            )
            lines[frozen.key] = json.dumps(frozen.model_dump(), separators=(",", ":")) + "\n"
    write_text(TABLE, "".join(lines.values()))
    _read.cache_clear()

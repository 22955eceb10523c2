"""Putting results side by side, on the items that they share."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from aficionados.benchmark.results.frozen_items import gold
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.scoring import value
from aficionados.benchmark.task import Item, category_of
from aficionados.benchmark.tasks import get_task
from aficionados.leaderboard.folder import BOARD, known_rows, slug
from aficionados.plumbing.errors import AficionadosError, unknown

Named = Result | str | Path


def find_result(named: Named, board: Path = BOARD, protocol: str = "standard") -> Result:
    """A result, its file, or a row's name such as `bert-base` or `bert-base.paper`."""
    if isinstance(named, Result):
        return named
    if Path(named).is_file() or Path(named).suffix.lower() == ".json":
        return Result.load(named)
    rows = {row.stem: row for row in known_rows(board)}
    model, _, its_protocol = str(named).rpartition(".")
    for stem in (f"{slug(model)}.{its_protocol}", f"{slug(str(named))}.{protocol}"):
        if stem in rows:
            return Result.load(rows[stem])
    raise unknown("result file or row", named, (s.removesuffix(f".{protocol}") for s in rows))


def shared_items(one: Result, other: Result, task: str) -> tuple[list[Item], list[Item]]:
    """Each result's records of the items that both scored, on the same data in the same way."""
    if task not in one.tasks or task not in other.tasks:
        return [], []

    def conditions(result: Result) -> Any:
        held = result.tasks[task]
        protocol = result.protocol if get_task(task).has_protocols else None
        return held.dataset, held.version or held.fingerprint, protocol, result.split

    theirs = {item.name: item for item in other.tasks[task].items}
    own = [i for i in one.tasks[task].items if i.name in theirs and gold(i) == gold(theirs[i.name])]
    own *= conditions(one) == conditions(other)
    return own, [theirs[item.name] for item in own]


def same_items(result: Result, row: Result, task: str) -> list[Item]:
    """The row's records of all the result's items, or none. It may lack the nouns."""
    own, theirs = shared_items(result, row, task)
    lacking = {i.name for i in result.tasks[task].items if category_of(i) != "common"}
    return [] if lacking - {item.name for item in own} else theirs


def beside_rows(result: Result, board: Path = BOARD) -> tuple[list[str], list[list[str]]]:
    """A header, and the main scores of the result and of each row that holds its items."""
    columns = {
        f"{name}.{column.key}": column
        for name in result.tasks
        for column in get_task(name).brief_columns
        if f"{name}.{column.key}" in result.scores
    }
    lines = [(f"{result.model.name} (this run)", result.track, result.scores)]
    for row in _rows(result, board):
        scores = {
            f"{name}.{key}": value(figure)
            for name in result.tasks
            if (items := same_items(result, row, name))
            for key, figure in get_task(name).metrics(items).items()
        }
        if scores.keys() & columns.keys():
            lines.append((row.model.name + " (control)" * row.model.control, row.track, scores))
    lines.sort(key=lambda line: [-line[2].get(key, -1) for key in columns])
    cells = [
        [name, track or "", *(column.show(scores.get(key)) for key, column in columns.items())]
        for name, track, scores in lines
    ]
    return ["Model", "Track", *(column.brief for column in columns.values())], cells


def _rows(result: Result, board: Path) -> Iterator[Result]:
    """Those that could share its items. `validate` reports a damaged one."""
    if result.split == "test" and any(held.version for held in result.tasks.values()):
        for path in known_rows(board):
            if path.name.endswith(f".{result.protocol.name}.json"):
                with suppress(AficionadosError):
                    yield Result.load(path)

"""Finds results by name, and sets them side by side on the items that they share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from aficionados.benchmark.results.frozen_items import gold
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.scoring import value
from aficionados.benchmark.task import Item, category_of
from aficionados.benchmark.tasks import get_task
from aficionados.leaderboard.folder import BOARD, known_rows, slug
from aficionados.plumbing.errors import AficionadosError, unknown

Named = Result | str | Path  # a result, its file, or the name of a row of the leaderboard


def find_results(named: Sequence[Named], board: Path = BOARD) -> list[Result]:
    """Load results that are given as objects, as files or as the names of rows.

    Args:
        named: The results. A name such as `bert-base` means that model's row under the protocol
            of the first object or file, and `bert-base.paper` names its own protocol.
        board: The leaderboard's folder.

    Raises:
        AficionadosError: If a file is not a result, or no row has a name.
    """
    loaded = [Result.load(str(each)) if _is_file(each) else each for each in named]
    protocol = next((r.protocol.name for r in loaded if isinstance(r, Result)), "standard")
    return [r if isinstance(r, Result) else _find_row(str(r), protocol, board) for r in loaded]


def _is_file(named: Named) -> bool:
    if isinstance(named, Result):
        return False
    return Path(named).is_file() or Path(named).suffix.lower() == ".json"


def _find_row(name: str, protocol: str, board: Path) -> Result:
    rows = {row.stem: row for row in known_rows(board)}
    model, _, ending = name.rpartition(".")
    for stem in (f"{slug(model)}.{ending}", f"{slug(name)}.{protocol}", f"{slug(name)}.sample"):
        if stem in rows:
            return Result.load(rows[stem])
    raise unknown("result file or row", name, (s.removesuffix(f".{protocol}") for s in rows))


def distinct_names(named: Sequence[Named], results: Sequence[Result]) -> list[str]:
    """Give each result a name that no other has.

    A model keeps its own name if that is unique. Models that share a name, such as two functions
    called `embed`, are told apart by their files, else by their sources, else by their positions.

    Args:
        named: The results as the user gave them.
        results: The same, as `find_results` loaded them.
    """
    names = [result.model.name for result in results]
    files = [None if isinstance(each, Result) else str(each) for each in named]
    sources = [result.model.spec for result in results]
    positions = [f"no. {number}" for number in range(1, len(names) + 1)]
    for name in [name for name, count in Counter(names).items() if count > 1]:
        twins = [n for n, other in enumerate(names) if other == name]
        for hints in (files, sources, positions):
            if len({hints[n] for n in twins} - {None}) == len(twins):
                for n in twins:
                    names[n] = f"{name} ({hints[n]})"
                break
    return names


def with_items(result: Result, task: str, items: Sequence[Item]) -> Result:
    """Copy a result, keeping only these items of one task. Its `scores` are not recomputed."""
    held = result.tasks[task].model_copy(update={"items": items})
    return result.model_copy(update={"tasks": {task: held}})


def shared_items(one: Result, other: Result, task: str) -> tuple[list[Item], list[Item]]:
    """Return each result's records of the items that both scored.

    The two lists are in the same order. They are empty unless both results used the same data,
    split and protocol.
    """
    if task not in one.tasks or task not in other.tasks:
        return [], []
    if _conditions(one, task) != _conditions(other, task):
        return [], []
    theirs = {item.name: item for item in other.tasks[task].items}
    own = [i for i in one.tasks[task].items if i.name in theirs and gold(i) == gold(theirs[i.name])]
    return own, [theirs[item.name] for item in own]


def _conditions(result: Result, task: str) -> tuple[object, ...]:
    held = result.tasks[task]
    protocol = result.protocol if get_task(task).has_protocols else None
    return held.dataset, held.version or held.fingerprint, protocol, result.split


def required_items(result: Result, task: str) -> set[str]:
    """Name the result's items of a task, less the common nouns, which a row may leave out."""
    return {item.name for item in result.tasks[task].items if category_of(item) != "common"}


def same_items(result: Result, row: Result, task: str) -> list[Item]:
    """Return the row's records of the result's items, or none if it lacks a required item."""
    own, theirs = shared_items(result, row, task)
    return [] if required_items(result, task) - {item.name for item in own} else theirs


def beside_rows(result: Result, board: Path = BOARD) -> tuple[list[str], list[list[str]]]:
    """Tabulate a result's main scores with those of the leaderboard's rows on the same items.

    Returns:
        The header, and the cells of each line, best first.
    """
    columns = {
        f"{name}.{column.key}": column
        for name in result.tasks
        for column in get_task(name).brief_columns
        if f"{name}.{column.key}" in result.scores
    }
    lines = [(f"{result.model.name} (this run)", result.track, result.scores)]
    for row in _comparable_rows(result, board):
        scores = {
            f"{name}.{key}": value(figure)
            for name in result.tasks
            if (items := same_items(result, row, name))
            for key, figure in get_task(name).metrics(items).items()
        }
        if scores.keys() & columns.keys():
            name = f"{row.model.name} (control)" if row.model.control else row.model.name
            lines.append((name, row.track, scores))
    lines.sort(key=lambda line: [-line[2].get(key, -1) for key in columns])
    cells = [
        [name, track or "", *(column.show(scores.get(key)) for key, column in columns.items())]
        for name, track, scores in lines
    ]
    return ["Model", "Track", *(column.brief for column in columns.values())], cells


def _comparable_rows(result: Result, board: Path) -> Iterator[Result]:
    """Load the rows that could share the result's items. `validate` reports a damaged row."""
    if result.split == "test" and any(held.version for held in result.tasks.values()):
        for path in known_rows(board):
            if path.name.endswith(f".{result.protocol.name}.json"):
                with suppress(AficionadosError):
                    yield Result.load(path)

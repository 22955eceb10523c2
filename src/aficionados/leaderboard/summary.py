"""Prints the leaderboard's tables in a terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from aficionados.benchmark.task import Measure
from aficionados.leaderboard import memory
from aficionados.leaderboard.entries import RAW_ONLY, UNRANKED_SECTIONS, Entry
from aficionados.leaderboard.folder import slug
from aficionados.leaderboard.markdown import with_interval
from aficionados.leaderboard.rules import visible
from aficionados.leaderboard.views import HEADLINES, Place, View

_RANKS = (
    "# is the rank in the first column of scores, within a track. Its letter is a tie group: a "
    "paired test cannot tell a group's models from the best of them."
)
_OTHER_TASKS_ONLY = "Not scored on the first task"
_TEXT_COLUMNS = ("#", "Model", "Track", "Run")
_PIPED_WIDTH = 200


def print_summaries(views: Sequence[View], everything: bool = False) -> None:
    """Print the headline tasks, and any other table that holds a local result.

    Args:
        views: The leaderboard's tables.
        everything: Print every task under every protocol. That is also done if no headline task
            has a row.
    """
    everything = everything or not any(map(_is_headline, views))
    shown = [
        view
        for view in views
        if everything or _is_headline(view) or any(not p.entry.row.submitted for p in view.places)
    ]
    console = _console()
    for title, some in _tables(shown):
        print_table(visible(title), *_cells(some))
    for entry in (place.entry for view in shown for place in view.places):
        if entry.reader_notes:
            console.print(visible(f"{entry.row.name}, on {entry.task}: {entry.reader_notes}."))
    console.print(_legend(shown) if shown else "There are no results yet.")
    if len(shown) < len(views):
        console.print("The other tasks and protocols are on the page, and --all prints them.")
    elif rows := memory.memory_rows(views):
        print_table(f"\n{memory.TITLE}", memory.HEADER, rows)
        console.print(memory.LEGEND)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a table under its title. A row of one cell is the heading of the rows below it."""
    columns = (
        Column(name, justify="left" if name in _TEXT_COLUMNS else "right", overflow="fold")
        for name in header
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, padding=0, show_edge=False)
    for row in rows:
        table.add_row(*map(visible, row if len(row) > 1 else ["", row[0].upper()]))
    _console().print(title, table, "", sep="\n")


def _console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    return console


def _is_headline(view: View) -> bool:
    return view.is_standard and view.task.name in HEADLINES


def _tables(views: Iterable[View]) -> Iterator[tuple[str, list[View]]]:
    """Gather the views that share a title into one table, as long as their tasks differ."""
    tables: dict[str, list[list[View]]] = defaultdict(list)
    for view in views:
        title = "Headlines" if _is_headline(view) else f"Protocol: {view.protocol}"
        if view.unranked:
            title += f". Not ranked. {view.unranked}"
        for table in tables[title]:
            if all(other.task != view.task for other in table):
                table.append(view)
                break
        else:
            tables[title].append([view])
    return ((title, table) for title, some in tables.items() for table in some)


def _columns(view: View) -> list[Measure]:
    """Return a view's columns, each with the `brief` title that the terminal shows."""
    main, *others = view.task.brief_columns
    if _is_headline(view):
        return [main._replace(brief=HEADLINES[view.task.name])]
    if view.task.superseded_by:
        main = main._replace(brief=f"{main.brief} (superseded)")
    return [main, *others]


def _cells(views: Sequence[View]) -> tuple[list[str], list[list[str]]]:
    """Make one table's header and rows. The first view decides the order and the ranks."""
    columns = [(view, column) for view in views for column in _columns(view)]
    models: dict[object, dict[str, Place]] = defaultdict(dict)
    for view in views:
        for place in view.places:
            models[slug(place.entry.row.name), place.entry.row.sample][view.task.name] = place
    sections: dict[str, list[list[str]]] = defaultdict(list)
    for places in models.values():
        entry, rank, group = next(iter(places.values()))
        section = entry.section
        if entry.task != views[0].task.name and section not in set(UNRANKED_SECTIONS) - {RAW_ONLY}:
            section, rank = _OTHER_TASKS_ONLY, None
        own = {task: place.entry for task, place in places.items()}
        sections[section].append(
            [
                f"{rank} {group}" if rank else "",
                entry.row.name,
                *(_score(own.get(view.task.name), view, column) for view, column in columns),
                "; ".join(dict.fromkeys(each.row.status for each in own.values())),
            ]
        )
    tracks = [title for title in sections if title not in UNRANKED_SECTIONS]
    order = [*tracks, *(title for title in UNRANKED_SECTIONS if title in sections)]
    rows = [row for title in order for row in ([title], *sections[title])]
    for name in dict.fromkeys(name for view in views for name in view.task.yardsticks):
        cells = (column.show(view.yardstick(name, column)) for view, column in columns)
        rows.append(["", f"{name.replace('_', '-')} (control)", *cells, ""])
    rows.append(["", "chance", *(column.show(view.chance(column)) for view, column in columns), ""])
    return ["#", "Model", *(column.brief for _, column in columns), "Run"], rows


def _score(entry: Entry | None, view: View, column: Measure) -> str:
    if entry is None:
        return ""
    if entry.row.sample and view.key(column) == view.task.headline:
        return with_interval(entry)
    return column.show(entry.scores.get(view.key(column)))


def _legend(views: Iterable[View]) -> str:
    keys = {column.brief: view.key(column) for view in views for column in _columns(view)}
    return " ".join(f"{title}: {key}." for title, key in keys.items()) + f"\n{_RANKS}"

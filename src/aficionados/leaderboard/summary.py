"""The leaderboard in brief, for a terminal and for the README."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rich import box
from rich import table as rich_table
from rich.console import Console

from aficionados.leaderboard import memory
from aficionados.leaderboard.entries import CONTROLS, SECTIONS, Entry
from aficionados.leaderboard.folder import slug
from aficionados.leaderboard.rules import visible
from aficionados.leaderboard.views import Place, View
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_markdown
from aficionados.plumbing.files import read_text

_TIES = (
    "Ranks count within a track. A letter is a tie group: a paired test cannot tell its models "
    "from the best of them."
)
_ELSEWHERE = "Other tasks only"
_MARKERS = re.compile(r"(<!-- leaderboard -->).*?(<!-- /leaderboard -->)", re.DOTALL)


class Summary(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]  # a single cell is the heading of the rows below it


def summaries(views: Iterable[View]) -> Iterator[Summary]:
    """A table per protocol, and one for each kind of unranked result."""
    tables: dict[str, list[list[View]]] = defaultdict(list)
    for view in views:
        title = f"Not ranked. {view.unranked}" if view.unranked else f"Protocol: {view.protocol}"
        same = [
            table
            for table in tables[title]
            if table[0].protocol == view.protocol and all(v.task != view.task for v in table)
        ]
        if same:
            same[0].append(view)
        else:
            tables[title].append([view])
    for title, some in tables.items():
        yield from (_summary(title, table) for table in some)


def _summary(title: str, views: Sequence[View]) -> Summary:
    columns = [(view, column) for view in views for column in view.task.brief_columns]
    first: dict[str, Place] = {}
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    statuses: dict[str, dict[str, None]] = defaultdict(dict)
    for view in views:
        for place in view.places:
            model = slug(place.entry.row.name)
            first.setdefault(model, place if view is views[0] else Place(place.entry))
            scores[model] |= place.entry.scores
            statuses[model][place.entry.row.status] = None
    rows, section = [], ""
    order = (*SECTIONS[:-1], _ELSEWHERE, CONTROLS)
    for model in sorted(first, key=lambda m: order.index(_section(first[m].entry, views[0]))):
        entry, rank, group = first[model]
        own = _section(entry, views[0])
        if own != section and views[0].task.masked:
            rows.append([section := own])
        rows.append(
            [
                f"{rank} {group}" if rank else "",
                visible(entry.row.name) + " (control)" * entry.row.model.control,
                *(column.show(scores[model].get(view.key(column))) for view, column in columns),
                "; ".join(statuses[model]),
            ]
        )
    for name in dict.fromkeys(name for view in views for name in view.task.yardsticks):
        cells = (column.show(view.yardstick(name, column)) for view, column in columns)
        rows.append(["", f"{name.replace('_', '-')} (control)", *cells, ""])
    rows.append(["", "chance", *(c.show(view.chance(c)) for view, c in columns), ""])
    return Summary(visible(title), ["#", "Model", *(c.brief for _, c in columns), "Run"], rows)


def _section(entry: Entry, view: View) -> str:
    """Where a model stands in a table that is ordered by this view."""
    if entry.task == view.task.name or not view.task.masked:
        return entry.section
    return CONTROLS if entry.row.model.control else _ELSEWHERE


def _legend(views: Iterable[View]) -> str:
    headings: dict[str, dict[str, None]] = defaultdict(dict)
    for view in views:
        headline, *others = view.task.brief_columns
        headings[headline.title][headline.brief] = None
        for column in others:
            headings[f"{column.title}, on {view.task.title}"][column.brief] = None
    lines = (f"{' / '.join(briefs)}: {measure}." for measure, briefs in headings.items())
    return " ".join(lines) + f"\n{_TIES}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    words = ("#", "Model", "Track", "Run")
    columns = (
        rich_table.Column(name, justify="left" if name in words else "right", overflow="fold")
        for name in header
    )
    table = rich_table.Table(*columns, box=box.SIMPLE_HEAD, padding=0, show_edge=False)
    for row in rows:
        table.add_row(*map(visible, row if row[1:] else ["", row[0].upper()]))
    _console().print(title, table, "", sep="\n")


def _console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    return console


def print_summaries(views: Sequence[View]) -> None:
    for summary in summaries(views):
        print_table(*summary)
    _console().print(_legend(views) if views else "There are no results yet.")
    if rows := memory.memory_rows(views):
        print_table(f"\n{memory.TITLE}", memory.HEADER, rows)
        _console().print(memory.LEGEND)


def with_table(readme: Path, views: Sequence[View]) -> str:
    """The README's text, with the standard protocol's table between its markers."""
    text = read_text(readme)
    if len(_MARKERS.findall(text)) != 1:
        raise AficionadosError(
            f"{readme} needs one <!-- leaderboard --> and then <!-- /leaderboard -->, "
            "between which the table goes."
        )
    table = "There are no results yet."
    for _, header, rows in summaries(
        v for v in views if v.protocol == "standard" and not v.unranked
    ):
        rule = ["--:", "---", *["--:"] * (len(header) - 3), "---"]
        lines = [header, rule]
        for first, *rest in rows:
            heading = ["", f"**{first}**", *[""] * (len(header) - 2)]
            lines.append([first, as_markdown(rest[0]), *rest[1:]] if rest else heading)
        table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines) + f"\n{_legend(views)}"
    return _MARKERS.sub(lambda found: f"{found[1]}\n\n{table}\n\n{found[2]}", text)

"""What the rows show, as a page of Markdown. No name, figure or verdict in it is written here."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from aficionados.benchmark.scoring import interval
from aficionados.leaderboard import memory
from aficionados.leaderboard.entries import Entry
from aficionados.leaderboard.rules import training_command
from aficionados.leaderboard.views import View
from aficionados.plumbing.escaping import as_markdown

TITLE = "# What the board shows"
_OPENING = (
    "`aficionados leaderboard --findings FILE` writes this page from the rows of the standard "
    "protocol. Intervals are 95% bootstrap intervals, with no correction for their number."
)


def findings_page(views: Sequence[View]) -> str:
    views = [view for view in views if view.protocol == "standard" and not view.unranked]
    sections = {
        "Which models lead": _leaders(views),
        "What training adds": _training(views),
        "Famous and forgotten novels": _memory(views),
    }
    parts = (part for title, some in sections.items() for part in (f"## {title}", *some))
    return "\n\n".join([TITLE, _OPENING, *parts]) + "\n"


def _leaders(views: Sequence[View]) -> Iterator[str]:
    rows = []
    for view in views:
        controls = [place.entry for place in view.places if place.entry.row.model.control]
        ranked = (place for place in view.places if place.rank)
        for track, some in groupby(ranked, key=lambda place: place.entry.section):
            best, *rest = some
            level = [place.entry for place in rest if place.group == best.group]
            behind = [place.entry for place in rest[len(level) :]]
            named = ([best.entry], level, behind[:1], controls[:1])
            rows.append([view.task.title, track, *map(_with_scores, named)])
    if not rows:
        yield "No model is ranked yet."
        return
    yield "Each task's headline score. A paired test cannot tell the *level* models from the first."
    yield _table(["Task", "Track", "First", "Level", "Next", "Best control"], rows)


def _training(views: Sequence[View]) -> Iterator[str]:
    rows = []
    # On phrases, the same weights may also be a pair scorer's, which is another method.
    for view in (view for view in views if view.task.masked):
        entries = [place.entry for place in view.places if place.rank]
        for trained in entries:
            if base := _untrained(trained, entries):
                low, high = interval(trained.resampled - base.resampled)
                rows.append(
                    [
                        _name(trained),
                        view.task.title,
                        f"{trained.headline:.3f}",
                        _with_scores([base]),
                        f"{trained.headline - base.headline:+.3f} ({low:+.3f} to {high:+.3f})",
                        "gains" if low > 0 else "loses" if high < 0 else "too close to call",
                    ]
                )
    if not rows:
        yield "No model from `aficionados train` is ranked beside the one that it started from."
        return
    yield (
        "Each model from `aficionados train` against the best row of the model that it started "
        "from, in the same track. It was trained only to match a novel's two halves, so the "
        "other tasks show whether that carries over."
    )
    header = ["Model", "Task", "Score", "Untrained", "Difference", "Verdict"]
    yield _table(header, sorted(rows, key=lambda row: row[0]))


def _untrained(trained: Entry, best_first: Sequence[Entry]) -> Entry | None:
    """The training command pins the starting model, by the revision that its row states."""
    command = f"{training_command(trained.row.model)} "
    same_track = (entry for entry in best_first if entry.section == trained.section)
    return next((e for e in same_track if f" --revision {e.row.model.revision} " in command), None)


def _memory(views: Sequence[View]) -> Iterator[str]:
    gaps = memory.gaps(views)
    if not gaps:
        yield "No model has been scored on both sets."
        return

    def names(chosen: Iterable[memory.Gap]) -> str:
        return ", ".join(as_markdown(gap.name) for gap in chosen) or "none"

    yield (
        "Models that are clearly better on the famous novels: "
        f"{names(gap for gap in gaps if gap.size > gap.margin)}. On the seldom-reprinted ones: "
        f"{names(gap for gap in gaps if -gap.size > gap.margin)}."
    )
    rows = ([as_markdown(name), *rest] for name, *rest in memory.memory_rows(views))
    yield _table(memory.HEADER, rows)
    yield memory.LEGEND


def _name(entry: Entry) -> str:
    return as_markdown(entry.row.name)


def _with_scores(entries: Iterable[Entry]) -> str:
    return ", ".join(f"{_name(entry)} {entry.headline:.3f}" for entry in entries)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))

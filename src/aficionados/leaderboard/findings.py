"""Writes what the rows show as a page of Markdown.

Every name, figure and verdict is computed from the rows. A section is left out until the rows
that it needs exist.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from statistics import mean, median

from aficionados.benchmark.scoring import interval
from aficionados.leaderboard import memory
from aficionados.leaderboard.entries import CEILING, CONTROLS, SAMPLED, Entry
from aficionados.leaderboard.markdown import pipe_table, with_interval
from aficionados.leaderboard.rules import training_command
from aficionados.leaderboard.views import HEADLINES, View, standard_views
from aficionados.plumbing.escaping import as_markdown
from aficionados.plumbing.files import read_text

Views = Mapping[str, View]  # each task's ranked table, by the task's name

TITLE = "# What the board shows"
_OPENING = (
    "`aficionados leaderboard --findings FILE` writes this page from the leaderboard's rows, under "
    "the standard protocol. [The tasks](tasks.md) explains each score. Brackets hold 95% bootstrap "
    "intervals, with no correction for their number."
)
_FEWEST_TO_CORRELATE = 4


def findings_page(views: Sequence[View]) -> str:
    """Return the page's text."""
    by_task = standard_views(views)
    sections = {
        "Which models lead": _leaders(by_task),
        "How embeddings, readers and the ceiling compare": _kinds(by_task),
        "How much of a Doppelgänger score survives in the line-up": _survival(by_task),
        "Whether Doppelgänger and the line-up rank models alike": _agreement(by_task),
        "What training adds": _training(by_task),
        "Which languages are hardest": _languages(by_task),
        "Whether models do better on famous novels": _memory(views),
    }
    parts = []
    for title, section in sections.items():
        if paragraphs := list(section):
            parts += [f"## {title}", *paragraphs]
    return "\n\n".join([TITLE, _OPENING, *(parts or ["No model is ranked yet."])]) + "\n"


def is_findings_page(path: Path) -> bool:
    """Tell whether a file holds an earlier page of findings, which may be replaced."""
    return read_text(path).startswith(TITLE)


def _leaders(views: Views) -> Iterator[str]:
    rows = []
    for view in (view for view in views.values() if not view.task.superseded_by):
        ranked = (place for place in view.places if place.rank)
        for track, some in groupby(ranked, key=lambda place: place.entry.section):
            best, *rest = some
            tied = [place.entry for place in rest if place.group == best.group]
            named = ([best.entry], tied, view.section(CONTROLS)[:1])
            rows.append([view.task.title, track, *map(_with_scores, named), _chance(view)])
    if rows:
        yield (
            "The first model of each track, on each task's main score. A paired test cannot tell "
            "the *tied* models from the first."
        )
        yield pipe_table(["Task", "Track", "First", "Tied", "Best control", "Chance"], rows, 5)


def _kinds(views: Views) -> Iterator[str]:
    rows = []
    for view in (view for task, view in views.items() if task in HEADLINES):
        best = [place.entry for place in view.places if place.rank == 1]
        best += [*view.section(SAMPLED)[:1], *view.section(CEILING)[:1]]
        if any(entry.reader_notes for entry in best):
            title = HEADLINES[view.task.name]
            for entry in sorted(best, key=lambda entry: -entry.score):
                kind = "Model-labelled ceiling" if entry.section == CEILING else entry.track
                notes = "; ".join(filter(None, [entry.coverage, entry.reader_notes]))
                rows.append([title, kind, _name(entry), as_markdown(notes), with_interval(entry)])
            rows.append([title, "Chance", "", "", _chance(view)])
    if rows:
        yield (
            "The best model of each kind. A reader sees a whole question at once, and may also "
            "remember the novel. A score on a sample is less certain than one on the whole test, "
            "so compare the intervals."
        )
        yield pipe_table(["Task", "Kind", "Model", "Notes", "Score"], rows, 4)


def _on_both_tests(views: Views) -> list[tuple[Entry, Entry]]:
    """Pair each model's Doppelgänger entry with its line-up entry. The controls come last."""
    if "doppelganger" not in views or "lineup" not in views:
        return []
    old, new = ([*views[t].ranked, *views[t].section(CONTROLS)] for t in ("doppelganger", "lineup"))
    lineups = {entry.row.path: entry for entry in new}
    return [(e, lineups[e.row.path]) for e in old if e.interval and e.row.path in lineups]


def _survival(views: Views) -> Iterator[str]:
    rows, shares = [], []
    for old, new in _on_both_tests(views):
        old_chance, new_chance = (views[entry.task].chance() or 0 for entry in (old, new))
        if old.interval and old.interval[0] > old_chance:
            before = (old.score - old_chance) / (1 - old_chance)
            after = (new.score - new_chance) / (1 - new_chance)
            scores = (f"{old.score:.3f}", f"{before:.0%}", f"{new.score:.3f}", f"{after:.0%}")
            rows.append([_name(old), *scores, f"{after / before:.0%}"])
            if not old.row.model.control:
                shares.append(after / before)
    if shares:
        yield (
            "The line-up takes away the cues of gender and prominence. A model's *lead* is how far "
            "it has come from chance towards a perfect score. The median model keeps "
            f"{median(shares):.0%} of its Doppelgänger lead in the line-up. The two tests also "
            "differ in their novels, their measures and the number of sentences shown, so the "
            "share compares models, and does not measure those cues alone. Only models that are "
            "clearly above chance on Doppelgänger are listed."
        )
        yield pipe_table(["Model", "Doppelgänger", "Lead", "Line-up", "Lead", "Survives"], rows)


def _agreement(views: Views) -> Iterator[str]:
    pairs = [(old, new) for old, new in _on_both_tests(views) if not old.row.model.control]
    old_scores, new_scores = ([pair[side].score for pair in pairs] for side in (0, 1))
    if min(len(set(old_scores)), len(set(new_scores))) < _FEWEST_TO_CORRELATE:
        return
    from scipy.stats import kendalltau  # slow to import, and the page itself does not need it

    tau = kendalltau(old_scores, new_scores)
    yield (
        f"Over the {len(pairs)} models that have both scores, Kendall's tau between the two orders "
        f"is {tau.statistic:.2f} (p = {tau.pvalue:.2g}). It would be 1 for the same order, and 0 "
        "for unrelated orders."
    )
    places = [
        (
            1 + sum(s > old.score for s in old_scores),
            1 + sum(s > new.score for s in new_scores),
            old,
        )
        for old, new in pairs
    ]
    before, after, entry = max(places, key=lambda place: abs(place[0] - place[1]))
    if before != after:
        yield (
            f"The largest move is that of {_name(entry)}, from place {before} on Doppelgänger to "
            f"place {after} in the line-up."
        )


def _training(views: Views) -> Iterator[str]:
    rows = []
    # On phrases, the same weights may also be a pair scorer's, which is another method.
    for view in (view for view in views.values() if view.task.masked):
        for trained in view.ranked:
            if base := _starting_model(trained, view.ranked):
                low, high = interval(trained.resampled - base.resampled)
                verdict = "gains" if low > 0 else "loses" if high < 0 else "too close to call"
                gain = f"{trained.score - base.score:+.3f} ({low:+.3f} to {high:+.3f})"
                scores = [f"{trained.score:.3f}", _with_scores([base]), gain]
                rows.append([_name(trained), view.task.title, *scores, verdict])
    if rows:
        yield (
            "Each model from `aficionados train` is set against the best row of the model that it "
            "started from, in the same track. A model is trained for one task, on other novels, so "
            "the other tasks show whether its gain carries over."
        )
        header = ["Model", "Task", "Score", "Untrained", "Difference", "Verdict"]
        yield pipe_table(header, sorted(rows, key=lambda row: row[0]), 2)


def _starting_model(trained: Entry, best_first: Sequence[Entry]) -> Entry | None:
    """Find the untrained model whose revision the training command names."""
    command = f"{training_command(trained.row.model)} "
    for entry in best_first:
        if (
            entry.section == trained.section
            and f" --revision {entry.row.model.revision} " in command
        ):
            return entry
    return None


def _languages(views: Views) -> Iterator[str]:
    view = views.get("lineup-multilingual")
    if not view or not (chance := view.chance()):
        return
    # A model that is at chance says nothing about which language is harder.
    models = [entry for entry in view.ranked if entry.interval and entry.interval[0] > chance]
    keys = {
        column.title: view.key(column)
        for column in view.task.columns
        if len(column.key.partition(".")[0]) == 2  # a language's code, as in `fr.accuracy`
    }
    if not models or not keys:
        return
    means = {title: mean(entry.scores[key] for entry in models) for title, key in keys.items()}
    order = sorted(means, key=means.__getitem__)
    yield (
        f"Of the models that are clearly above chance ({chance:.3f}), the mean accuracy is lowest "
        f"in {order[0]} and highest in {order[-1]}. Each language has its own novels, so a gap may "
        "come from the books as well as from the language."
    )
    rows = [[_name(e), *(with_interval(e, keys[title]) for title in order)] for e in models]
    yield pipe_table(["Model", *order], [*rows, ["*mean*", *(f"{means[t]:.3f}" for t in order)]])


def _memory(views: Sequence[View]) -> Iterator[str]:
    gaps = memory.gaps(views)
    if not gaps:
        return

    def names(chosen: Iterable[memory.Gap]) -> str:
        return ", ".join(as_markdown(gap.name) for gap in chosen) or "none"

    yield (
        "The Doppelgänger test is set on both famous and seldom-reprinted novels. Of the models "
        f"that took both ({len(gaps)}), those that are clearly better on the famous novels are: "
        f"{names(gap for gap in gaps if gap.size > gap.margin)}. On the others: "
        f"{names(gap for gap in gaps if -gap.size > gap.margin)}. The sets also differ in style, "
        "length and period, so this neither proves memory nor rules it out. The leaderboard's page "
        "has each model's gap, under *More tasks*."
    )


def _name(entry: Entry) -> str:
    name = as_markdown(entry.row.name)
    return f"{name} (control)" if entry.row.model.control else name


def _with_scores(entries: Iterable[Entry]) -> str:
    return ", ".join(f"{as_markdown(entry.row.name)} {entry.score:.3f}" for entry in entries)


def _chance(view: View) -> str:
    return view.task.columns[0].show(view.chance())

"""Writes the README's short table: the best models on the three headline tasks."""

import re
from collections.abc import Sequence
from pathlib import Path

from aficionados.leaderboard.entries import CEILING, CONTROLS, PHRASE_MODELS, SAMPLED, Entry
from aficionados.leaderboard.markdown import pipe_table, with_interval
from aficionados.leaderboard.page import reference_facts
from aficionados.leaderboard.views import HEADLINES, Place, View, standard_views
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_markdown
from aficionados.plumbing.files import read_text

MAX_ROWS = 12
_MARKERS = re.compile(r"(<!-- leaderboard -->).*?(<!-- /leaderboard -->)", re.DOTALL)
_LEGEND = """\
- Higher is better, and a blank means not scored. Size is the number of parameters.
- Bold marks the first of each *track*, which is what a model sees at once: one context, all of a
  book's characters (its whole cast), or, for a reader, a whole question. On covert events, every
  model but the readers is in one track, *phrases*.
- A *control* sees only shallow cues. On covert events, the noun alone goes a long way."""
_SAMPLE_LEGEND = (
    "- A *sample* row answered only some questions, so it has a 95% interval and no rank."
)
_CEILING_LEGEND = (
    "- The *ceiling* is the score of a large language model, not of people, on a sample."
)


def with_table(readme: Path, views: Sequence[View]) -> str:
    """Return the README's text, with a fresh table between its two markers.

    Raises:
        AficionadosError: If the file does not have exactly one pair of markers.
    """
    text = read_text(readme)
    if len(_MARKERS.findall(text)) != 1:
        raise AficionadosError(
            f"{readme} needs one <!-- leaderboard --> and then <!-- /leaderboard -->, "
            "between which the table goes."
        )
    headlines = [view for task, view in standard_views(views).items() if task in HEADLINES]
    table = _table(headlines) if headlines else "No model has a headline score yet."
    return _MARKERS.sub(lambda found: f"{found[1]}\n\n{table}\n\n{found[2]}", text)


def _table(views: Sequence[View]) -> str:
    samples, ceilings = (_best_of_section(views, title) for title in (SAMPLED, CEILING))
    below = [*samples, *ceilings]
    if any(controls := [view.section(CONTROLS) for view in views]):
        below.append(
            ["*best control*", "", "", *(f"{c[0].score:.3f}" if c else "" for c in controls)]
        )
    below.append(["*chance*", "", "", *(v.task.columns[0].show(v.chance()) for v in views)])
    models = _best_models(views, MAX_ROWS - len(below))
    header = ["Model", "Track", "Size", *(HEADLINES[view.task.name] for view in views)]
    measures = ", ".join(f"`{view.task.headline}`" for view in views)
    notes = [f"- The scores are {measures}.", _LEGEND]
    if samples or ceilings:
        notes.append(_SAMPLE_LEGEND)
    if ceilings:
        notes.append(_CEILING_LEGEND)
    return pipe_table(header, models + below, text_columns=2) + "\n\n" + "\n".join(notes)


def _best_models(views: Sequence[View], count: int) -> list[list[str]]:
    """Choose every track's leader on every headline, then every second place, and so on."""
    ranked = [{p.entry.row.name: p for p in view.places if p.rank} for view in views]
    by_rank = sorted((p for some in ranked for p in some.values()), key=lambda p: p.rank or 0)
    names = list(dict.fromkeys(place.entry.row.name for place in by_rank))[:count]
    rows = [[some.get(name) for some in ranked] for name in names]
    rows.sort(key=lambda places: [-place.entry.score if place else 1 for place in places])
    return [_model_row(next(filter(None, row)).entry, row) for row in rows]


def _model_row(entry: Entry, places: Sequence[Place | None]) -> list[str]:
    name, track, size = _description(entry)
    if about := reference_facts(entry.row).get("about") or entry.row.model.about:
        name += f"<br><sub>{as_markdown(about)}</sub>"
    return [name, track, size, *map(_cell, places)]


def _cell(place: Place | None) -> str:
    if place is None:
        return ""
    return f"**{place.entry.score:.3f}**" if place.rank == 1 else f"{place.entry.score:.3f}"


def _best_of_section(views: Sequence[View], title: str) -> list[list[str]]:
    """Return the row of an unranked section's best model, if the section has any."""
    best = next((entry for view in views for entry in view.section(title)), None)
    if best is None:
        return []
    name, track, size = _description(best)
    own = ([e for e in view.section(title) if e.row.path == best.row.path] for view in views)
    label = "ceiling, sample" if title == CEILING else "sample"
    return [[f"*{name} ({label})*", track, size, *(with_interval(e[0]) if e else "" for e in own)]]


def _description(entry: Entry) -> list[str]:
    row = entry.row
    track = "phrases" if entry.track == PHRASE_MODELS else (row.track or "").replace("-", " ")
    return [as_markdown(row.name), track, _size(row.model.parameters)]


def _size(parameters: int | None) -> str:
    """Shorten a number of parameters, as in 110M."""
    if parameters is None:
        return ""
    for unit, letter in ((10**9, "B"), (10**6, "M"), (10**3, "K")):
        if parameters >= unit:
            return f"{parameters / unit:.{1 if parameters < 10 * unit else 0}f}{letter}"
    return str(parameters)

"""Draws the figures on the novels: Bruera and Herbelot's, and those of our experiments."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from aficionados.replication import published
from aficionados.replication.experiments.settings import PAPER
from aficionados.replication.figures import canvas
from aficionados.replication.figures.canvas import CATEGORIES, Series
from aficionados.replication.findings import Findings
from aficionados.replication.frames import distinct, groups, where
from aficionados.replication.mistakes import WorkConfusion
from aficionados.replication.report.wording import TEST_TITLES
from aficionados.replication.robustness import ORDER

_AXES = {
    "median_rank": "Median rank (lower is better)",
    "mrr": "Mean reciprocal rank",
    "rsa": "Similarity of the two parts (Spearman's rho)",
}
_BARS = "Bars are 95% intervals"
_LAST_BIN = 11
HEAT_MAP_ENTITIES = 50  # the labels of more cannot be read


def novel_figures(findings: Findings) -> Iterator[tuple[str, Any]]:
    """Yield the name and the figure of each plot that the findings allow."""
    for measure in _AXES:
        if len(where(findings.scores, measure=measure)):
            yield measure, _scores(findings, measure)
    if len(findings.works):
        yield "histograms", _histograms(findings)
    if len(findings.neighbours):
        yield "neighbours", _neighbours(findings)
    if len(findings.correlations):
        yield "correlations", _correlations(findings)
    if len(findings.controls):
        yield "controls", _conditions(findings)
    if len(findings.contexts):
        yield "contexts", _contexts(findings)
    if len(findings.splits):
        yield "splits", _splits(findings)


def _scores(findings: Findings, measure: str) -> Any:
    table = where(findings.scores, measure=measure)
    runs, tasks = distinct(table, "run"), distinct(table, "task")
    figure, panels = canvas.panels(len(tasks), 2, 0.3 + 0.45 * len(runs), sharex=True, sharey=True)
    for axes, task in zip(panels, tasks, strict=True):
        theirs = _published_marks(
            findings, published.PAIRS.get((task, measure), {}), list(CATEGORIES)
        )
        canvas.dots(axes, where(table, task=task), ("run", runs), ("category", CATEGORIES), theirs)
        axes.set(title=f"{TEST_TITLES[task]} test", xlabel=_AXES[measure])
    canvas.legend(figure, _BARS)
    return figure


def _histograms(findings: Findings) -> Any:
    runs, tasks = distinct(findings.works, "run"), distinct(findings.works, "task")
    figure, panels = canvas.panels(len(runs) * len(tasks), len(tasks), 1.25, sharey=True)
    bins = np.arange(1, _LAST_BIN + 1)
    cells = [(run, task) for run in runs for task in tasks]
    for axes, (run, task) in zip(panels, cells, strict=True):
        for shift, (category, kind) in zip((-0.2, 0.2), CATEGORIES.items(), strict=True):
            ranks = where(findings.works, run=run, task=task, category=category)
            if len(ranks):
                binned = np.ceil(ranks["median_rank"]).clip(upper=_LAST_BIN).astype(int)
                counts = np.bincount(binned, minlength=_LAST_BIN + 1)[1:]
                axes.bar(bins + shift, counts, 0.4, color=kind.colour, label=kind.label)
        axes.set_title(canvas.short(f"{run}, {TEST_TITLES[task]}", 50))
        axes.set_xticks(bins, [*map(str, bins[:-1]), f"{_LAST_BIN}+"])
        axes.locator_params(axis="y", integer=True)
    figure.supxlabel("A work's median rank, rounded up", fontsize=9)
    figure.supylabel("Works", fontsize=9)
    canvas.legend(figure)
    return figure


def _neighbours(findings: Findings) -> Any:
    protocols, tags = distinct(findings.neighbours, "protocol"), list(published.NEIGHBOURS)
    figure, panels = canvas.panels(len(protocols), 2, 2.8, sharex=True, sharey=True)
    theirs = {
        (tag, category): value
        for tag, values in published.NEIGHBOURS.items()
        for category, value in zip(CATEGORIES, values, strict=True)
    }
    for axes, protocol in zip(panels, protocols, strict=True):
        table, marks = where(findings.neighbours, protocol=protocol), protocol == PAPER.name
        canvas.dots(axes, table, ("tag", tags), ("category", CATEGORIES), theirs if marks else None)
        axes.set_title("The authors' markup" if marks else "Our annotation")
        axes.set_xlabel("Median count within two words, scaled")
    canvas.legend(figure, _BARS)
    return figure


def _correlations(findings: Findings) -> Any:
    marks = zip((canvas.BLUE, canvas.ORANGE, canvas.GREEN), "os^", strict=True)
    kinds = {v: Series(v, *mark) for v, mark in zip(published.VARIABLES, marks, strict=True)}
    runs = distinct(findings.correlations, "run")
    figure, panels = canvas.panels(2, 2, 0.3 + 0.6 * len(runs), sharex=True, sharey=True)
    titles = {"median_rank": "Names' median rank", "relative_rank": "Allowing for chance"}
    for axes, (measure, title) in zip(panels, titles.items(), strict=True):
        theirs = published.CORRELATIONS if measure == "median_rank" else {}
        table = where(findings.correlations, measure=measure)
        canvas.dots(
            axes,
            table,
            ("run", runs),
            ("variable", kinds),
            _published_marks(findings, theirs, list(kinds)),
        )
        axes.axvline(0, color=canvas.GREY, lw=0.8)
        axes.set(title=title, xlabel=f"Spearman's rho with {measure.replace('_', ' ')}")
    canvas.legend(figure, _BARS)
    return figure


def _published_marks(
    findings: Findings, figures: Mapping[str, Sequence[float]], series: Sequence[str]
) -> dict[tuple[str, str], float]:
    return {
        (run.label, name): value
        for run in findings.runs
        if run.result.protocol == PAPER and run.model in figures
        for name, value in zip(series, figures[run.model], strict=True)
    }


def _conditions(findings: Findings) -> Any:
    models = distinct(findings.controls, "model")
    names = [name for name in ORDER if name in distinct(findings.controls, "control")]
    figure, panels = canvas.panels(len(models), 4, 0.4 + 0.3 * len(names), sharex=True, sharey=True)
    for axes, model in zip(panels, models, strict=True):
        kind = {model: Series("", canvas.BLUE, "o")}
        canvas.dots(axes, findings.controls, ("control", names), ("model", kind))
        axes.axvline(0, color=canvas.GREY, lw=0.8)
        axes.set_title(canvas.short(model, 20))
        for line, name in enumerate(names):
            if where(findings.controls, model=model, control=name).empty:
                look = {"ha": "right", "va": "center", "color": canvas.GREY}
                axes.text(0.97, line, "not run", transform=axes.get_yaxis_transform(), **look)
    figure.supxlabel("Nouns' lead over names in Doppelgänger MRR, with its 95% interval", size=9)
    return figure


def _contexts(findings: Findings) -> Any:
    cells = list(groups(findings.contexts, "model", "protocol"))
    figure, panels = canvas.panels(len(cells), 4, 2.4, sharex=True, sharey=True)
    ticks = sorted(distinct(findings.contexts, "contexts"))
    for axes, (keys, table) in zip(panels, cells, strict=True):
        for category, (label, colour, marker) in CATEGORIES.items():
            rows = where(table, category=category)
            x = rows["contexts"]
            axes.plot(x, rows["value"], marker=marker, ms=4, color=colour, label=label)
            axes.fill_between(x, rows["low"], rows["high"], color=colour, alpha=0.2, lw=0)
        # These runs are balanced, so both categories have the same chance.
        axes.plot(x, rows["chance"], "--", color=canvas.GREY, lw=1, label="chance")
        axes.set(title=canvas.short("{model} ({protocol})".format(**keys), 22), xscale="log")
        axes.set_xticks(ticks, list(map(str, ticks)))
        axes.minorticks_off()
        axes.grid()
    figure.supxlabel("Contexts for each entity in each half", size=9)
    figure.supylabel("Doppelgänger MRR", size=9)
    canvas.legend(figure, "Bands are 95% intervals")
    return figure


def _splits(findings: Findings) -> Any:
    models = distinct(findings.splits, "model")
    figure, (axes,) = canvas.panels(1, 1, 0.3 + 0.45 * len(models))
    canvas.dots(axes, findings.splits, ("model", models), ("category", CATEGORIES))
    axes.axvline(0, color=canvas.GREY, lw=0.8)
    axes.set_xlabel("Mean MRR of the random splits less MRR at the midpoint")
    canvas.legend(figure, "Bars are 95% intervals")
    return figure


def heat_map(view: WorkConfusion) -> Any:
    """Draw one work's cosines between its two parts, with a dot on each row's nearest column."""
    labels = [
        label if len(label) <= 24 else f"{label[:23]}…"
        for label in view.item.labels[:HEAT_MAP_ENTITIES]
    ]
    count = len(labels)
    size = 3.5 + 0.16 * count
    figure, (axes,) = canvas.panels(1, 1, size - 0.8, size + 1)
    image = axes.imshow(view.across[:HEAT_MAP_ENTITIES, :HEAT_MAP_ENTITIES], cmap="cividis")
    figure.colorbar(image, label="Cosine", shrink=0.8)
    nearest = np.nan_to_num(view.across[:HEAT_MAP_ENTITIES], nan=-2).argmax(axis=1)
    rows = np.flatnonzero(
        (nearest < HEAT_MAP_ENTITIES) & np.isfinite(view.across[:HEAT_MAP_ENTITIES]).any(axis=1)
    )
    axes.plot(nearest[rows], rows, "o", ms=4, mfc="white", mec="black", mew=0.8)
    axes.set_xticks(range(count), labels, rotation=90)
    axes.set_yticks(range(count), labels)
    down, across = (part.replace("_", " ").capitalize() for part in view.parts)
    title = canvas.short(view.run.label, 40)
    if len(view.across) > HEAT_MAP_ENTITIES:
        title += f"\nThe {HEAT_MAP_ENTITIES} most mentioned of {len(view.across)}"
    axes.set(title=title, xlabel=across, ylabel=down)
    return figure

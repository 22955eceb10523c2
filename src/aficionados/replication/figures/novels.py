"""The figures of Bruera and Herbelot's paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from aficionados.replication import published
from aficionados.replication.experiments.conditions import PAPER
from aficionados.replication.figures import canvas
from aficionados.replication.figures.canvas import CATEGORIES, Series
from aficionados.replication.findings import Findings
from aficionados.replication.frames import distinct, where
from aficionados.replication.report.wording import TESTS

_AXES = {
    "median_rank": "Median rank (lower is better)",
    "mrr": "Mean reciprocal rank",
    "rsa": "Similarity of the two parts (Spearman's rho)",
}
_BARS = "Bars are 95% intervals"
_LAST_BIN = 11


def novel_figures(findings: Findings) -> Iterator[tuple[str, Any]]:
    for measure in _AXES:
        if len(where(findings.scores, measure=measure)):
            yield measure, _scores(findings, measure)
    if len(findings.works):
        yield "histograms", _histograms(findings)
    if len(findings.neighbours):
        yield "neighbours", _neighbours(findings)
    if len(findings.correlations):
        yield "correlations", _correlations(findings)


def _scores(findings: Findings, measure: str) -> Any:
    table = where(findings.scores, measure=measure)
    runs, tasks = distinct(table, "run"), distinct(table, "task")
    figure, panels = canvas.panels(len(tasks), 2, 0.3 + 0.45 * len(runs), sharex=True, sharey=True)
    for axes, task in zip(panels, tasks, strict=True):
        theirs = _theirs(findings, published.PAIRS.get((task, measure), {}), list(CATEGORIES))
        canvas.dots(axes, where(table, task=task), ("run", runs), ("category", CATEGORIES), theirs)
        axes.set(title=f"{TESTS[task]} test", xlabel=_AXES[measure])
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
        axes.set_title(canvas.short(f"{run}, {TESTS[task]}", 50))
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
            axes, table, ("run", runs), ("variable", kinds), _theirs(findings, theirs, list(kinds))
        )
        axes.axvline(0, color=canvas.GREY, lw=0.8)
        axes.set(title=title, xlabel=f"Spearman's rho with {measure.replace('_', ' ')}")
    canvas.legend(figure, _BARS)
    return figure


def _theirs(
    findings: Findings, figures: Mapping[str, Sequence[float]], series: Sequence[str]
) -> dict[tuple[str, str], float]:
    return {
        (run.label, name): value
        for run in findings.runs
        if run.result.protocol == PAPER and run.model in figures
        for name, value in zip(series, figures[run.model], strict=True)
    }

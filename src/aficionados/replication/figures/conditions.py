"""The figures of the further runs."""

from collections.abc import Iterator
from typing import Any

from aficionados.replication.figures import canvas
from aficionados.replication.figures.canvas import CATEGORIES, Series
from aficionados.replication.findings import Findings
from aficionados.replication.frames import distinct, groups, where
from aficionados.replication.robustness import ORDER


def condition_figures(findings: Findings) -> Iterator[tuple[str, Any]]:
    if len(findings.conditions):
        yield "controls", _conditions(findings)
    if len(findings.contexts):
        yield "contexts", _contexts(findings)
    if len(findings.splits):
        yield "splits", _splits(findings)


def _conditions(findings: Findings) -> Any:
    models = distinct(findings.conditions, "model")
    names = [name for name in ORDER if name in distinct(findings.conditions, "control")]
    figure, panels = canvas.panels(len(models), 4, 0.4 + 0.3 * len(names), sharex=True, sharey=True)
    for axes, model in zip(panels, models, strict=True):
        kind = {model: Series("", canvas.BLUE, "o")}
        canvas.dots(axes, findings.conditions, ("control", names), ("model", kind))
        axes.axvline(0, color=canvas.GREY, lw=0.8)
        axes.set_title(canvas.short(model, 20))
        for line, name in enumerate(names):
            if where(findings.conditions, model=model, control=name).empty:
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

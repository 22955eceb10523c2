"""Draws the figures of Morón Hernández's dissertation."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from aficionados.replication.figures import canvas
from aficionados.replication.findings import Findings
from aficionados.replication.frames import distinct, first, groups, where
from aficionados.replication.paraphrases import CELLS
from aficionados.replication.report.wording import with_interval

_LINES = (("black", ":"), (canvas.BLUE, "-"), (canvas.ORANGE, "-."))
_FILLS = ((canvas.BLUE, ""), (canvas.SKY, ""), (canvas.ORANGE, "////"), (canvas.YELLOW, "...."))


def metonymy_figures(findings: Findings) -> Iterator[tuple[str, Any]]:
    """Yield the name and the figure of each plot that the findings allow."""
    if len(findings.precision_recall):
        yield "precision_recall", _precision_recall(findings)
    if len(findings.confusions):
        yield "confusions", _confusions(findings)


def _precision_recall(findings: Findings) -> Any:
    scorers = distinct(findings.precision_recall, "scorer")
    sets = [scorers[start : start + len(_LINES)] for start in range(0, len(scorers), len(_LINES))]
    width = canvas.WIDTH if len(sets) > 1 else 6
    figure, panels = canvas.panels(len(sets), 2, 3.7, width, sharey=True)
    for axes, names in zip(panels, sets, strict=True):
        chances = set()
        for name, (colour, dashes) in zip(names, _LINES, strict=False):
            points = where(findings.precision_recall, scorer=name)
            score = first(findings.metonymy, scorer=name, measure="average_precision")
            label = f"{canvas.short(name)}: {with_interval(score)}"
            steps = points["precision"], [0, *points["recall"]]
            axes.stairs(*steps, baseline=None, color=colour, ls=dashes, lw=1.5, label=label)
            chances.add(score.chance)
        for chance in sorted(chances):
            axes.axhline(chance, color=canvas.GREY, ls="--", lw=0.8, label=f"chance: {chance:.2f}")
        axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.03))
        title = "Average precision (95% interval)"
        place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "alignment": "left"}
        # Given by hand, since a label that starts with an underscore is otherwise dropped.
        axes.legend(handles=[*axes.patches, *axes.lines], title=title, **place)
    return figure


def _confusions(findings: Findings) -> Any:
    cells = list(groups(findings.confusions, "scorer"))
    verbs = distinct(findings.confusions, "verb")
    height = 0.5 + 0.3 * len(verbs)
    figure, panels = canvas.panels(len(cells), 3, height, sharex=True, sharey=True)
    for axes, (keys, table) in zip(panels, cells, strict=True):
        counts = table.set_index("verb").reindex(verbs)[list(CELLS)].fillna(0)
        left = np.zeros(len(verbs))
        for cell, (colour, hatch) in zip(CELLS, _FILLS, strict=True):
            look = {"color": colour, "hatch": hatch, "edgecolor": "white", "label": cell}
            axes.barh(range(len(verbs)), counts[cell], left=left, **look)
            left = left + counts[cell].to_numpy()
        axes.set_yticks(range(len(verbs)), list(map(canvas.short, verbs)))
        axes.set(title=canvas.short(keys["scorer"]), ylim=(len(verbs) - 0.5, -0.5))
    figure.supxlabel("Candidates, at the threshold of 0.5", size=9)
    canvas.legend(figure)
    return figure

"""What the figures share: panels, the Okabe-Ito palette, and dots with intervals."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from aficionados.plumbing.errors import require
from aficionados.replication.frames import first

BLUE, ORANGE, GREEN, SKY, YELLOW, GREY = "#0072B2 #D55E00 #009E73 #56B4E9 #E69F00 #555555".split()
WIDTH = 8.5  # inches


class Series(NamedTuple):
    """How a series is drawn. Each has its own marker, so that it reads in grey print too."""

    label: str
    colour: str
    marker: str


CATEGORIES = {"common": Series("nouns", BLUE, "o"), "proper": Series("names", ORANGE, "s")}
PAPERS = {"marker": "D", "mfc": "none", "mec": "black", "ms": 8, "mew": 0.8, "ls": ""}
CHANCE = {"marker": "x", "color": GREY, "ms": 5, "ls": ""}


@contextmanager
def style() -> Iterator[None]:
    """Use the report's Matplotlib settings within the block."""
    settings = {
        "font.size": 9,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#E4E4E4",
        "legend.frameon": False,
        "text.parse_math": False,  # a dollar sign in a user's label is not a formula
    }
    with require("matplotlib.style", "analysis").context(["default", settings]):
        yield


def panels(
    count: int, columns: int, height: float, width: float = WIDTH, **shared: Any
) -> tuple[Any, list[Any]]:
    """Make a figure with a grid of panels, and return it with the panels' axes.

    Args:
        count: The number of panels.
        columns: The most panels in a row.
        height: The height of a row, in inches.
        width: The width of the figure, in inches.
        shared: `sharex` and `sharey`, as Matplotlib takes them.
    """
    columns = min(count, columns)
    rows = math.ceil(count / columns)
    kind = require("matplotlib.figure", "analysis").Figure
    figure = kind(figsize=(width, 1 + rows * height), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).ravel())
    for number in range(count, len(axes)):
        axes[number].remove()
        axes[number - columns].tick_params(labelbottom=True)
    return figure, axes[:count]


def dots(
    axes: Any,
    table: pd.DataFrame,
    rows: tuple[str, Sequence[str]],
    series: tuple[str, Mapping[str, Series]],
    theirs: Mapping[tuple[str, str], float] | None = None,
) -> None:
    """Draw a dot plot with intervals: a line for each name, and on it a dot for each series.

    Args:
        axes: The panel.
        table: The estimates. Chance is marked too, if there is such a column.
        rows: The column that tells lines apart, and its values in order.
        series: The column that tells dots apart, and how to draw each of its values.
        theirs: The paper's figures to mark, by line and series.
    """
    (row_column, names), (series_column, kinds) = rows, series
    offsets = (np.arange(len(kinds)) - (len(kinds) - 1) / 2) * 0.7 / len(kinds)
    for line, name in enumerate(names):
        for offset, (key, kind) in zip(offsets, kinds.items(), strict=True):
            if not (row := first(table, **{row_column: name, series_column: key})):
                continue
            y = line + offset
            axes.plot([row.low, row.high], [y, y], color=kind.colour, lw=1.5)
            axes.plot(row.value, y, kind.marker, color=kind.colour, ms=5, label=kind.label)
            if not math.isnan(getattr(row, "chance", math.nan)):
                axes.plot(row.chance, y, **CHANCE, label="chance")
            if theirs and (name, key) in theirs:
                axes.plot(theirs[name, key], y, **PAPERS, label="the paper's figure")
        if line % 2:
            axes.axhspan(line - 0.5, line + 0.5, color="#F4F4F4", lw=0, zorder=0)
    axes.set_yticks(range(len(names)), list(map(short, names)))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def legend(figure: Any, title: str | None = None) -> None:
    """Put one legend above all the panels, with each label once."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    labels = sorted(entries, key=lambda label: label in ("chance", "the paper's figure"))
    handles = [entries[label] for label in labels]
    figure.legend(handles, labels, loc="outside upper center", ncols=4, title=title)


def short(label: str, width: int = 30) -> str:
    """Wrap a label onto two lines at most."""
    return textwrap.fill(label, width, max_lines=2, placeholder="…")


def save(figure: Any, path: Path) -> None:
    """Save a figure as a PNG file."""
    # Without the version of Matplotlib, so that equal pictures are equal files.
    figure.savefig(path, dpi=110, metadata={"Software": None}, pil_kwargs={"optimize": True})

"""One work's cosines between its two parts."""

from typing import Any

import numpy as np

from aficionados.core.selection import PARTS
from aficionados.replication.figures import canvas
from aficionados.replication.mistakes import Confusion

MOST = 50  # entities; the labels of more cannot be read


def heat_map(view: Confusion) -> Any:
    labels = [label if len(label) <= 24 else f"{label[:23]}…" for label in view.item.labels[:MOST]]
    count = len(labels)
    size = 3.5 + 0.16 * count
    figure, (axes,) = canvas.panels(1, 1, size - 0.8, size + 1)
    image = axes.imshow(view.across[:MOST, :MOST], cmap="cividis")
    figure.colorbar(image, label="Cosine", shrink=0.8)
    nearest = np.nan_to_num(view.across[:MOST], nan=-2).argmax(axis=1)
    rows = np.flatnonzero((nearest < MOST) & np.isfinite(view.across[:MOST]).any(axis=1))
    axes.plot(nearest[rows], rows, "o", ms=4, mfc="white", mec="black", mew=0.8)
    axes.set_xticks(range(count), labels, rotation=90)
    axes.set_yticks(range(count), labels)
    down, across = (part.replace("_", " ").capitalize() for part in PARTS[view.task])
    cut = f"\nThe {MOST} most mentioned of {len(view.across)}" * (len(view.across) > MOST)
    axes.set(title=canvas.short(view.run.label, 40) + cut, xlabel=across, ylabel=down)
    return figure

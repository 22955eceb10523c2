"""Each model on the famous novels and on the seldom-reprinted ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aficionados.leaderboard.entries import Entry
from aficionados.leaderboard.folder import slug
from aficionados.leaderboard.views import View

FAMOUS, SELDOM_REPRINTED = "doppelganger", "doppelganger-eltec"
TITLE = "Famous and seldom-reprinted novels"
HEADER = ["Model", "Famous", "Seldom reprinted", "Gap", "95% interval", "Beyond the unread"]
LEGEND = (
    "Each score is how often the right character beats a wrong one, without centring, so chance "
    "is 0.5 for any cast. "
    "The last column takes away the mean gap of the models that have read neither set, which are "
    "marked unread. A larger gap suggests memory, but cannot prove it: the sets also differ in "
    "style, length and period. Nor does an equal gap rule it out, since a seldom-reprinted novel "
    "may still be online."
)


class Gap(NamedTuple):
    name: str
    unread: bool  # whether the model is known to have read neither set
    famous: float
    seldom_reprinted: float
    margin: float  # half the width of the gap's 95% interval

    @property
    def size(self) -> float:
        return self.famous - self.seldom_reprinted


def gaps(views: Sequence[View]) -> list[Gap]:
    """Of every model that has both whole tasks under the standard protocol."""
    famous, seldom = (_entries(views, task) for task in (FAMOUS, SELDOM_REPRINTED))
    found = []
    for name in (name for name in famous if name in seldom):
        both = [(e, f"{e.task}.proper.pairwise") for e in (famous[name], seldom[name])]
        # The two sets share no novel, so their variances add.
        margin = np.hypot(*(np.ptp(entry.intervals.get(key, 0)) / 2 for entry, key in both))
        unread = all(entry.row.model.trained_on_works == "no" for entry, _ in both)
        first, second = (entry.scores[key] for entry, key in both)
        found.append(Gap(famous[name].row.name, unread, first, second, float(margin)))
    return found


def _entries(views: Sequence[View], task: str) -> dict[str, Entry]:
    return {
        slug(place.entry.row.name): place.entry
        for view in views
        if (view.task.name, view.protocol) == (task, "standard")
        for place in view.places
        if not (view.unranked or place.entry.row.model.control)
    }


def memory_rows(views: Sequence[View]) -> list[list[str]]:
    """The cells under `HEADER`."""
    found = gaps(views)
    unread = [gap.size for gap in found if gap.unread]
    return [
        [
            gap.name + " (unread)" * gap.unread,
            f"{gap.famous:.3f}",
            f"{gap.seldom_reprinted:.3f}",
            f"{gap.size:+.3f}",
            f"{gap.size - gap.margin:+.3f} to {gap.size + gap.margin:+.3f}",
            f"{gap.size - np.mean(unread):+.3f}" if unread else "",
        ]
        for gap in found
    ]

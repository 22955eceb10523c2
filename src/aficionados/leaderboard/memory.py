"""Compares each model's Doppelgänger score on famous novels and on seldom-reprinted ones.

A model that remembers the famous novels from its training should do better on them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aficionados.leaderboard.entries import Entry
from aficionados.leaderboard.folder import slug
from aficionados.leaderboard.views import View, standard_views

FAMOUS, SELDOM_REPRINTED = "doppelganger", "doppelganger-eltec"
TITLE = "Famous and seldom-reprinted novels, under the standard protocol"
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
    """One model's scores on the two sets of novels."""

    name: str
    unread: bool  # whether the model is known to have read neither set
    famous: float
    seldom_reprinted: float
    margin: float  # half the width of the gap's 95% interval

    @property
    def size(self) -> float:
        """How much better the model does on the famous novels."""
        return self.famous - self.seldom_reprinted


def gaps(views: Sequence[View]) -> list[Gap]:
    """Compute the gap of every model that has both whole tasks under the standard protocol."""
    famous, seldom = (_models(views, task) for task in (FAMOUS, SELDOM_REPRINTED))
    found = []
    for name in (name for name in famous if name in seldom):
        both = [(e, f"{e.task}.proper.pairwise") for e in (famous[name], seldom[name])]
        # The two sets share no novel, so their variances add.
        margin = np.hypot(*(np.ptp(entry.intervals.get(key, 0)) / 2 for entry, key in both))
        unread = all(entry.row.model.trained_on_works == "no" for entry, _ in both)
        first, second = (entry.scores[key] for entry, key in both)
        found.append(Gap(famous[name].row.name, unread, first, second, float(margin)))
    return found


def _models(views: Sequence[View], task: str) -> dict[str, Entry]:
    view = standard_views(views).get(task)
    entries = [place.entry for place in view.places] if view else []
    return {slug(entry.row.name): entry for entry in entries if not entry.row.model.control}


def memory_rows(views: Sequence[View]) -> list[list[str]]:
    """Format each model's gap as the cells that go under `HEADER`."""
    found = gaps(views)
    unread = [gap.size for gap in found if gap.unread]
    return [
        [
            f"{gap.name} (unread)" if gap.unread else gap.name,
            f"{gap.famous:.3f}",
            f"{gap.seldom_reprinted:.3f}",
            f"{gap.size:+.3f}",
            f"{gap.size - gap.margin:+.3f} to {gap.size + gap.margin:+.3f}",
            f"{gap.size - np.mean(unread):+.3f}" if unread else "",
        ]
        for gap in found
    ]

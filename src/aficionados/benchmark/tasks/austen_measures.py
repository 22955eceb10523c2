"""How well one character's neighbours agree with the critics. Every measure is exact under ties.

`places` holds, for each candidate, how many others the model finds more like the character.
"""

import numpy as np

from aficionados.benchmark.metrics import TIE, unscored_last

TOP = 10
# Ranks are multiples of a half, so a true remainder is far larger than this, and rounding smaller.
_NOTHING_LEFT = 1e-8


def places_of(similarities: np.ndarray) -> np.ndarray:
    """Count the candidates ahead of each one. Ties share a place, and NaN comes last."""
    scores = unscored_last(np.asarray(similarities, dtype=float))
    order = np.argsort(-scores, kind="stable")
    starts_a_run = -np.diff(scores[order], prepend=np.inf) > TIE
    places = np.empty(len(scores), dtype=int)
    places[order] = np.maximum.accumulate(np.arange(len(scores)) * starts_a_run)
    return places


def rank_correlation(places: np.ndarray, gold: np.ndarray, *held: np.ndarray) -> float:
    """Compute Spearman's correlation of nearness with `gold`, with each of `held` partialled out.

    The result is 0 if `held` leaves nothing of either order to explain, as with a constant model.
    """
    both = np.column_stack([_centred_ranks(-places), _centred_ranks(gold)])
    if held:
        known = np.column_stack([_centred_ranks(values) for values in held])
        both = both - known @ np.linalg.lstsq(known, both, rcond=_NOTHING_LEFT)[0]
    lengths = np.linalg.norm(both, axis=0)
    return 0.0 if lengths.min() < _NOTHING_LEFT else float(both[:, 0] @ both[:, 1] / lengths.prod())


def top_ten(places: np.ndarray, counts: np.ndarray) -> float:
    """Give the chance that the most-paired partner is in the top ten, if lots break ties."""
    partners = places[counts == counts.max()]
    chances = np.clip((TOP - partners) / np.bincount(places)[partners], 0, 1)
    return float(chances.mean())


def _centred_ranks(values: np.ndarray) -> np.ndarray:
    """Rank values about their mean, averaging ties. Importing `scipy.stats` would be slow."""
    ordered = np.sort(values)
    below, up_to = ordered.searchsorted(values, "left"), ordered.searchsorted(values, "right")
    return (below + up_to - len(values)) / 2

"""The corpus-count model of Lapata and Lascarides (2003)."""

import math
from collections.abc import Sequence
from pathlib import Path

from aficionados import Context, ModelInfo
from aficionados.baselines.pairs.table import BACKGROUND, entries, read_counts
from aficionados.models.options import Rate, checked
from aficionados.models.pairs.reading import Reading, read_pair


class LapataLascarides:
    """Scores an event e, for a verb v and an object o, by the logarithm of f(v,e)·f(o,e)/f(e).

    Smoothing adds occurrences, which are shared among the events in proportion to f(e). An unseen
    event counts as seen once.

    Args:
        verb_smoothing: The occurrences that are added to each verb.
        object_smoothing: The occurrences that are added to each object.
        counts: A table of counts, in place of the package's own.
    """

    @checked
    def __init__(
        self, verb_smoothing: Rate = 100, object_smoothing: Rate = 10, counts: Path | None = None
    ) -> None:
        table, revision = read_counts(counts)
        self._counts, self._total = table, max(1, sum(table.events.values()))
        self._verb_smoothing, self._object_smoothing = verb_smoothing, object_smoothing
        self.info = ModelInfo(
            name="lapata-lascarides",
            revision=revision,
            dtype="float64",
            parameters=len(table.events) + entries(table.selectors) + entries(table.objects),
            background=counts.name if counts else BACKGROUND,
            settings={"verb_smoothing": verb_smoothing, "object_smoothing": object_smoothing},
        )

    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> list[float]:
        """Score each candidate's event."""
        return [self._score(read_pair(*pair)) for pair in zip(targets, candidates, strict=True)]

    def _score(self, reading: Reading) -> float:
        counts = self._counts
        event = counts.event(reading.event)
        noun = counts.noun(next(iter(reading.heads), ""))
        alone = counts.events.get(event, 1)
        with_verb = counts.selectors.get(counts.verb(reading.selector), {}).get(event, 0)
        with_object = counts.objects.get(noun, {}).get(event, 0)
        share = alone / self._total
        return (
            math.log(with_verb + self._verb_smoothing * share)
            + math.log(with_object + self._object_smoothing * share)
            - math.log(alone)
        )

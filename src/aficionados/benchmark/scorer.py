"""The scores that a task can ask of a model, whatever kind of model gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aficionados.benchmark.metrics import TIE
from aficionados.core.context import Context, Question

Pairs = Sequence[tuple[Context, Context]]


class Posed(NamedTuple):
    """A question, with what the harness needs to ask it fairly. A model sees only `question`.

    Attributes:
        question_id: The question's id in its dataset.
        question: The clue and its candidates.
        family: Shared by questions that would help to answer each other, such as those of one
            line-up. One call to a reader never holds two questions of a family.
        subset: The part of the task from which a fixed sample is drawn separately, such as the
            one-sentence clues of one language.
        unit: Shared by questions that a sample takes whole. Empty if the question stands alone.
        probe: Whether its clue may be used to test a model's memory of the book.
    """

    question_id: str
    question: Question
    family: str
    subset: str = ""
    unit: str = ""
    probe: bool = False


class Scorer:
    """Gives a trial its model's scores. Higher is more alike, and NaN is "could not tell"."""

    def choices(self, questions: Sequence[Posed]) -> list[np.ndarray | None]:
        """Score the candidates of each question.

        An embedding model gives the cosine between the mean vector of the clue and that of each
        candidate. The trial shows every context of its questions as a group of one, in its first
        entry, so not even `embed_groups` learns which contexts belong together.

        Args:
            questions: The trial's `questions`.

        Returns:
            For each question, one number per candidate, or None if the model abstains.
        """
        raise NotImplementedError

    def names(self, questions: Sequence[Posed]) -> list[str | None]:
        """Give the name that the model writes for each clue's `[MASK]`, or None if not asked."""
        return [None] * len(questions)

    def pairs(self, pairs: Pairs) -> np.ndarray:
        """Score each target against its candidate. The trial shows both as groups of one."""
        raise NotImplementedError

    def table(self, queries: int, candidates: int) -> np.ndarray:
        """Score each group of one entry of the trial's `shown` against each group of another."""
        raise NotImplementedError

    def centred(self) -> "Scorer | None":
        """Return a scorer of centred vectors, or None if the scores do not come from vectors."""
        return None


class InnerProducts(Scorer):
    """A scorer whose tables are the inner products of unit vectors, and so can be centred."""

    def centred(self) -> Scorer:
        """Return a scorer whose tables subtract each entry's mean from its unit vectors."""
        return Centred(self)


@dataclass(frozen=True)
class Centred(Scorer):
    """Centred cosines. They are worked out from the raw cosines, so sparse vectors stay sparse."""

    raw: Scorer

    def table(self, queries: int, candidates: int) -> np.ndarray:
        """Give the cosines between two entries' groups, with each entry centred on its mean."""
        products = _centre(self.raw.table(queries, candidates))
        squares = (np.diag(_centre(self.raw.table(n, n))) for n in (queries, candidates))
        # A vector that is the mean has no direction, and is as like one candidate as another.
        return products / np.outer(*(np.sqrt(np.where(s < TIE, np.inf, s)) for s in squares))


def _centre(products: np.ndarray) -> np.ndarray:
    """Subtract the column and row means. NaN marks a missing vector, and is left out of them."""
    known = ~np.isnan(products)
    for axis in (0, 1):
        count = np.maximum(known.sum(axis, keepdims=True), 1)
        products = products - np.nansum(products, axis, keepdims=True) / count
    return products

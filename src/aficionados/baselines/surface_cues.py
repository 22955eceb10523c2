"""The control `surface-cues`: how far pronouns, speech marks and punctuation alone get a model."""

from collections.abc import Sequence

import numpy as np

from aficionados import Context, ModelInfo
from aficionados.benchmark.tasks import task_names
from aficionados.dataset.lineup.cues import language_cues


class SurfaceCues:
    """Represents a sentence by which of a dozen patterns it matches, in the sentence's language.

    The patterns find gendered words, the first and second person, speech, questions, exclamations
    and hidden names, and whether the masked character speaks, is spoken to or owns something.
    """

    tasks = task_names(masked=True)
    info = ModelInfo(name="surface-cues", dtype="float64", parameters=0, control=True)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Give each context a row of 0s and 1s. A constant first column keeps it from being 0."""
        return np.array([[1, *language_cues(c.language).marks(c.text)] for c in contexts], float)

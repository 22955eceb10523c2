"""`nonce2vec`: a new word's vector, learnt in a few bold steps (Herbelot and Baroni, 2017)."""

import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field
from scipy.special import expit

from aficionados import MASK, AficionadosError, Context
from aficionados.baselines.background.choice import choose_background, describe_model
from aficionados.benchmark.tasks import task_names
from aficionados.models.options import Natural, Positive, Rate, Seed, checked
from aficionados.models.words import words

MIN_ALPHA = 0.0001
BATCH = 256  # lessons at once, which bounds the memory of their copied vectors
NEW = -1  # the new word, among the vocabulary's row numbers


class Lesson(NamedTuple):
    """The training steps of one vector. They are drawn first, so that training is only arithmetic.

    Attributes:
        start: The initial vector.
        rows: For each step, the vocabulary's rows of the context word and then of the negatives.
        rates: Each step's learning rate.
    """

    start: np.ndarray
    rows: np.ndarray
    rates: np.ndarray


class Nonce2Vec:
    """Learns a masked entity's vector as skip-gram would learn a new word's.

    A vector starts as the sum of its sentence's distinct words. It then takes skip-gram steps
    against a private copy of the background's output vectors.

    The Doppelgänger paper states no settings, so the defaults are from its first author's thesis
    code. Herbelot and Baroni's best are together, alpha 1, alpha_decay 70, sample 10000,
    sample_decay 1.9 and window_decay 5. Those score about chance on the open background.

    Args:
        background: The corpus that the word vectors are trained on. The default is `open`.
        training: Changes to the settings of `Training`.
        vectors: A folder of vectors that are trained already, in place of the last two.
        together: Whether one vector learns from all the sentences in turn, as in the original. By
            default each sentence gets its own vector, and those are summed.
        alpha: The first learning rate.
        alpha_decay: The number of steps in which the rate falls by a factor of e.
        sample: The subsampling threshold, for each known word of the sentences.
        sample_decay: With `together`, what each word's chance of being kept is divided by after
            each sentence.
        window: How many words on each side of the mention are learnt from.
        window_decay: With `together`, how much the window narrows after each sentence.
        negatives: The number of negative samples in a step.
        seed: Fixes every random draw.
    """

    tasks = task_names(masked=True)

    @checked
    def __init__(
        self,
        background: str | None = None,
        training: dict[str, Any] | None = None,
        vectors: Path | None = None,
        together: bool = False,
        alpha: Rate = 0.1,
        alpha_decay: Rate = 50.0,
        sample: Rate = 1000.0,
        sample_decay: Annotated[Rate, Field(ge=1)] = 1.1,
        window: Positive = 15,
        window_decay: Natural = 0,
        negatives: Natural = 3,
        seed: Seed = 0,
    ) -> None:
        self.background = choose_background("word2vec", background, training, vectors)
        trained = self.background.record.settings
        if trained.algorithm != "skipgram" or not trained.negatives:
            raise AficionadosError("Nonce2Vec needs skip-gram vectors trained with negatives.")
        self.index = {word: row for row, word in enumerate(self.background.vocabulary)}
        self.noise = np.cumsum(self.background.counts**0.75)
        self.settings: dict[str, Any] = {
            "together": together,
            "alpha": alpha,
            "alpha_decay": alpha_decay,
            "sample": sample,
            "sample_decay": sample_decay,
            "window": window,
            "window_decay": window_decay,
            "negatives": negatives,
            "seed": seed,
        }
        self.info = describe_model("nonce2vec", self.background, **self.settings)

    def embed_groups(self, groups: Sequence[Sequence[Context]]) -> np.ndarray:
        """Learn a vector for each group."""
        units = [
            (number, unit)
            for number, group in enumerate(groups)
            for unit in ([group] if self.settings["together"] else ([c] for c in group))
        ]
        outputs = self.background.outputs
        sums = np.zeros((len(groups), outputs.shape[1]))
        for start in range(0, len(units), BATCH):
            numbers, batch = zip(*units[start : start + BATCH], strict=True)
            np.add.at(sums, list(numbers), learn([self.lesson(unit) for unit in batch], outputs))
        return sums

    def lesson(self, group: Sequence[Context]) -> Lesson:
        """Draw the training steps of one vector from its contexts."""
        # Seeded and ordered by its own texts, so that neither other groups nor order can matter.
        texts = sorted(c.text[: c.start] + MASK + c.text[c.end :] for c in group)
        rng = np.random.default_rng([self.settings["seed"], zlib.crc32("".join(texts).encode())])
        sentences = [self._rows(texts[i]) for i in rng.permutation(len(texts))]
        keep = self._keep_probabilities(sentences)
        kept = [row for row, probability in keep.items() if rng.random() < probability]

        neighbours: list[int] = []
        steps: list[int] = []
        window, decay = self.settings["window"], 1.0
        for sentence in sentences:
            if window <= 0:
                break
            left = [row for row in sentence if row == NEW or rng.random() < keep[row] / decay]
            near = _near_new(left, window)
            neighbours += near
            steps += range(len(near))
            decay *= self.settings["sample_decay"]
            if window >= 4:
                window -= self.settings["window_decay"]
        rates = self.settings["alpha"] * np.exp(-np.array(steps) / self.settings["alpha_decay"])
        return Lesson(
            self.background.inputs[kept].sum(axis=0, dtype=float),
            self._with_negatives(np.array(neighbours, dtype=int), rng),
            rates.clip(min=MIN_ALPHA),
        )

    def _rows(self, text: str) -> list[int]:
        rows: list[int] = []
        for piece in text.split(MASK):
            rows += [NEW, *(self.index[word] for word in words(piece) if word in self.index)]
        return rows[1:]

    def _keep_probabilities(self, sentences: list[list[int]]) -> dict[int, float]:
        counts = Counter(row for sentence in sentences for row in sentence)
        threshold = self.settings["sample"] * counts.total()
        del counts[NEW]
        ratios = (self.background.counts[list(counts)] + list(counts.values())) / threshold
        probabilities = ((np.sqrt(ratios) + 1) / ratios).clip(max=1)
        return dict(zip(counts, probabilities.tolist(), strict=True))

    def _with_negatives(self, neighbours: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        rows = np.repeat(neighbours[:, None], 1 + self.settings["negatives"], axis=1)
        negatives = rows[:, 1:]
        while (redraw := negatives == rows[:, :1]).any():
            negatives[redraw] = self.noise.searchsorted(rng.random(redraw.sum()) * self.noise[-1])
        return rows


def _near_new(sentence: list[int], window: int) -> list[int]:
    places = [place for place, row in enumerate(sentence) if row == NEW]
    near = (sentence[max(0, place - window) : place + window + 1] for place in places)
    return [row for rows in near for row in rows if row != NEW]


def learn(lessons: Sequence[Lesson], outputs: np.ndarray) -> np.ndarray:
    """Train the vectors of many lessons at once, each with its own copy of the output vectors."""
    vectors = np.stack([lesson.start for lesson in lessons])
    lengths = np.array([len(lesson.rates) for lesson in lessons])
    rates = np.concatenate([lesson.rates for lesson in lessons])
    owned = [lesson.rows + number * len(outputs) for number, lesson in enumerate(lessons)]
    used, rows = np.unique(np.concatenate(owned), return_inverse=True)
    copies = outputs[used % len(outputs)].astype(float)
    labels = np.arange(rows.shape[1]) == 0
    firsts = lengths.cumsum() - lengths
    for step in range(lengths.max()):
        active = np.flatnonzero(lengths > step)
        now = firsts[active] + step
        v, u = vectors[active], copies[rows[now]]
        gradients = rates[now, None] * (labels - expit(np.einsum("ed,ekd->ek", v, u)))
        vectors[active] += np.einsum("ek,ekd->ed", gradients, u)
        # A column at a time, since one step can draw the same negative twice.
        for column in range(rows.shape[1]):
            copies[rows[now, column]] += gradients[:, column, None] * v
    return vectors

"""`centred-profile`: four kinds of evidence on what sets a character apart from its cast.

The characters of one book share a style, a setting and most of their verbs, which swamps their
differences in a plain cosine. So each kind of evidence but gender is centred on the cast's mean.

`benchmark/profile_search.py` chose the constants, on ten novels outside the Doppelgänger test.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field
from scipy.sparse import csr_array, hstack

from aficionados import MASK, AficionadosError, Context
from aficionados.baselines.background.choice import choose_background, describe_model
from aficionados.benchmark.tasks import task_names
from aficionados.models.options import checked
from aficionados.models.words import WORD, hashed

Weight = Annotated[float, Field(strict=True, ge=0, allow_inf_nan=False)]


class Powers(NamedTuple):
    """The powers to which a feature's count and its rarity among the groups are raised."""

    frequency: float
    rarity: float


WORD_POWERS = Powers(1.0, 0.5)
FRAME_POWERS = Powers(1.0, 1.0)
SHRINKAGE = 10.0
COMMON = 1e-3  # a word of this relative frequency counts half

# Punctuation stays in: it tells who speaks, who is spoken to and who exclaims.
_TOKEN = re.compile(rf"{re.escape(MASK.lower())}|{WORD.pattern}|[^\w\s]")
_MALE, _FEMALE = "he him his himself".split(), "she her hers herself".split()
_GENDERS = dict.fromkeys(_MALE, 1) | dict.fromkeys(_FEMALE, -1)


class Sides(NamedTuple):
    """The tokens before a mention, and those after it."""

    before: list[str]
    after: list[str]


Tokenised = Sequence[Sequence[Sides]]


class CentredProfile:
    """Describes each character so that the similarity is a weighted mean of four cosines.

    Args:
        background: The corpus that the word vectors are trained on. The default is `open`.
        training: Changes to the settings of `Training`.
        vectors: A folder of vectors that are trained already, in place of the last two.
        words: The weight of the words and punctuation of whole sentences. Rare ones count more.
        frames: The weight of the one and two tokens on each side of a mention, in their places.
        gender: The weight of the first "he" or "she" word after each mention.
        topic: The weight of the sentences' mean word vectors, mildly whitened.
    """

    tasks = task_names(masked=True)

    @checked
    def __init__(
        self,
        background: str | None = None,
        training: dict[str, Any] | None = None,
        vectors: Path | None = None,
        words: Weight = 1.0,
        frames: Weight = 0.75,
        gender: Weight = 0.06,
        topic: Weight = 0.125,
    ) -> None:
        self.weights = {"words": words, "frames": frames, "gender": gender, "topic": topic}
        if not any(self.weights.values()):
            raise AficionadosError(f"One of {', '.join(self.weights)} must be above 0.")
        chosen = choose_background("word2vec", background, training, vectors)
        self.index = {word: row for row, word in enumerate(chosen.vocabulary)}
        frequencies = chosen.counts / chosen.counts.sum()
        self.vectors = chosen.inputs * (COMMON / (COMMON + frequencies))[:, None]
        self.info = describe_model("centred-profile", chosen, **self.weights)

    def embed_groups(self, groups: Sequence[Sequence[Context]]) -> csr_array:
        """Give each group its four kinds of evidence, side by side."""
        tokenised = tokenise(groups)
        kinds = {
            "words": weighted_counts(tokenised, sentence_words, WORD_POWERS),
            "frames": weighted_counts(tokenised, frames, FRAME_POWERS),
            "gender": genders(tokenised),
            "topic": self.topics(tokenised, SHRINKAGE),
        }
        scaled = [csr_array(rows * self.weights[kind] ** 0.5) for kind, rows in kinds.items()]
        return hstack(scaled, format="csr")

    def topics(self, groups: Tokenised, shrinkage: float) -> np.ndarray:
        """Give each group's mean sentence vector, whitened so that no few directions decide."""
        own = [unit_rows(np.array([self._sentence(sides) for sides in group])) for group in groups]
        everything = np.concatenate(own)
        centre = everything.mean(axis=0)
        variances, axes = np.linalg.eigh((everything - centre).T @ (everything - centre))
        floor = shrinkage * variances.mean() + 1e-9
        # Turned back onto the original axes, so that columns mean the same in every call.
        whiten = (axes / np.sqrt(variances + floor)) @ axes.T
        return unit_rows((np.array([rows.mean(axis=0) for rows in own]) - centre) @ whiten)

    def _sentence(self, sides: Sides) -> np.ndarray:
        known = [self.index[word] for word in sentence_words(sides) if word in self.index]
        return self.vectors[known].sum(axis=0)


def tokenise(groups: Sequence[Sequence[Context]]) -> Tokenised:
    """Split each context into the lower-case words and punctuation on each side of its span."""

    def tokens(text: str) -> list[str]:
        return _TOKEN.findall(text.lower())

    return [[Sides(tokens(c.text[: c.start]), tokens(c.text[c.end :])) for c in g] for g in groups]


def sentence_words(sides: Sides) -> list[str]:
    """List the tokens of a sentence, without its mention."""
    return sides.before + sides.after


def frames(sides: Sides) -> list[str]:
    """List the one and the two tokens on either side of the mention, in their places."""
    before, after = ["^", "^", *sides.before][-2:], [*sides.after, "$", "$"][:2]
    return [f"{before[1]} _", f"_ {after[0]}", " ".join([*before, "_"]), " ".join(["_", *after])]


def weighted_counts(
    groups: Tokenised, features: Callable[[Sides], Iterable[str]], powers: Powers
) -> csr_array:
    """Count the contexts of a group that have each feature. Then weight, centre and normalise."""
    counts = hashed(
        [Counter(f for sides in group for f in set(features(sides))) for group in groups]
    )
    columns = np.unique(counts.indices)
    narrow = counts[:, columns].toarray()
    rarity = np.log((len(groups) + 1) / np.count_nonzero(narrow, axis=0))
    rows = unit_rows(narrow**powers.frequency * rarity**powers.rarity)
    centred = csr_array(unit_rows(rows - rows.mean(axis=0)))
    return csr_array((centred.data, columns[centred.indices], centred.indptr), shape=counts.shape)


def genders(groups: Tokenised) -> np.ndarray:
    """Give each group an angle from "she" to "he", by the first pronoun after each mention."""
    votes = [np.array([_pronoun(sides.after) for sides in group]) for group in groups]
    angles = np.array([own.sum() / (np.abs(own).sum() + 1) for own in votes]) * np.pi / 2
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _pronoun(after: list[str]) -> int:
    # After a hidden name, a pronoun may as well be that person's.
    first = next((word for word in after if word in _GENDERS or word == "someone"), "")
    return _GENDERS.get(first, 0)


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A row that is only rounding error becomes zero."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.divide(rows, lengths, out=np.zeros_like(rows), where=lengths > 1e-9)

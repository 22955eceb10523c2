"""Austen Alike: does a model find alike the characters that critics pair across novels?"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from aficionados.benchmark.scorer import Scorer
from aficionados.benchmark.scoring import Figures, Statistic, pooled_mean, value
from aficionados.benchmark.task import Data, Item, Measure, Outcome, Request, Task, Trial
from aficionados.benchmark.tasks.austen_measures import places_of, rank_correlation, top_ten
from aficionados.core.context import Context
from aficionados.dataset.tables import read_table
from aficionados.plumbing.errors import AficionadosError

_MOST = 10**6  # of any count, so that a damaged record cannot overflow an array


class Likeness(Item):
    """How one character ranked its candidates: the other novels' casts, by work id and name."""

    kind = "likeness"
    outcomes = ("places",)

    character: str
    work_id: int
    mentions: PositiveInt = Field(le=_MOST)
    roles: list[str]
    partners: list[NonNegativeInt] = Field(description="The candidates that critics pair it with.")
    counts: list[PositiveInt] = Field(description="How often they do, for each partner.")
    places: list[NonNegativeInt] = Field(
        min_length=1, description="For each candidate, how many the model finds more alike."
    )

    @property
    def name(self) -> str:
        """The character's name."""
        return self.character

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not len(self.counts) == len(self.partners) == len(set(self.partners)):
            raise ValueError("each partner must be listed once, with one count")
        if max(self.partners, default=0) >= len(self.places) or sum(self.counts) > _MOST:
            raise ValueError("a partner or a count is out of range")
        ordered = sorted(self.places)
        if any(bisect_left(ordered, place) != place for place in ordered):
            raise ValueError("no similarities could give these places")
        return self


def trials(request: Request) -> Iterator[Trial]:
    """Yield the one trial in which each character ranks those of the other novels."""
    cast = _cast(request.folder)
    contexts = defaultdict(list)
    for row in read_table(request.folder, "character_contexts").to_pylist():
        contexts[row["character"]].append(Context(row["text"], row["start"], row["end"], True))
    # One entry a novel, since vectors are centred within an entry.
    novels = [
        [contexts[each["character"]] for each in some]
        for _, some in groupby(cast, key=lambda each: each["work_id"])
    ]

    def judge(scorer: Scorer) -> Outcome:
        centred, numbers = scorer.centred() or scorer, range(len(novels))
        rows = (
            row
            for i in numbers
            for row in np.hstack([centred.table(i, j) for j in numbers if j != i])
        )
        pairs = zip(cast, rows, strict=True)
        return Outcome([Likeness(**each, places=places_of(row).tolist()) for each, row in pairs])

    if len(novels) > 1:
        yield Trial(list(novels), cast, judge, category="proper")


def _cast(folder: Path) -> list[dict[str, Any]]:
    """Read the frozen fields of each record. Two names of one person have their counts added."""
    rows = read_table(folder, "characters").to_pylist()
    tested_as = {row["character"]: row["tested_as"] for row in rows}
    paired: Counter[tuple[str, str]] = Counter()
    for pair in read_table(folder, "pair_counts").to_pylist():
        paired[tested_as[pair["character"]], tested_as[pair["partner"]]] += pair["count"]
    tested = [row for row in rows if row["tested_as"] == row["character"]]
    tested.sort(key=lambda row: (row["work_id"], row["character"]))
    cast = []
    for row in tested:
        candidates = (other["character"] for other in tested if other["work_id"] != row["work_id"])
        counts = [paired[row["character"], candidate] for candidate in candidates]
        cast.append(
            {field: row[field] for field in ("character", "work_id", "mentions", "roles")}
            | {"partners": np.flatnonzero(counts).tolist(), "counts": list(filter(None, counts))}
        )
    return cast


class _Character(NamedTuple):
    """The frozen fields of a `Likeness`, in a form that can be a cache's key."""

    character: str
    work_id: int
    mentions: int
    roles: tuple[str, ...]
    partners: tuple[int, ...]
    counts: tuple[int, ...]


def compute_metrics(items: Sequence[Likeness]) -> Figures:
    """Score the model's order of the candidates, beside chance and the order by mentions."""
    items = sorted(items, key=lambda item: (item.work_id, item.character))
    cast = tuple(
        _Character(i.character, i.work_id, i.mentions, (*i.roles,), (*i.partners,), (*i.counts,))
        for i in items
    )
    for item, own in zip(items, cast, strict=True):
        if (count := len(_candidates(own, cast))) != len(item.places):
            raise AficionadosError(
                f"In austen-alike, {item.character!r} has {len(item.places)} places for "
                f"{count} candidates. A character's record is missing or repeated."
            )
    means = _means(cast, [np.array(item.places) for item in items])
    counted = {"items": "spearman", "role_items": "role_correlation"}
    sizes = {name: len(means[key].clusters) if key in means else 0 for name, key in counted.items()}
    return {**means, **_yardsticks(cast), **sizes, "characters": len(cast)}


@lru_cache(maxsize=4)  # every result on one dataset has the same
def _yardsticks(cast: tuple[_Character, ...]) -> Figures:
    """Score two orders that need no model: a tie of all, which is chance, and by mentions."""
    mentions = [np.array([other.mentions for other in _candidates(own, cast)]) for own in cast]
    tied = _means(cast, [np.zeros(len(own), dtype=int) for own in mentions])
    by_mentions = _means(cast, list(map(places_of, mentions)))
    return {
        **{f"chance_{key}": value(mean) for key, mean in tied.items()},
        **{f"most_mentioned.{key}": mean for key, mean in by_mentions.items()},
    }


def _candidates(own: _Character, cast: Sequence[_Character]) -> list[_Character]:
    return [other for other in cast if other.work_id != own.work_id]


def _means(cast: Sequence[_Character], places: Sequence[np.ndarray]) -> dict[str, Statistic]:
    """Average each measure over the characters, given each one's places for its candidates."""
    values: dict[str, dict[str, float]] = defaultdict(dict)
    for own, its_places in zip(cast, places, strict=True):
        for key, score in _measures(own, _candidates(own, cast), its_places):
            values[key][own.character] = score
    return {key: pooled_mean(list(each.values()), list(each)) for key, each in values.items()}


def _measures(
    item: _Character, candidates: Sequence[_Character], places: np.ndarray
) -> Iterator[tuple[str, float]]:
    """Yield one character's scores. The frozen data alone decides which scores it has."""
    mentions = np.array([other.mentions for other in candidates])
    if item.partners:
        counts = np.zeros(len(candidates))
        counts[list(item.partners)] = item.counts
        yield "partial_spearman", rank_correlation(places, counts, mentions)
        yield "spearman", rank_correlation(places, counts)
        yield "top_ten", top_ten(places, counts)
    shares_a_role = np.array([not set(item.roles).isdisjoint(other.roles) for other in candidates])
    if shares_a_role.any():
        # All heroines are named often, so being about as prominent must not count either.
        ratios = np.maximum(mentions, item.mentions) / np.minimum(mentions, item.mentions)
        has_a_role = np.array([bool(other.roles) for other in candidates])
        columns = (column[has_a_role] for column in (places, shares_a_role, mentions, ratios))
        yield "role_correlation", rank_correlation(*columns)


AUSTEN_ALIKE = Task(
    name="austen-alike",
    title="Austen Alike",
    about="Critics liken Wickham to Willoughby. From masked sentences, does a model find alike the "
    "characters that critics pair across Austen’s six novels? The headline leaves out what "
    "prominence explains, so always choosing the most mentioned scores 0 on it.",
    citation="Yang and Anderson, AustenAlike (NLP4DH 2024)",
    data=Data("austen_alike", "1"),
    item=Likeness,
    trials=trials,
    metrics=compute_metrics,
    columns=(
        Measure("partial_spearman", "Partial Spearman", "Austen", chance=0.0),
        Measure("role_correlation", "Roles", chance=0.0),
        Measure("spearman", "Spearman", chance=0.0),
        Measure("top_ten", "Top ten"),
    ),
    meaning="The score is the rank correlation between how alike a model finds two characters and "
    "how often critics pair them, less what prominence explains: 1 is perfect, and 0 is none.",
    example=(
        ("A character", "[MASK] was all charm at dinner, and left his debts for someone to pay."),
        ("Often paired with him", "[MASK] swore devotion on Monday, and was gone by Friday."),
        ("Never paired with him", "[MASK] begged that the window be shut, for fear of a chill."),
    ),
    cluster="character",
    controls=("random", "surface-cues", "context-count"),
    yardsticks=("most_mentioned",),
    masked=True,
)

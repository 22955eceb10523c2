"""The Doppelgänger and Quality tests: find each entity of one part among those of the other."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
from pydantic import Field, NonNegativeInt, model_validator

from aficionados.benchmark import metrics
from aficionados.benchmark.scorers import Scorer
from aficionados.benchmark.scoring import Figures, Statistic, exact_mean
from aficionados.benchmark.task import Data, Item, Measure, Outcome, Request, Task, Trial
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.records import CATEGORIES, Category
from aficionados.dataset.selection import Matching, matchings
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import progress

Pair = tuple[list[NonNegativeInt], list[NonNegativeInt]]


class Ranks(Item):
    """One work and category. Each pair is (from part A, from part B), in the order of `labels`."""

    kind = "matching"
    outcomes = ("better", "tied")

    work_id: int
    category: Category
    labels: list[str] = Field(min_length=2)
    better: Pair = Field(description="Wrong entities with a higher cosine than the right one.")
    tied: Pair = Field(description="Wrong entities with the same cosine.")
    contexts: Pair = Field(description="Contexts shown.")

    @property
    def name(self) -> str:
        return f"work {self.work_id} ({self.category})"

    @property
    def mrr(self) -> float:
        return exact_mean(metrics.expected_reciprocal_rank(self.better, self.tied))

    @property
    def median_rank(self) -> float:
        return statistics.median(metrics.expected_rank(self.better, self.tied).ravel().tolist())

    @model_validator(mode="after")
    def _possible(self) -> Self:
        count = len(self.labels)
        if any(len(side) != count for side in (*self.better, *self.tied, *self.contexts)):
            raise ValueError("each list needs one number per label")
        for better, tied in zip(self.better, self.tied, strict=True):
            if max(map(int.__add__, better, tied)) >= count:
                raise ValueError("a rank lies beyond the number of entities")
        return self


def trials(test: str, request: Request) -> Iterator[Trial]:
    if "matchings" not in request.shared:
        request.shared["matchings"] = list(_matchings(request))
    return (trial(each) for each in request.shared["matchings"] if each.task == test)


def _matchings(request: Request) -> Iterator[Matching]:
    protocol, works = request.protocol, request.works
    infos = {info.work_id: info for info in read_infos(request.folder)}
    for work_id in works or ():
        if work_id not in infos:
            raise unknown("work", work_id, infos)
        if not protocol.uses(infos[work_id]):
            raise AficionadosError(
                f"The {protocol.name} protocol leaves out work {work_id}, "
                "because it is a duplicate or claims copyright."
            )
    chosen = [infos[key] for key in sorted(set(works or infos)) if protocol.uses(infos[key])]
    for work in progress(read_works(request.folder, chosen), "Reading", len(chosen), "work"):
        yield from matchings(work, protocol)


def trial(test: Matching) -> Trial:
    def judge(scorer: Scorer) -> Outcome:
        tables = {"ab": scorer.table(0, 1), "aa": scorer.table(0, 0), "bb": scorer.table(1, 1)}
        ranks = ranked(tables["ab"], test.work_id, test.category, test.labels, test.sizes)
        prefix = f"{test.work_id}/{test.category}"
        return Outcome([ranks], {f"{prefix}/{k}": m.astype(np.float32) for k, m in tables.items()})

    gold = [test.work_id, test.category, test.labels]
    return Trial([test.a, test.b], gold, judge, test.work_id, test.category)


def ranked(
    across: np.ndarray,
    work_id: int,
    category: Category,
    labels: Sequence[str],
    contexts: Sequence[Sequence[int]],
) -> Ranks:
    """Rank both ways, from the cosines of part A's entities with part B's."""
    answers = np.arange(len(across))
    (better_a, tied_a), (better_b, tied_b) = (
        metrics.count_ahead(matrix, answers) for matrix in (across, across.T)
    )
    return Ranks(
        work_id=work_id,
        category=category,
        labels=list(labels),
        better=(better_a.tolist(), better_b.tolist()),
        tied=(tied_a.tolist(), tied_b.tolist()),
        contexts=(list(contexts[0]), list(contexts[1])),
    )


def figures(items: Sequence[Ranks]) -> Figures:
    found: Figures = {}
    for category in CATEGORIES:
        if works := sorted((i for i in items if i.category == category), key=lambda i: i.work_id):
            found |= {f"{category}.{key}": figure for key, figure in _figures(works).items()}
    return found


def _figures(works: Sequence[Ranks]) -> Figures:
    sizes = np.array([len(work.labels) for work in works])
    mrr = np.array([work.mrr for work in works])
    ranks = np.array([work.median_rank for work in works])
    ids = [work.work_id for work in works]

    def median(weights: np.ndarray) -> np.ndarray:
        drawn = np.repeat(np.tile(ranks, len(weights)), weights.ravel().astype(int))
        return np.median(drawn.reshape(weights.shape), axis=1)

    return {
        "mrr": Statistic(lambda weights: (weights * mrr).mean(axis=1), ids),
        "median_rank": Statistic(median, ids),
        "chance_mrr": metrics.chance_reciprocal_rank(sizes).mean(),
        "chance_median_rank": np.median((sizes + 1) / 2),
        "entities": sizes.sum(),
        "works": len(works),
    }


_OURS = Data("novel_aficionados", "1")
DOPPELGANGER = Task(
    name="doppelganger",
    title="Doppelgänger",
    about="Each novel is cut in half and its characters are masked. From the sentences around the "
    "masks, can a model tell who in the second half is who in the first?",
    citation="Bruera and Herbelot, Novel Aficionados and Doppelgängers",
    data={
        "standard": _OURS,
        "names-visible": _OURS,
        "paper": Data("novel_aficionados_2020", "2020"),
    },
    item=Ranks,
    trials=partial(trials, "doppelganger"),
    figures=figures,
    columns=(
        Measure("proper.mrr", "Names MRR", "Names"),
        Measure("proper.median_rank", "Median rank", "Median rank", 1, ascending=True),
        Measure("common.mrr", "Nouns MRR", "Nouns", minor=True),
        Measure("common.median_rank", "Nouns median rank", "", 1, ascending=True, minor=True),
    ),
    cluster="work",
    cluster_titles=lambda: {entry.info.work_id: entry.info.title for entry in read_catalog()},
    controls=("random", "context-count", "names-only", "absent-name"),
    masked=True,
    by_work=True,
    own_data="novels",
)
QUALITY = replace(
    DOPPELGANGER,
    name="quality",
    title="Quality",
    about="The same match across two kinds of text: the first half of a novel against its "
    "Wikipedia page.",
    trials=partial(trials, "quality"),
    columns=(
        Measure("proper.mrr", "Names MRR", "Quality"),
        *(column._replace(brief="") for column in DOPPELGANGER.columns[1:]),
    ),
)

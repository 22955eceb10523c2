"""The Doppelgänger and Quality tests: find each entity of one part among those of the other."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
from pydantic import Field, NonNegativeInt, model_validator

from aficionados.benchmark import metrics
from aficionados.benchmark.scorer import Scorer
from aficionados.benchmark.scoring import Figures, Statistic, exact_mean
from aficionados.benchmark.task import Data, Item, Measure, Outcome, Request, Task, Trial
from aficionados.core.records import CATEGORIES, Category
from aficionados.core.selection import Matching, matchings
from aficionados.dataset import eltec
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.novels import read_infos, read_works
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import progress

Pair = tuple[list[NonNegativeInt], list[NonNegativeInt]]


class Ranks(Item):
    """One work and category. Each pair is (from part A, from part B), in the order of `labels`."""

    kind = "matching"
    outcomes = ("better", "tied", "centred_better", "centred_tied")
    derived = ("mrr", "centred_mrr", "median_rank", "pairwise")

    work_id: int
    category: Category
    labels: list[str] = Field(min_length=2)
    better: Pair = Field(description="Wrong entities with a higher cosine than the right one.")
    tied: Pair = Field(description="Wrong entities with the same cosine.")
    contexts: Pair = Field(description="Contexts shown.")
    centred_better: Pair | None = Field(default=None, exclude_if=lambda pair: pair is None)
    centred_tied: Pair | None = Field(default=None, exclude_if=lambda pair: pair is None)

    @property
    def name(self) -> str:
        return f"work {self.work_id} ({self.category})"

    @property
    def mrr(self) -> float:
        return exact_mean(metrics.expected_reciprocal_rank(self.better, self.tied))

    @property
    def centred_mrr(self) -> float | None:
        """None for a result that was saved with raw ranks alone."""
        if self.centred_better is None or self.centred_tied is None:
            return None
        return exact_mean(metrics.expected_reciprocal_rank(self.centred_better, self.centred_tied))

    @property
    def pairwise(self) -> float:
        """How often the right entity beats a wrong one. Chance is a half, whatever the cast."""
        ahead = metrics.expected_rank(self.better, self.tied) - 1
        return 1 - exact_mean(ahead) / (len(self.labels) - 1)

    @property
    def median_rank(self) -> float:
        return statistics.median(metrics.expected_rank(self.better, self.tied).ravel().tolist())

    @model_validator(mode="after")
    def _possible(self) -> Self:
        count = len(self.labels)
        betters = (*self.better, *(self.centred_better or ()))
        ties = (*self.tied, *(self.centred_tied or ()))
        if len(betters) != len(ties):
            raise ValueError("centred_better and centred_tied go together")
        if any(len(side) != count for side in (*betters, *ties, *self.contexts)):
            raise ValueError("each list needs one number per label")
        for better, tied in zip(betters, ties, strict=True):
            if max(map(int.__add__, better, tied)) >= count:
                raise ValueError("a rank lies beyond the number of entities")
        return self


def trials(test: str, request: Request) -> Iterator[Trial]:
    if "matchings" not in request.shared:
        request.shared["matchings"] = list(_matchings(request))
    return (trial(each) for each in request.shared["matchings"] if each.task == test)


def _matchings(request: Request) -> Iterator[Matching]:
    protocol, works = request.protocol, request.works
    infos = {info.work_id: info for info in read_infos(request.folder, request.split)}
    for work_id in works or ():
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
        better, tied = _ahead(scorer.centred().table(0, 1))
        ranks = ranks.model_copy(update={"centred_better": better, "centred_tied": tied})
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
    better, tied = _ahead(across)
    return Ranks(
        work_id=work_id,
        category=category,
        labels=list(labels),
        better=better,
        tied=tied,
        contexts=(list(contexts[0]), list(contexts[1])),
    )


def _ahead(across: np.ndarray) -> tuple[Pair, Pair]:
    answers = np.arange(len(across))
    (better_a, tied_a), (better_b, tied_b) = (
        metrics.count_ahead(matrix, answers) for matrix in (across, across.T)
    )
    return (better_a.tolist(), better_b.tolist()), (tied_a.tolist(), tied_b.tolist())


def compute_metrics(items: Sequence[Ranks]) -> Figures:
    found: Figures = {}
    for category in CATEGORIES:
        if works := sorted((i for i in items if i.category == category), key=lambda i: i.work_id):
            found |= {f"{category}.{key}": figure for key, figure in _figures(works).items()}
    return found


def _figures(works: Sequence[Ranks]) -> Figures:
    sizes = np.array([len(work.labels) for work in works])
    ranks = np.array([work.median_rank for work in works])
    ids = [work.work_id for work in works]

    def median(weights: np.ndarray) -> np.ndarray:
        drawn = np.repeat(np.tile(ranks, len(weights)), weights.ravel().astype(int))
        return np.median(drawn.reshape(weights.shape), axis=1)

    def mean(values: Sequence[float | None]) -> Statistic:
        return Statistic(lambda weights: (weights * values).mean(axis=1), ids)

    chance = metrics.chance_reciprocal_rank(sizes).mean()
    centred = [work.centred_mrr for work in works]
    return {
        "mrr": mean([work.mrr for work in works]),
        **({} if None in centred else {"centred_mrr": mean(centred), "chance_centred_mrr": chance}),
        "median_rank": Statistic(median, ids),
        "pairwise": mean([work.pairwise for work in works]),
        "chance_mrr": chance,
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
    metrics=compute_metrics,
    columns=(
        Measure("proper.centred_mrr", "Characters MRR, centred", "Doppelgänger"),
        Measure("proper.mrr", "Characters MRR, raw", "Raw"),
        Measure("proper.median_rank", "Characters median rank, raw", "", 1, ascending=True),
        Measure("common.centred_mrr", "Nouns MRR, centred"),
        Measure("common.mrr", "Nouns MRR, raw", "Nouns, raw"),
    ),
    meaning="A character earns 1 if its own match is ranked first among the cast, ½ if second, ⅓ "
    "if third, and so on: the score is this mean reciprocal rank (MRR), averaged over the books.",
    example=(
        ("First half", "[MASK] counted the coins twice before he would let someone have one."),
        ("Second half, the match", "“Sixpence for a candle!” cried [MASK], and blew it out."),
        ("Second half, another character", "[MASK] danced until her slippers were in ribbons."),
    ),
    cluster="work",
    cluster_titles=lambda: {entry.info.work_id: entry.info.title for entry in read_catalog()},
    controls=("random", "context-count", "names-only", "absent-name"),
    masked=True,
    by_work=True,
    own_data="novels",
)


def _columns(brief: str) -> tuple[Measure, ...]:
    """The Doppelgänger test's, with only the headline in the table of all tasks."""
    first, *others = DOPPELGANGER.columns
    return first._replace(brief=brief), *(column._replace(brief="") for column in others)


QUALITY = replace(
    DOPPELGANGER,
    name="quality",
    title="Quality",
    about="The same match across two kinds of text: the first half of a novel against its "
    "Wikipedia page.",
    trials=partial(trials, "quality"),
    columns=_columns("Quality"),
    example=(
        DOPPELGANGER.example[0],
        ("Page, the match", "[MASK] is a miserly chandler who lodges above his shop."),
        ("Page, another character", "[MASK] elopes with someone on the night of the ball."),
    ),
)
DOPPELGANGER_ELTEC = replace(
    DOPPELGANGER,
    name="doppelganger-eltec",
    title="Doppelgänger, ELTeC",
    about="The Doppelgänger test on novels that were seldom reprinted, and so are less likely to "
    "be remembered.",
    citation="the English ELTeC, edited by Lou Burnard",
    data=dict.fromkeys(("standard", "names-visible"), Data("eltec", "1")),
    splits=("train", "development", "test"),
    columns=_columns("ELTeC"),
    cluster_titles=lambda: {entry.info.work_id: entry.info.title for entry in eltec.read_catalog()},
    own_data=None,
)

"""The Doppelgänger and Quality tests: find each entity of one part among those of the other."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, Self

import numpy as np
from pydantic import Field, NonNegativeInt, model_validator

from aficionados.benchmark import metrics
from aficionados.benchmark.scorer import Scorer
from aficionados.benchmark.scoring import Figures, Statistic, exact_mean
from aficionados.benchmark.task import (
    NOT_RECORDED,
    TIED,
    Data,
    Item,
    Measure,
    Outcome,
    Prediction,
    Request,
    Task,
    Trial,
)
from aficionados.core.records import CATEGORIES, Category
from aficionados.core.selection import PARTS, Matching, matchings
from aficionados.dataset import eltec
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.novels import read_infos, read_works
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice, progress

Pair = tuple[list[NonNegativeInt], list[NonNegativeInt]]
Picks = tuple[list[NonNegativeInt | None], list[NonNegativeInt | None]]


def _optional(description: str) -> Any:
    """Declare a field that older results lack, and that is left out of a file if it is None."""
    return Field(default=None, exclude_if=lambda pair: pair is None, description=description)


class Ranks(Item):
    """How each entity of one work and category ranked its own match.

    Each pair of lists is (from part A, from part B), in the order of `labels`.
    """

    kind = "matching"
    outcomes = (
        "better",
        "tied",
        "centred_better",
        "centred_tied",
        "predicted",
        "centred_predicted",
    )
    derived = ("mrr", "centred_mrr", "accuracy", "centred_accuracy", "median_rank", "pairwise")

    work_id: int
    category: Category
    labels: list[str] = Field(min_length=2)
    better: Pair = Field(description="Wrong entities with a higher cosine than the right one.")
    tied: Pair = Field(description="Wrong entities with the same cosine.")
    contexts: Pair = Field(description="Contexts shown.")
    centred_better: Pair | None = _optional("As `better`, once the vectors are centred.")
    centred_tied: Pair | None = _optional("As `tied`, once the vectors are centred.")
    predicted: Picks | None = _optional("The index of the nearest entity; null if several tie.")
    centred_predicted: Picks | None = _optional("As `predicted`, once the vectors are centred.")

    @property
    def name(self) -> str:
        """The work and the category."""
        return f"work {self.work_id} ({self.category})"

    @property
    def mrr(self) -> float:
        """The mean reciprocal rank, over the entities and both directions."""
        return exact_mean(metrics.expected_reciprocal_rank(self.better, self.tied))

    @property
    def accuracy(self) -> float:
        """How often the right entity is ranked first. Ties share the credit."""
        return exact_mean(metrics.expected_accuracy(self.better, self.tied))

    @property
    def centred_mrr(self) -> float | None:
        """`mrr` by the centred ranks, or None if the record has raw ranks alone."""
        if self.centred_better is None or self.centred_tied is None:
            return None
        return exact_mean(metrics.expected_reciprocal_rank(self.centred_better, self.centred_tied))

    @property
    def centred_accuracy(self) -> float | None:
        """`accuracy` by the centred ranks, or None if the record has raw ranks alone."""
        if self.centred_better is None or self.centred_tied is None:
            return None
        return exact_mean(metrics.expected_accuracy(self.centred_better, self.centred_tied))

    @property
    def pairwise(self) -> float:
        """How often the right entity beats a wrong one. Chance is a half, whatever the cast."""
        ahead = metrics.expected_rank(self.better, self.tied) - 1
        return 1 - exact_mean(ahead) / (len(self.labels) - 1)

    @property
    def median_rank(self) -> float:
        """The median raw rank of the right entity, which is the paper's measure."""
        return statistics.median(metrics.expected_rank(self.better, self.tied).ravel().tolist())

    @model_validator(mode="after")
    def _possible(self) -> Self:
        count = len(self.labels)
        betters = (*self.better, *(self.centred_better or ()))
        ties = (*self.tied, *(self.centred_tied or ()))
        if len(betters) != len(ties):
            raise ValueError("centred_better and centred_tied go together")
        picks = (*(self.predicted or ()), *(self.centred_predicted or ()))
        if len(picks) not in (0, len(betters)):
            raise ValueError("predictions go with both kinds of rank, or with neither")
        if any(len(side) != count for side in (*betters, *ties, *picks, *self.contexts)):
            raise ValueError("each list needs one number per label")
        for better, tied in zip(betters, ties, strict=True):
            if max(map(int.__add__, better, tied)) >= count:
                raise ValueError("a rank lies beyond the number of entities")
        for picked, better, tied in zip(picks, betters, ties, strict=False):
            for n, pick in enumerate(picked):
                if (pick or 0) >= count or (pick == n) != (better[n] + tied[n] == 0):
                    raise ValueError("a prediction does not fit its rank")
        return self


def trials(test: str, request: Request) -> Iterator[Trial]:
    """Yield a trial for each work and category of `doppelganger` or `quality`."""
    return map(trial, _tests(test, request))


def _tests(test: str, request: Request) -> Iterator[Matching]:
    if "matchings" not in request.shared:
        request.shared["matchings"] = list(_matchings(request))
    return (each for each in request.shared["matchings"] if each.task == test)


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
        found = matchings(work, protocol)
        if not found:
            notice(
                f"{work.info.title} (work {work.info.work_id}) is not scored: it has no two "
                "characters who are named often enough, and in both halves."
            )
        yield from found


def trial(test: Matching) -> Trial:
    """Make the trial that matches one work's entities of one category across two parts."""

    def judge(scorer: Scorer) -> Outcome:
        tables = {"ab": scorer.table(0, 1)}
        ranks = ranked(tables["ab"], test.work_id, test.category, test.labels, test.sizes)
        if centred := scorer.centred():
            tables |= {"aa": scorer.table(0, 0), "bb": scorer.table(1, 1)}
            across = centred.table(0, 1)
            better, tied = _ahead(across)
            fields = {"better": better, "tied": tied, "predicted": _picks(across)}
            ranks = ranks.model_copy(update={f"centred_{k}": v for k, v in fields.items()})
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
    """Record the ranks in both directions, given the scores of part A's entities against B's."""
    better, tied = _ahead(across)
    return Ranks(
        work_id=work_id,
        category=category,
        labels=list(labels),
        better=better,
        tied=tied,
        predicted=_picks(across),
        contexts=(list(contexts[0]), list(contexts[1])),
    )


def _ahead(across: np.ndarray) -> tuple[Pair, Pair]:
    answers = np.arange(len(across))
    (better_a, tied_a), (better_b, tied_b) = (
        metrics.count_ahead(matrix, answers) for matrix in (across, across.T)
    )
    return (better_a.tolist(), better_b.tolist()), (tied_a.tolist(), tied_b.tolist())


def _picks(across: np.ndarray) -> Picks:
    return metrics.sole_best(across), metrics.sole_best(across.T)


def compute_metrics(items: Sequence[Ranks]) -> Figures:
    """Average each score over the works, for characters and for nouns."""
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

    def mean(values: Sequence[float]) -> Statistic:
        return Statistic(lambda weights: (weights * values).mean(axis=1), ids)

    chance = {"mrr": metrics.chance_reciprocal_rank(sizes).mean(), "accuracy": (1 / sizes).mean()}
    found: Figures = {}
    for key in ("mrr", "centred_mrr", "accuracy", "centred_accuracy"):
        if None not in (values := [getattr(work, key) for work in works]):
            found |= {key: mean(values), f"chance_{key}": chance[key.removeprefix("centred_")]}
    return found | {
        "median_rank": Statistic(median, ids),
        "pairwise": mean([work.pairwise for work in works]),
        "chance_median_rank": np.median((sizes + 1) / 2),
        "entities": sizes.sum(),
        "works": len(works),
    }


def predictions(test: str, items: Sequence[Ranks], request: Request | None) -> Iterator[Prediction]:
    """Give the label that each entity was matched with, in each direction, raw and centred."""
    shown = {(m.work_id, m.category): m for m in _tests(test, request)} if request else {}
    for item, side in product(items, (0, 1)):
        source, target = PARTS[test][side], PARTS[test][1 - side]
        texts: list[dict[str | None, list[str]]] = []
        if found := shown.get((item.work_id, item.category)):
            texts = [
                {label: [c.text for c in own] for label, own in zip(item.labels, part, strict=True)}
                for part in (found.a, found.b)
            ]
        for entity, label in enumerate(item.labels):
            facts: dict[str, Any] = {
                "item": f"{label} from {source}",
                "work_id": item.work_id,
                "category": item.category,
                "from": source,
                "among": target,
            }
            if item.centred_better and item.centred_tied:
                centred = item.centred_better, item.centred_tied, item.centred_predicted
                picked, rank, _ = _pick(item.labels, *centred, side, entity)
                facts |= {"centred_predicted": picked, "centred_rank": rank}
            raw = item.better, item.tied, item.predicted
            picked, rank, note = _pick(item.labels, *raw, side, entity)
            prediction = Prediction(facts, label, picked, rank, note)
            if texts:
                clues, matches = texts[side], texts[1 - side]
                own = clues[label], matches[label], matches.get(picked, [])
                prediction = prediction._replace(texts=own)
            yield prediction


def _pick(
    labels: list[str], better: Pair, tied: Pair, picks: Picks | None, side: int, entity: int
) -> tuple[str | None, float, str]:
    """Give one entity's prediction, its match's rank, and a note if there is no prediction."""
    ahead, level = better[side][entity], tied[side][entity]
    rank = ahead + 1 + level / 2
    if picks:
        pick = picks[side][entity]
    elif ahead == 0:
        pick = None if level else entity
    elif len(labels) == 2:
        pick = 1 - entity
    else:
        return None, rank, NOT_RECORDED
    return (None, rank, TIED) if pick is None else (labels[pick], rank, "")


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
        Measure("proper.centred_accuracy", "Characters top-1, centred"),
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
    controls=("random", "surface-cues", "context-count", "names-only", "absent-name"),
    masked=True,
    by_work=True,
    own_data="novels",
    predictions=partial(predictions, "doppelganger"),
)


def _columns(brief: str) -> tuple[Measure, ...]:
    """Give the Doppelgänger test's columns, with only the headline in the table of all tasks."""
    first, *others = DOPPELGANGER.columns
    return first._replace(brief=brief), *(column._replace(brief="") for column in others)


QUALITY = replace(
    DOPPELGANGER,
    name="quality",
    title="Quality",
    about="The same match across two kinds of text: the first half of a novel against its "
    "Wikipedia page.",
    trials=partial(trials, "quality"),
    predictions=partial(predictions, "quality"),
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
    "be remembered. It scores 39 of the 40 test novels: in the other, no two characters are in "
    "both halves.",
    citation="the English ELTeC, edited by Lou Burnard",
    data=dict.fromkeys(("standard", "names-visible"), Data("eltec", "1")),
    splits=("train", "development", "test"),
    columns=_columns("ELTeC"),
    cluster_titles=lambda: {entry.info.work_id: entry.info.title for entry in eltec.read_catalog()},
    own_data=None,
)

"""Verbal metonymy: how close is "drink the whisky" to "finish the whisky"?"""

from collections.abc import Iterator, Sequence

import numpy as np

from aficionados.benchmark import metrics
from aficionados.benchmark.scorer import Scorer
from aficionados.benchmark.scoring import Figures, Statistic
from aficionados.benchmark.task import Data, Item, Measure, Outcome, Request, Task, Trial
from aficionados.core.context import Context
from aficionados.dataset.metonymy import dissertation
from aficionados.dataset.tables import read_table

THRESHOLD = 0.5  # the dissertation accepts a candidate above this cosine


class Judged(Item):
    """One metonymy candidate. Its score is null if the model could not represent it."""

    kind = "metonymy"
    outcomes = ("score",)

    target_id: str
    candidate: str
    valid: bool
    score: float | None

    @property
    def name(self) -> str:
        """The target and the candidate."""
        return f"{self.target_id} ({self.candidate})"


def trials(request: Request) -> Iterator[Trial]:
    """Yield the one trial that scores every candidate against its target."""
    folder = request.folder
    targets = {row["target_id"]: row["phrase"] for row in read_table(folder, "targets").to_pylist()}
    rows = read_table(folder, "candidates", columns=["target_id", "candidate", "valid"]).to_pylist()
    pairs = [(targets[row["target_id"]], row["candidate"]) for row in rows]
    shown = {text: Context(text, 0, len(text)) for text in sorted({t for p in pairs for t in p})}

    def judge(scorer: Scorer) -> Outcome:
        found = scorer.pairs([(shown[a], shown[b]) for a, b in pairs]).tolist()
        scores = [None if np.isnan(score) else score for score in found]
        return Outcome([Judged(**row, score=x) for row, x in zip(rows, scores, strict=True)])

    if rows:
        yield Trial([[[context] for context in shown.values()]], [rows, pairs], judge, phrases=True)


def compute_metrics(items: Sequence[Judged]) -> Figures:
    """Compute average precision and phi, with intervals that resample the targets."""
    valid = np.array([item.valid for item in items])
    scores = metrics.unscored_last(np.array([item.score for item in items], dtype=float))
    names, targets = np.unique([item.target_id for item in items], return_inverse=True)

    def phi_of(accepted: np.ndarray) -> Statistic:
        return Statistic(
            lambda w: metrics.phi(*metrics.confusion(valid, accepted, w[:, targets])),
            names.tolist(),
        )

    scored = np.array([item.score is not None for item in items])
    tp, fp, tn, fn = metrics.confusion(valid, scores > THRESHOLD, np.ones(len(items)))
    return {
        "average_precision": Statistic(
            lambda w: metrics.average_precision(valid, scores, w[:, targets]), names.tolist()
        ),
        "chance_average_precision": metrics.average_precision(
            valid, np.zeros(len(items)), np.ones((1, len(items)))
        )[0],
        "phi": phi_of(scores > THRESHOLD),
        "phi_cross_validated": phi_of(scored & metrics.cross_validated(valid, scores, targets)),
        "true_positives": tp,
        "false_positives": fp,
        "true_negatives": tn,
        "false_negatives": fn,
        "candidates": len(items),
        "unscored": (~scored).sum(),
    }


METONYMY = Task(
    name="metonymy",
    title="Metonymy",
    about="Is “finish the whisky” nearer to “drink the whisky” than to a wrong paraphrase? The "
    "judgements are few, so read the intervals.",
    citation="Morón Hernández, Paraphrasing verbal metonymy through computational methods",
    data=Data("metonymy", "1"),
    item=Judged,
    trials=trials,
    metrics=compute_metrics,
    columns=(
        Measure("average_precision", "Average precision", "Metonymy"),
        Measure("phi", "Phi at 0.5", chance=0.0),
        Measure("phi_cross_validated", "Cross-validated phi", chance=0.0),
    ),
    meaning="Average precision is 1 if every paraphrase that the judge accepted scores above every "
    "one that was rejected.",
    example=(
        ("Target", "finish the porridge"),
        ("Right paraphrase", "eat the porridge"),
        ("Wrong paraphrase", "spill the porridge"),
    ),
    cluster="target",
    cluster_titles=lambda: {
        row["target_id"]: f"{row['phrase']} ({row['target_id']})" for row in dissertation.targets()
    },
    own_data="metonymy",
)

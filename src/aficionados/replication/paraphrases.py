"""Repeats the dissertation's analyses of judged paraphrases, for each model that scored them."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix, precision_recall_curve

from aficionados.benchmark.tasks.metonymy import THRESHOLD, Judged, compute_metrics
from aficionados.dataset.metonymy import dissertation
from aficionados.replication.frames import groups
from aficionados.replication.runs import SavedRun
from aficionados.replication.statistics import Estimate, weighted

DISSERTATION = "the dissertation's scores"
MEASURES = ("average_precision", "phi", "phi_cross_validated")
CELLS = ("true positives", "true negatives", "false positives", "false negatives")

Scorers = dict[str, list[Judged]]


def scorers(runs: Sequence[SavedRun]) -> Scorers:
    """Collect each model's scored paraphrases, after the scores that the dissertation prints.

    A model appears once, since no protocol changes this task.
    """
    found: Scorers = {}
    for run in sorted(runs, key=lambda run: run.model not in ("cbow", "skipgram")):
        task = run.result.tasks.get("metonymy")
        if task and found.get(run.model) != task.items:
            found[run.label if run.model in found else run.model] = task.items
    if any(map(on_published_items, found.values())):
        return {DISSERTATION: _dissertation_scores(), **found}
    return found


def on_published_items(items: Sequence[Judged]) -> bool:
    """Tell whether items have exactly the dissertation's candidates and judgements."""
    return _gold(items) == _gold(_dissertation_scores())


def metonymy_scores(scored: Scorers) -> pd.DataFrame:
    """Estimate each scorer's average precision and phi, beside their chance levels."""
    rows = []
    for scorer, items in scored.items():
        found: Any = compute_metrics(items)
        for measure in MEASURES:
            score = weighted(found[measure].of, len(found[measure].clusters))._asdict()
            chance = found.get(f"chance_{measure}", 0.0)
            rows.append({"scorer": scorer, "measure": measure, **score, "chance": chance})
    return pd.DataFrame(rows)


def lead(items: Sequence[Judged], rival: Sequence[Judged] | None = None) -> Estimate:
    """Estimate the lead in average precision over a rival, or over chance, paired by target."""
    rival = rival or [item.model_copy(update={"score": 0.0}) for item in items]
    ours, theirs = (
        cast(Any, compute_metrics(each)["average_precision"]) for each in (items, rival)
    )
    return weighted(lambda weights: ours.of(weights) - theirs.of(weights), len(ours.clusters))


def rankings(scored: Scorers) -> pd.DataFrame:
    """List every target's candidates from best to worst, with the unscored last."""
    known = {target["target_id"]: target for target in dissertation.targets()}
    rows = []
    for scorer, items in scored.items():
        targets = known if on_published_items(items) else {}
        order = {name: n for n, name in enumerate(dict.fromkeys(i.target_id for i in items))}
        for item in sorted(items, key=lambda i: (order[i.target_id], -_score(i))):
            target = targets.get(item.target_id, {})
            rows.append(
                {
                    "scorer": scorer,
                    "verb": target.get("verb", item.target_id.rsplit("-", 1)[0]),
                    "phrase": target.get("phrase", ""),
                    **item.model_dump(),
                    "score": np.nan if item.score is None else item.score,
                    "accepted": _score(item) > THRESHOLD,
                }
            )
    return pd.DataFrame(rows)


def confusions(ranked: pd.DataFrame) -> pd.DataFrame:
    """Count the true and false positives and negatives in `rankings`, by scorer and verb."""
    rows = []
    for keys, items in groups(ranked, "scorer", "verb"):
        tn, fp, fn, tp = confusion_matrix(
            items["valid"], items["accepted"], labels=[False, True]
        ).ravel()
        rows.append({**keys, **dict(zip(CELLS, (tp, tn, fp, fn), strict=True))})
    return pd.DataFrame(rows)


def precision_recall(scored: Scorers) -> pd.DataFrame:
    """List the points of each scorer's precision-recall curve at which recall rises."""
    tables = []
    for scorer, items in scored.items():
        if any(valid := [item.valid for item in items]):
            precision, recall, _ = precision_recall_curve(valid, list(map(_score, items)))
            points = pd.DataFrame({"scorer": scorer, "recall": recall, "precision": precision})
            tables.append(points[::-1].query("recall > 0").drop_duplicates("recall"))
    return pd.concat(tables) if tables else pd.DataFrame()


def training_times(timings: pd.DataFrame) -> pd.DataFrame:
    """Divide CBOW's training time by skip-gram's.

    `value` is the median over the repeats, and `low` and `high` are the least and the most.
    """
    rows = []
    for keys, turns in groups(timings, "objective"):
        seconds = turns.pivot(index="repeat", columns="algorithm", values="seconds")
        ratios = seconds["cbow"] / seconds["skipgram"]
        spread = Estimate(ratios.median(), ratios.min(), ratios.max())
        rows.append({**keys, **seconds.median(), **spread._asdict()})
    return pd.DataFrame(rows)


def _dissertation_scores() -> list[Judged]:
    return [
        Judged(
            target_id=row["target_id"],
            candidate=row["candidate"],
            valid=row["valid"],
            score=row["published_score"],
        )
        for row in dissertation.candidates()
    ]


def _gold(items: Sequence[Judged]) -> list[tuple[str, str, bool]]:
    return sorted((item.target_id, item.candidate, item.valid) for item in items)


def _score(item: Judged) -> float:
    return -1e300 if item.score is None else item.score

"""Scores every layer of a Hugging Face model from one forward pass."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from aficionados.benchmark.running.loading import load_model, user_code
from aficionados.benchmark.running.planning import Scope, plan, task_folder
from aficionados.benchmark.running.scorers import Cosines
from aficionados.benchmark.scoring import summarise
from aficionados.benchmark.task import Item, Task, Trial
from aficionados.benchmark.tasks import get_task
from aficionados.core.context import Context
from aficionados.core.protocols import Protocol
from aficionados.core.records import CATEGORIES
from aficionados.dataset.novels import read_infos
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import progress

SPLIT = "development"

Setting = tuple[int, str]  # a layer and a pooling


@dataclass(frozen=True)
class LayerSweep:
    """The scores of each layer of a model.

    Attributes:
        table: A row for each pooling and layer, with the task's scores. `low` and `high` bound the
            95% interval of the score named by `key`.
        key: The score that decides which row is best.
        best: That row's `layer` and `pooling`, to pass as the model's options.
    """

    table: pd.DataFrame
    key: str
    best: dict[str, Any]


def sweep_layers(
    model: object,
    options: Mapping[str, Any] | None = None,
    *,
    data: str | Path | None = None,
    task: str = "doppelganger-eltec",
    poolings: Sequence[str] | str = (),
    protocol: str | Protocol = "standard",
    works: Sequence[int] | None = None,
    max_works: int | None = None,
    split: str = SPLIT,
    category: str | None = "proper",
) -> LayerSweep:
    """Score each layer of a Hugging Face model on a development split, to choose the best.

    Each score is the one that `evaluate` would give with that `layer` option.

    Args:
        model: `hf:NAME`, or anything else that `load_model` turns into a transformer.
        options: The model's options. A `layer` among them is the last one scored.
        data: A dataset, a folder of them, or `hf:OWNER`. The default is `./dataset`.
        task: A task that has a development split.
        poolings: The poolings to try in the same pass. The default is the model's own.
        protocol: A protocol, or its name.
        works: The ids of the works to use. The default is all of the split.
        max_works: Use only the first so many works.
        split: Must be `development`, so that no layer is chosen on a test.
        category: `proper` for characters, `common` for nouns, or None for both.

    Returns:
        The table of scores, and the options of its best row.

    Raises:
        AficionadosError: The model has no layers, or the data has no such items.
    """
    if split != SPLIT:
        raise AficionadosError(f"A layer is chosen on the {SPLIT} split, not on {split!r}.")
    if category not in (None, *CATEGORIES):
        raise unknown("category", category, CATEGORIES)
    protocol = Protocol.named(protocol) if isinstance(protocol, str) else protocol
    declared = get_task(task)
    trials = _trials(declared, Scope(data, protocol, split, works, category), max_works)
    loaded = load_model(model, options)
    transformer = getattr(loaded.function, "__self__", None)
    if not hasattr(transformer, "embed_layers"):
        raise AficionadosError(
            f"{loaded.info.name} has no layers to sweep. Give hf:NAME or a SentenceTransformer."
        )
    if loaded.info.whiten:
        raise AficionadosError("A sweep does not whiten. Sweep the model without it.")
    poolings = [poolings] if isinstance(poolings, str) else list(poolings)
    jobs = [list(some) for _, some in groupby(trials, key=lambda trial: trial.work_id)]
    items: dict[Setting, list[Item]] = defaultdict(list)
    total = sum(len(_contexts(job)) for job in jobs)
    with progress(None, loaded.info.name, total, "context") as bar:
        for job in jobs:
            for setting, judged in _judge(job, transformer, poolings, bar):
                items[setting] += judged
    return _summary(declared, items)


def _trials(task: Task, scope: Scope, max_works: int | None) -> list[Trial]:
    if reason := scope.excludes(task):
        raise AficionadosError(reason)
    if not task.by_work and (scope.works or max_works is not None):
        raise AficionadosError(f"Works cannot be chosen for the task {task.name}.")
    if max_works is not None and max_works < 1:
        raise AficionadosError(f"At least one work is needed, not {max_works}.")
    if max_works and (folder := task_folder(task.name, scope.protocol, scope.data)):
        infos = filter(scope.protocol.uses, read_infos(folder, scope.split))
        works = sorted(scope.works or (info.work_id for info in infos))
        scope = replace(scope, works=works[:max_works])
    plans = plan([task.name], scope)
    if not plans:
        raise AficionadosError(
            f"The data has no {scope.split} items for {task.name}. "
            f"`aficionados build {' '.join(task.datasets)}` makes them."
        )
    return plans[task.name].trials


def _contexts(trials: Sequence[Trial]) -> list[Context]:
    groups = (group for trial in trials for shown in trial.shown for group in shown)
    return list(dict.fromkeys(context for group in groups for context in group))


def _judge(
    trials: Sequence[Trial], model: Any, poolings: Sequence[str], bar: Any
) -> Iterator[tuple[Setting, Sequence[Item]]]:
    """Yield the items of one work's trials under each layer and pooling.

    Each batch is added to its groups' means and then dropped, so no context's vectors are kept.
    """
    contexts = _contexts(trials)
    groups = [group for trial in trials for shown in trial.shown for group in shown]
    place = {context: number for number, context in enumerate(contexts)}
    weights, *at = zip(
        *((1 / len(group), place[c], n) for n, group in enumerate(groups) for c in group),
        strict=True,
    )
    shares = sparse.csr_array((weights, tuple(at)), shape=(len(contexts), len(groups)))
    means: dict[Setting, np.ndarray] = {}
    with user_code("The model"):
        for places, vectors in model.embed_layers(contexts, poolings):
            batch_shares = shares[places]
            touched = np.unique(batch_shares.indices)
            batch_shares = batch_shares[:, touched].T
            for setting, rows in vectors.items():
                if setting not in means:
                    means[setting] = np.zeros((len(groups), rows.shape[1]))
                means[setting][touched] += batch_shares @ rows
            bar.update(len(places))
    ends = np.cumsum([len(shown) for trial in trials for shown in trial.shown])
    for setting, matrix in means.items():
        if not np.isfinite(matrix).all():
            raise AficionadosError(
                f"Layer {setting[0]} gave NaN or infinite values. Try the option dtype=float32."
            )
        rest = iter(np.split(matrix, ends))
        for trial in trials:
            yield (
                setting,
                trial.judge(Cosines(trial.shown, [next(rest) for _ in trial.shown])).items,
            )


def _summary(task: Task, items: Mapping[Setting, Sequence[Item]]) -> LayerSweep:
    rows = []
    for (layer, pooling), judged in items.items():
        figures = task.metrics(judged)
        columns = [column for column in task.columns if column.key in figures]
        scores, intervals = summarise({column.key: figures[column.key] for column in columns}, 0)
        low, high = intervals.get(columns[0].key, (np.nan, np.nan))
        rows.append({"layer": layer, "pooling": pooling, **scores, "low": low, "high": high})
    table = pd.DataFrame(rows).sort_values(["pooling", "layer"], ignore_index=True)
    key = columns[0].key
    best = table.loc[table[key].idxmin() if columns[0].ascending else table[key].idxmax()]
    return LayerSweep(table, key, {"layer": int(best["layer"]), "pooling": best["pooling"]})

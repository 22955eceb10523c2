"""The stages that train and score the fast baselines."""

from dataclasses import replace

from aficionados.baselines.background import store
from aficionados.baselines.background.training import trained
from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.running.loading import load_model
from aficionados.stages import (
    PAPERS_TASKS,
    RESULTS,
    SCORES,
    VECTORS,
    nested,
    with_vectors,
    write_metrics,
)
from aficionados.stages.params import Params, Scored, Trained


def train(params: Params, name: Trained) -> None:
    """Train one set of background vectors."""
    store.save(trained(params.training(name)), VECTORS / name)


def score(params: Params, name: Scored, protocol: str) -> None:
    """Score one fast baseline on the papers' tasks, under one protocol."""
    model = load_model(name, with_vectors(name, params.models[name]))
    model = replace(model, tasks=tuple(task for task in model.tasks if task in PAPERS_TASKS))
    result = evaluate(model, protocol=protocol, seed=params.seed)
    result.save(RESULTS / f"{name}.{protocol}.json")
    write_metrics(SCORES / f"{name}.{protocol}.json", nested(result.scores))

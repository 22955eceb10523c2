"""The stages that make and extend a row, and write the page."""

import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.results.merge import merge
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.tasks import get_task
from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.folder import BOARD, row_path
from aficionados.leaderboard.marks import set_mark
from aficionados.leaderboard.submit import submit_result
from aficionados.plumbing.errors import AficionadosError
from aficionados.stages import BASELINES, PAPERS_TASKS, RESULTS, SLOW_RESULTS, nested, write_metrics
from aficionados.stages.params import Params

ANALYSED = ("bert-base",)  # too slow for the main pipeline, which reads their matrices from git


def add_row(_params: Params, name: str, protocol: str) -> None:
    """Score a reference model on the papers' tasks. Its row keeps any others while it can."""
    model = load_model(BASELINES / f"{name}.yaml")
    model = replace(model, tasks=tuple(task for task in model.tasks if task in PAPERS_TASKS))
    row = result = evaluate(model, protocol=protocol)
    if name in ANALYSED:
        result.save(SLOW_RESULTS / f"{name}.{protocol}.json")
    with suppress(AficionadosError):  # there is no row yet, or it is of another model
        if (earlier := Result.load(row_path(result))).tasks.keys() - result.tasks.keys():
            row = merge([earlier, result])
    _submit(row, result, f"{name}.{protocol}")


def add_task(_params: Params, name: str, task: str) -> None:
    """Score one task, without its nouns, and join it to the model's row."""
    category = "proper" if get_task(task).by_work else None
    result = evaluate(BASELINES / f"{name}.yaml", tasks=task, category=category)
    row = merge([row_path(result), result]) if row_path(result).exists() else result
    _submit(row, result, f"{name}.{task}")


def add_trained(_params: Params, name: str) -> None:
    """Score all the model's tasks, without nouns, in place of the row of any earlier weights."""
    result = evaluate(BASELINES / f"{name}.yaml", category="proper")
    _submit(result, result, f"{name}.standard")


def _submit(row: Result, run: Result, stem: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        row.save(saved := Path(scratch) / "row.json", matrices=False)
        set_mark(submit_result(saved, replace=True), BOARD)
    headlines = {key: run.scores[key] for key in run.intervals}
    write_metrics(BASELINES / "scores" / f"{stem}.json", nested(headlines))


def write_page(_params: Params) -> None:
    """Write the leaderboard's page, from the rows and this pipeline's results."""
    build_leaderboard(BOARD / "index.html", [RESULTS])

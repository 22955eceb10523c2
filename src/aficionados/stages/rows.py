"""The stage of baselines/dvc.yaml, which makes a reference model's rows on the leaderboard."""

import shlex
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.results.identity import differences
from aficionados.benchmark.results.merge import merge
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.tasks import get_task
from aficionados.dataset.build import build_datasets
from aficionados.dataset.tables import MANIFEST
from aficionados.leaderboard.folder import BOARD, RESULTS, slug
from aficionados.leaderboard.marks import set_mark
from aficionados.leaderboard.submit import submit_result
from aficionados.plumbing.progress import notice
from aficionados.stages import BASELINES, DATASETS, PAPERS_TASKS, SLOW_RESULTS
from aficionados.stages.params import Params


def complete(_params: Params, name: str, *arguments: str) -> None:
    """Score whatever a model's rows lack, and save and mark each row after every task.

    A row that another model made, as after an edit of the submission file, is scored anew.

    Args:
        name: The name of a submission file in `baselines/`, without its suffix.
        *arguments: The model's entry in baselines/dvc.yaml, which explains them.
    """
    entry = _parse(arguments)
    if not entry.tasks and not entry.sampled:
        return
    if entry.train and not Path(entry.train[entry.train.index("--output") + 1]).exists():
        list(build_datasets(DATASETS, ["eltec"]))
        subprocess.run([sys.executable, "-m", "aficionados", "train", *entry.train], check=True)
    model = load_model(BASELINES / f"{name}.yaml")
    _complete_row(model, "standard", entry.tasks, entry)
    for protocol in entry.protocols:
        _complete_row(model, protocol, [t for t in entry.tasks if t in PAPERS_TASKS], entry)
    _complete_row(model, "standard", entry.sampled, entry, entry.sample)


def _parse(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser(prog="rows.complete")
    parser.add_argument("--tasks", type=str.split, default=[])
    parser.add_argument("--protocols", type=str.split, default=[])
    parser.add_argument("--nouns", action="store_true")
    parser.add_argument("--matrices", action="store_true")
    parser.add_argument("--sampled", type=str.split, default=[])
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--train", type=shlex.split)
    return parser.parse_args(arguments)


def _complete_row(
    model: Model, protocol: str, tasks: list[str], entry: Namespace, sample: int | None = None
) -> None:
    if not tasks:
        return
    stem = f"{slug(model.info.name)}.{'sample' if sample else protocol}"
    path = BOARD / RESULTS / f"{stem}.json"
    row = Result.load(path) if path.exists() else None
    if row and (difference := next(differences(row.model, model.info), None)):
        notice(f"{path} is scored anew, since the model's {difference[0]} has changed.")
        row = None
    missing = [task for task in tasks if not row or task not in row.tasks]
    # The papers' tasks make one run, since they share contexts and the analyses read them together.
    papers = [task for task in missing if task in PAPERS_TASKS]
    runs = [papers, *([task] for task in missing if task not in papers)]
    for run in filter(None, [missing] if sample else runs):  # answers come in one file
        _build_missing_data(run, protocol)
        has_nouns = entry.nouns and run is papers
        category = None if has_nouns or not any(get_task(t).by_work for t in run) else "proper"
        result = evaluate(model, tasks=run, protocol=protocol, category=category, sample=sample)
        if entry.matrices and run is papers:
            result.save(SLOW_RESULTS / path.name)
        row = merge([row, result]) if row else result
        with tempfile.TemporaryDirectory() as scratch:
            row.save(saved := Path(scratch) / path.name, matrices=False)
            set_mark(submit_result(saved, replace=True), BOARD)


def _build_missing_data(tasks: list[str], protocol: str) -> None:
    names = {data.name for task in tasks if (data := get_task(task).data_under(protocol))}
    if "metonymy" in names:  # whose covert events quote the novels
        names.add("novel_aficionados")
    if missing := [name for name in names if not (DATASETS / name / MANIFEST).is_file()]:
        list(build_datasets(DATASETS, missing))

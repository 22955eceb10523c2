"""The stages that add a row, and write the page."""

import tempfile
from pathlib import Path

from aficionados.benchmark.evaluate import evaluate
from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.marks import set_mark
from aficionados.leaderboard.submit import submit_result
from aficionados.stages import BASELINES, RESULTS, SLOW_RESULTS, nested, write_metrics
from aficionados.stages.params import Params

ANALYSED = ("bert-base",)  # too slow for the main pipeline, which reads their matrices from git


def add_row(_params: Params, name: str, protocol: str) -> None:
    """Score a reference model, and put it on the leaderboard."""
    result = evaluate(BASELINES / f"{name}.yaml", protocol=protocol)
    row = f"{name}.{protocol}"
    with tempfile.TemporaryDirectory() as scratch:
        saved = (SLOW_RESULTS if name in ANALYSED else Path(scratch)) / f"{row}.json"
        result.save(saved)
        set_mark(submit_result(saved, replace=True), BOARD)
    headlines = {key: result.scores[key] for key in result.intervals}
    write_metrics(BASELINES / "scores" / f"{row}.json", nested(headlines))


def write_page(_params: Params) -> None:
    build_leaderboard(BOARD / "index.html", [RESULTS])

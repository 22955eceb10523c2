import tempfile
from pathlib import Path

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.result import Result
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.marks import set_mark
from aficionados.leaderboard.submit import submit_result
from aficionados.stages import BASELINES, SLOW_RESULTS, nested, write_metrics
from aficionados.stages.params import Params

ANALYSED = ("bert-base",)  # too slow for the main pipeline, which reads their matrices from git


def run(_params: Params, name: str, protocol: str) -> None:
    """Score a reference model, and put it on the leaderboard."""
    add(name, evaluate(BASELINES / f"{name}.yaml", protocol=protocol))


def add(name: str, result: Result) -> None:
    row = f"{name}.{result.protocol.name}"
    with tempfile.TemporaryDirectory() as scratch:
        saved = (SLOW_RESULTS if name in ANALYSED else Path(scratch)) / f"{row}.json"
        result.save(saved)
        set_mark(submit_result(saved, replace=True), BOARD)
    headlines = {key: result.scores[key] for key in result.intervals}
    write_metrics(BASELINES / "scores" / f"{row}.json", nested(headlines))

"""The command `demo`, which `make` ends with: a first run that needs no model to be downloaded."""

from collections.abc import Sequence
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

from aficionados.plumbing.progress import notice

if TYPE_CHECKING:
    from aficionados.benchmark.results.result import Result
    from aficionados.leaderboard.entries import Entry

RESULTS = Path("build/first-run")
# Each task's dataset, and models that need no training. The line-up is drawn from the five-novel
# sample, since its own novels take longer to build than all the rest of the first run.
_RUNS = {
    "metonymy": ("metonymy", ("event-cues", "lapata-lascarides")),
    "lineup": ("sample", ("count", "surface-cues")),
}
_NEXT = """
The page, with these scores and the leaderboard:
  {page}

Next, build the full line-up and score a model on it:
  source .venv/bin/activate
  aficionados build lineup && aficionados evaluate count --task lineup"""


def demo() -> None:
    """Score quick baselines on metonymy and on a small line-up, and write the page."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    from aficionados.dataset.build import build_datasets
    from aficionados.leaderboard.build import build_leaderboard
    from aficionados.leaderboard.folder import BOARD

    # Reading the leaderboard's rows takes as long as all the rest, so it runs alongside.
    with ProcessPoolExecutor(1, get_context("spawn")) as other_process:
        rows = other_process.submit(_read_rows_quietly, BOARD)
        notice("Building the sample.")
        built = build_datasets(Path("dataset"), [dataset for dataset, _ in _RUNS.values()])
        folders = {folder.name: folder for folder in built}
        lines, saved = [], []
        for task, (dataset, models) in _RUNS.items():
            results = _score(models, task, folders[dataset])
            for model, result in zip(models, results, strict=True):
                saved.append(RESULTS / f"{model}.json")
                result.save(saved[-1])
            lines += ["", *_report(task, results)]
    page = BOARD / "index.html"
    build_leaderboard(page, saved, rows=rows.result())
    print(*lines, _NEXT.format(page=page.resolve().as_uri()), sep="\n")


def _read_rows_quietly(board: Path) -> "list[Entry]":
    from aficionados.leaderboard.entries import read_rows

    with redirect_stderr(StringIO()):  # its progress would be mixed with the scoring's
        return read_rows(board)


def _score(models: Sequence[str], task: str, data: Path) -> "list[Result]":
    """Score the models in turn. Only the first run tries, and reports, a novel with no line-up."""
    from aficionados import evaluate
    from aficionados.benchmark.tasks import get_task

    notice(f"Scoring {' and '.join(models)}.")
    first = evaluate(models[0], data=data, tasks=task)
    works = sorted({i.work_id for i in first.tasks[task].items}) if get_task(task).by_work else None
    return [first, *(evaluate(model, data=data, tasks=task, works=works) for model in models[1:])]


def _report(name: str, results: "list[Result]") -> list[str]:
    """Format one task's main scores, under a title that says what they cover."""
    from aficionados.benchmark.task import chance
    from aficionados.benchmark.tasks import get_task

    task = get_task(name)
    measure = task.columns[0]
    title = f"{task.title}: {measure.title.lower()}"
    if covers := results[0].coverage(name):
        title += f" on {covers}, so not comparable with the leaderboard"
    lines = [title]
    for result in results:
        model = f"{result.model.name} (control)" if result.model.control else result.model.name
        low, high = map(measure.show, result.intervals[task.headline])
        score = measure.show(result.scores[task.headline])
        lines.append(f"  {model:24}{score}  (95% interval {low} to {high})")
    by_chance = chance(measure, task.headline, results[0].scores)
    return [*lines, f"  {'chance':24}{measure.show(by_chance)}"]

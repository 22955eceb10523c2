"""Time the page's build from many results, and its sorting in Chromium.

    python benchmark/speed/leaderboard.py

The results are invented outcomes for the real frozen items, so they are of full size and pass
validation. The build is compared with parsing the same files, and sorting with a page of ten rows.
"""

import datetime
import json
import os
import resource
import runpy
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import typer

from aficionados import AficionadosError, ModelInfo, Protocol, Result
from aficionados.benchmark.results.environment import environment, hardware
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.tasks.scores import score
from aficionados.cli import run
from aficionados.leaderboard.build import build_leaderboard
from aficionados.plumbing.progress import progress

TASKS = ("doppelganger", "quality", "metonymy", "covert-event")
# Reading a height makes the browser lay the page out, which is most of the cost.
_SORTING = """[...document.querySelectorAll("#board thead button")].map((button) => {
  const start = performance.now();
  button.click();
  document.body.offsetHeight;
  return performance.now() - start;
})"""
_SHOW_ALL = 'if (!$("more").hidden) $("more").click(); document.body.offsetHeight'
chromium = runpy.run_path(str(Path(__file__).parents[2] / "tests" / "chromium.py"))


def invent(number: int) -> Result:
    random = np.random.default_rng(number)
    skill = random.uniform(0.1, 0.8)

    def outcome(gold: dict[str, Any]) -> dict[str, Any]:
        if "valid" in gold:
            return {"score": float(np.tanh(random.normal(skill * gold["valid"], 0.6)))}
        if "candidates" in gold:
            return {"better": min(int(random.geometric(skill)), gold["candidates"]) - 1, "tied": 0}
        count = len(gold["labels"])
        better = random.geometric(skill, (2, count)).clip(max=count) - 1
        raw = {"better": better.tolist(), "tied": (0 * better).tolist()}
        return raw | {f"centred_{name}": ranks for name, ranks in raw.items()}

    tasks = {
        task: get_task(task).result(
            **frozen.model_dump(include={"dataset", "version", "fingerprint"}),
            items=[gold | outcome(gold) for gold in frozen.items.values()],
        )
        for task in TASKS
        if (frozen := frozen_items(task, "standard"))
    }
    scores, intervals = score(tasks, 0)
    return Result(
        date=datetime.date.today(),
        model=ModelInfo(name=f"invented-{number}", parameters=int(10 ** random.uniform(6, 11))),
        protocol=Protocol(),
        seed=0,
        command="aficionados evaluate MODEL",
        environment=environment(),
        scores=scores,
        intervals=intervals,
        tasks=tasks,
    )


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall time, and the CPU time of this process and its workers."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def browser_times(page: Path) -> list[float]:
    """Milliseconds to open the page, to sort it, and to sort it with every row shown."""
    with chromium["open_tab"](page.parent / "profile") as tab:
        tab.open(f"{page.as_uri()}#doppelganger")
        opened = tab.run("document.body.offsetHeight; performance.now()")
        usual = median(tab.run(_SORTING))
        tab.run(_SHOW_ALL)
        return [opened, usual, median(tab.run(_SORTING))]


def main(results: int = 1000) -> None:
    if not chromium["PROGRAM"]:
        raise AficionadosError("This needs `chromium` on the PATH.")
    with tempfile.TemporaryDirectory() as scratch:
        many, few = Path(scratch, "many"), Path(scratch, "few")
        for number in progress(range(results), "Inventing results", unit="result"):
            result = invent(number)
            for board in (many, few) if number < 10 else (many,):
                result.save(board / "results" / f"{number}.json")
        files = list(many.glob("results/*.json"))
        _, parsing = timed(lambda: [len(json.loads(file.read_bytes())) for file in files])
        wall, cpu = timed(lambda: build_leaderboard(many / "index.html", board=many))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        build_leaderboard(few / "index.html", board=few)
        read = sum(file.stat().st_size for file in files) / 1e6
        written = (many / "index.html").stat().st_size / 1e6
        print(hardware())
        print(f"{results:,} results, {read:.0f} MB, make a page of {written:.1f} MB.")
        print(f"Build: {wall:.1f} s, {cpu:.1f} CPU-s, {cpu / parsing:.1f} times a bare JSON parse.")
        print(f"Peak memory of the main process: {peak:.0f} MB.")
        times = (browser_times(board / "index.html") for board in (many, few))
        for step, large, small in zip(("Open", "Sort", "Sort, all shown"), *times, strict=True):
            print(f"{step}: {large:.0f} ms, {large / small:.1f} times a page of ten rows.")


if __name__ == "__main__":
    run(lambda: typer.run(main))

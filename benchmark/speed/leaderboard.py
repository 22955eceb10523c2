"""Time the page's build from many results, and its sorting in Chromium.

    python benchmark/speed/leaderboard.py

The results are invented outcomes for the real frozen items, so they are of full size and pass
validation. The build is compared with parsing the same files, and sorting with a page of ten rows.
"""

import json
import os
import resource
import runpy
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
import typer

from aficionados import AficionadosError, Result
from aficionados.benchmark.results.environment import hardware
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
_SHOW_ALL = 'if (!$("show-all").hidden) $("show-all").click(); document.body.offsetHeight'
chromium, invented_rows = (
    runpy.run_path(str(Path(__file__).parents[2] / "tests" / name))
    for name in ("chromium.py", "invented_rows.py")
)


def invent(number: int) -> Result:
    """Make the result of one invented model, with a random skill and size."""
    random = np.random.default_rng(number)
    skills = dict.fromkeys(TASKS, random.uniform(0.1, 0.8))
    size = int(10 ** random.uniform(6, 11))
    return invented_rows["invent"](f"invented-{number}", skills, parameters=size)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Return the wall time, and the CPU time of this process and its workers."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def browser_times(page: Path) -> list[float]:
    """Return the milliseconds to open the page, to sort it, and to sort it with every row shown."""
    with chromium["open_tab"](page.parent / "profile") as tab:
        tab.open(f"{page.as_uri()}#doppelganger")
        opened = tab.run("document.body.offsetHeight; performance.now()")
        usual = median(tab.run(_SORTING))
        tab.run(_SHOW_ALL)
        return [opened, usual, median(tab.run(_SORTING))]


def main(results: int = 1000) -> None:
    """Build a page of so many results, and print the times."""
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

"""Time `make` in a fresh clone of an earlier commit, and then of this one.

    python benchmark/speed/first_run.py 0ae1e5c

Each starts with empty caches and no mirror. Leave the machine idle meanwhile.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from aficionados.benchmark.results.environment import hardware

ROOT = Path(__file__).parents[2]


def first_run(commit: str) -> tuple[float, float]:
    """Seconds on the clock, and on the processor."""
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("AFICIONADOS", "OMP_"))}
        empty = {name: f"{scratch}/{name}" for name in ("AFICIONADOS_CACHE", "XDG_CACHE_HOME")}
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        done = subprocess.run(
            ["make"],
            cwd=clone,
            env=kept | empty | {"PIP_NO_CACHE_DIR": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
    print(done.stdout, file=sys.stderr)
    done.check_returncode()
    print(f"{commit}: {wall:.0f} s, {cpu:.0f} CPU seconds", flush=True)
    return wall, cpu


if __name__ == "__main__":
    print(hardware())
    earlier, now = first_run(sys.argv[1]), first_run("HEAD")
    print(f"Ratios: {now[0] / earlier[0]:.2f} on the clock, {now[1] / earlier[1]:.2f} in CPU time")

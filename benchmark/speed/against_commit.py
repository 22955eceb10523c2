"""Time `hf:` models as they are against an earlier commit, on the sample of `embedding.py`.

    python benchmark/speed/against_commit.py COMMIT dataset/novel_aficionados

The two take turns, each in a fresh process. Times are CPU seconds, the least of several rounds.
"""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import numpy as np
import torch
import typer
from embedding import Embed, Timing, ours, sample, timed

import aficionados
from aficionados.benchmark.results.environment import hardware
from aficionados.plumbing.files import write_text

ROOT = Path(__file__).parents[2]
REPORT = Path(__file__).with_suffix(".json")


def from_source(name: str, dtype: str, source: Path) -> Embed:
    if not Path(aficionados.__file__).is_relative_to(source):
        raise RuntimeError(f"{aficionados.__file__} was imported in place of {source}.")
    return ours(name, dtype)


def main(
    commit: str,
    data: Annotated[Path, typer.Argument(help="A built novel dataset.")],
    model: str = "google-bert/bert-base-uncased",
    dtype: str = "auto",
    contexts: int = 120,
    rounds: int = 2,
    output: Path = REPORT,
) -> None:
    chosen = sample(data, contexts, 0, lambda _: True)[0][:contexts]
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    timings: dict[str, list[Timing]] = {"earlier": [], "now": []}
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(scratch)
        for label, root in [("earlier", Path(scratch)), ("now", ROOT.resolve())] * rounds:
            with patch.object(sys, "path", [str(root / "src"), *sys.path]):  # a child inherits it
                timings[label].append(timed(chosen, from_source, model, dtype, root / "src"))
    seconds = {label: [each.cpu_seconds for each in some] for label, some in timings.items()}
    earlier, now = (some[0].vectors for some in timings.values())
    report = {
        "format": 1,
        "commit": commit,
        "model": model,
        "dtype": dtype,
        "hardware": hardware(),
        "threads": torch.get_num_threads(),
        "contexts": len(chosen),
        "cpu_seconds": seconds,
        "times_earlier": min(seconds["now"]) / min(seconds["earlier"]),
        "peak_gb": {label: max(each.peak_gb for each in some) for label, some in timings.items()},
        "largest_difference": float(np.abs(now - earlier).max()),
    }
    write_text(output, json.dumps(report, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)

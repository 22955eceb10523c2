"""Compare a whole cold `aficionados evaluate` with the rate of a bare matrix product.

    python benchmark/speed/embedding_whole_run.py dataset/novel_aficionados --work 35 --work 244

The command runs in float32 on one thread, with an empty cache. Its CPU time includes starting
Python, importing the libraries, loading the model and scoring. It is credited only with the matrix
products that its contexts need. A second run, with a few contexts, shows the cost of starting.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import transformers
import typer
from embedding import needed_gflop, product_gflops

import aficionados
from aficionados.benchmark.results.environment import hardware
from aficionados.core.protocols import Protocol

CONTEXTS = 20  # of each entity in each part, as in the standard protocol


def cpu_seconds(arguments: list[str]) -> float:
    """Run the command with an empty cache, and give the CPU time that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"AFICIONADOS_CACHE": cache, "OMP_NUM_THREADS": "1"}
        command = [sys.executable, "-m", "aficionados", "evaluate", *arguments]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(
    data: Annotated[Path, typer.Argument(help="A built novel dataset.")],
    work: Annotated[list[int], typer.Option(help="A work's id. Repeat it for each work.")],
    model: str = "google-bert/bert-base-uncased",
) -> None:
    """Print the run's share of a bare product's rate, with its start and without it."""
    config = transformers.AutoConfig.from_pretrained(model)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)

    def measure(works: list[int], contexts: int) -> tuple[int, float, float]:
        shown: set[aficionados.Context] = set()

        def embed(given: list[aficionados.Context]) -> np.ndarray:
            shown.update(given)
            return np.ones((len(given), 1))

        protocol = Protocol.named("standard", contexts)
        aficionados.evaluate(embed, data=data, works=works, protocol=protocol)
        texts = [each.text.replace(aficionados.MASK, tokenizer.mask_token) for each in shown]
        lengths = list(map(len, tokenizer(texts, truncation=True).input_ids))
        flags = [f"--data={data}", f"--contexts={contexts}", *(f"--work={n}" for n in works)]
        seconds = cpu_seconds([f"hf:{model}", "--option=device=cpu", *flags])
        return len(shown), needed_gflop(config, lengths), seconds

    torch.set_num_threads(1)
    _, few_gflop, few_seconds = measure(work[:1], 1)
    count, gflop, seconds = measure(work, CONTEXTS)
    product = product_gflops(config, "float32", time.process_time)
    steady = (gflop - few_gflop) / (seconds - few_seconds)
    print(f"{model} on {count:,} contexts; {hardware()}. A bare product: {product:.0f} GFLOP/s.")
    print(f"The whole run takes {seconds:.1f} s, at {gflop / seconds / product:.0%} of that rate.")
    print(f"Starting takes {seconds - gflop / steady:.1f} s.")
    print(f"The rest runs at {steady / product:.0%} of that rate.")


if __name__ == "__main__":
    typer.run(main)

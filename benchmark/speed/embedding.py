"""Time `hf:` models against a plain loop, minicons and a bare matrix product.

    python benchmark/speed/embedding.py dataset/novel_aficionados

All embed the same contexts, each in a fresh process, so that peak memory is its own. Times
include tokenising and leave out loading. Needs minicons, and a BERT or RoBERTa model.
"""

import json
import random
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
import transformers
import typer

from aficionados import MASK, AficionadosError, Context
from aficionados.benchmark.metrics import count_ahead, expected_reciprocal_rank
from aficionados.benchmark.results.environment import hardware
from aficionados.benchmark.vectors import average, cosines
from aficionados.dataset.tables import read_table
from aficionados.models.transformer import Transformer
from aficionados.plumbing.files import write_text
from aficionados.plumbing.progress import notice

REPORT = Path(__file__).with_suffix(".json")
ENTITIES_PER_TEST = 8
MINICONS_BATCH_SIZES = (8, 16, 32, 64)
PRODUCT_ROWS = (512, 2048)
WARM_UP = 4

Embed = Callable[[Sequence[Context]], np.ndarray]
# For each half of a work, each entity's rows among the contexts.
Test = list[list[list[int]]]


@dataclass(frozen=True)
class Timing:
    """One method's vectors, with the time and memory that they took."""

    vectors: np.ndarray
    seconds: float
    cpu_seconds: float
    peak_gb: float


def sample(
    folder: Path, size: int, seed: int, fits: Callable[[str], bool]
) -> tuple[list[Context], list[Test]]:
    """Doppelgänger tests of a few entities each, with all their contexts, until `size` is met."""
    groups: Any = defaultdict(lambda: defaultdict(lambda: ([], [])))
    for row in read_table(folder, "contexts").to_pylist():
        if "doppelganger" in row["tasks"]:
            halves = groups[row["work_id"], row["category"]][row["label"]]
            context = Context(row["text"], row["start"], row["end"], masked=True)
            halves[row["part"] == "second_half"].append(context)
    rng = random.Random(seed)
    rows: dict[Context, int] = {}
    tests: list[Test] = []
    for key in rng.sample(sorted(groups), len(groups)):
        entities = list(groups[key].values())
        entities = rng.sample(entities, min(len(entities), ENTITIES_PER_TEST))
        # The loop and minicons cannot take a context that is longer than the model's limit.
        entities = [e for e in entities if all(fits(c.text) for half in e for c in half)]
        if len(entities) > 1:
            tests.append(
                [
                    [[rows.setdefault(c, len(rows)) for c in group] for group in half]
                    for half in zip(*entities, strict=True)
                ]
            )
        if len(rows) >= size:
            break
    if not tests:
        raise AficionadosError(f"{folder} has no Doppelgänger test.")
    return list(rows), tests


def ours(name: str, dtype: str) -> Embed:
    """Load this package's embedder."""
    return Transformer(name, dtype=dtype, device="cpu").embed


def loop(name: str, dtype: str) -> Embed:
    """Load a plain loop that embeds one context at a time."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModel.from_pretrained(name, dtype=dtype)

    def one(context: Context) -> torch.Tensor:
        encoded = tokenizer(context.text.replace(MASK, tokenizer.mask_token), return_tensors="pt")
        states = model(**encoded).last_hidden_state
        return states[encoded.input_ids == tokenizer.mask_token_id][0]

    return lambda contexts: torch.stack([one(context) for context in contexts]).numpy()


def minicons(name: str, dtype: str, batch_size: int) -> Embed:
    """Load minicons, with batches sorted by length."""
    from minicons.cwe import CWE

    model = CWE(name, dtype=dtype)
    mask = model.tokenizer.mask_token

    def embed(contexts: Sequence[Context]) -> np.ndarray:
        texts = [context.text.replace(MASK, mask) for context in contexts]
        order = np.argsort([len(ids) for ids in model.tokenizer(texts).input_ids])
        pairs = [(texts[index], mask) for index in order]
        vectors = [
            model.extract_representation(pairs[start : start + batch_size], multi_strategy="first")
            for start in range(0, len(pairs), batch_size)
        ]
        return torch.cat(vectors).float().numpy()[np.argsort(order)]

    return embed


def _time_here(make: Callable[..., Embed], arguments: tuple, contexts: list[Context]) -> Timing:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    embed = make(*arguments)
    with torch.inference_mode():
        embed(contexts[:WARM_UP])
        wall, cpu = time.perf_counter(), time.process_time()
        vectors = embed(contexts)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return Timing(vectors, wall, cpu, peak / 1e9)


def timed(contexts: list[Context], make: Callable[..., Embed], *arguments: object) -> Timing:
    """Time one method in a fresh process."""
    notice(f"Timing {make.__name__}: {', '.join(map(str, arguments))}")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_time_here, make, arguments, contexts).result()


def product_gflops(
    config: Any, dtype: str, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The best rate, sustained for a second, of a bare product in one of the model's shapes."""
    narrow, wide = config.hidden_size, config.intermediate_size
    rates = []
    for rows in PRODUCT_ROWS:
        for inner, columns in ((narrow, wide), (wide, narrow)):
            x, w = (torch.randn(n, inner, dtype=getattr(torch, dtype)) for n in (rows, columns))
            output = x @ w.T
            start, count = clock(), 0
            while (seconds := clock() - start) < 1:
                torch.mm(x, w.T, out=output)
                count += 1
            rates.append(2 * rows * inner * columns * count / seconds / 1e9)
    return max(rates)


def needed_gflop(config: Any, lengths: list[int]) -> float:
    """The products that ours really does: the last layer's skipped work earns no credit."""
    width, tokens = config.hidden_size, np.array(lengths, dtype=float)
    per_key = 2 * width**2
    per_query = 2 * width**2 + 2 * width * config.intermediate_size + 2 * width * tokens
    queries = (config.num_hidden_layers - 1) * tokens + 1
    return 2 * (config.num_hidden_layers * tokens * per_key + queries * per_query).sum() / 1e9


def mrr(vectors: np.ndarray, tests: list[Test]) -> float:
    """Compute the tests' mean MRR from the vectors."""
    means = []
    for halves in tests:
        across = cosines(*(average(vectors, half) for half in halves))
        ahead = [count_ahead(scores, np.arange(len(across))) for scores in (across, across.T)]
        means.append(np.mean([expected_reciprocal_rank(*counts) for counts in ahead]))
    return float(np.mean(means))


def describe(timing: Timing, reference: Timing, tests: list[Test]) -> dict[str, float]:
    """Compare a method's speed and vectors with the plain loop's."""
    pair = (torch.tensor(t.vectors, dtype=torch.float64) for t in (timing, reference))
    agreement = torch.cosine_similarity(*pair)
    return {
        "seconds": timing.seconds,
        "cpu_seconds": timing.cpu_seconds,
        "contexts_per_second": len(timing.vectors) / timing.seconds,
        "times_loop": reference.seconds / timing.seconds,
        "peak_gb": timing.peak_gb,
        "mean_cosine": agreement.mean().item(),
        "least_cosine": agreement.min().item(),
        "mrr_difference": mrr(timing.vectors, tests) - mrr(reference.vectors, tests),
    }


def measure(data: Path, name: str, dtype: str, size: int, seed: int) -> dict[str, Any]:
    """Time every method, and gather the report."""
    if find_spec("minicons") is None:
        raise AficionadosError("This benchmark needs minicons: pip install minicons")
    config = transformers.AutoConfig.from_pretrained(name)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)

    def length(text: str) -> int:
        return len(tokenizer(text.replace(MASK, tokenizer.mask_token), verbose=False).input_ids)

    limit = min(tokenizer.model_max_length, config.max_position_embeddings)
    contexts, tests = sample(data, size, seed, lambda text: length(text) <= limit)
    lengths = [length(context.text) for context in contexts]
    reference = timed(contexts, loop, name, "float32")
    tried = {n: timed(contexts, minicons, name, dtype, n) for n in MINICONS_BATCH_SIZES}
    best = min(tried, key=lambda n: tried[n].seconds)
    own = {d: timed(contexts, ours, name, d) for d in dict.fromkeys(["float32", dtype])}
    product, rate = (
        product_gflops(config, dtype),
        needed_gflop(config, lengths) / own[dtype].seconds,
    )
    timings = {
        "One at a time, float32": reference,
        f"minicons, {dtype}, sorted batches of {best}": tried[best],
        **{f"Aficionados, {d}": timing for d, timing in own.items()},
    }
    return {
        "format": 1,
        "model": name,
        "dataset": data.resolve().name,
        "seed": seed,
        "hardware": hardware(),
        "threads": torch.get_num_threads(),
        "packages": {p: version(p) for p in ("torch", "transformers", "minicons")},
        "contexts": len(contexts),
        "tokens": sum(lengths),
        "rankings": sum(len(half) for test in tests for half in test),
        "runs": {label: describe(timing, reference, tests) for label, timing in timings.items()},
        "minicons_seconds_by_batch_size": {n: timing.seconds for n, timing in tried.items()},
        "times_minicons": tried[best].seconds / own[dtype].seconds,
        "gflops": rate,
        "product_gflops": product,
        "share_of_product": rate / product,
    }


def markdown(report: dict[str, Any]) -> str:
    """Write the report as a table and a summary."""
    row = (
        "| {label} | {contexts_per_second:.1f} | {times_loop:.1f} | {peak_gb:.2f} "
        "| {mean_cosine:.5f} | {least_cosine:.5f} | {mrr_difference:+.4f} |"
    )
    summary = (
        "{model} on {contexts:,} contexts ({tokens:,} tokens, {rankings} rankings); {hardware}; "
        "threads: {threads}. Aficionados is {times_minicons:.2f} times as fast as minicons, and "
        "does {gflops:.0f} GFLOP/s, {share_of_product:.0%} of a bare matrix product's "
        "{product_gflops:.0f}."
    )
    return "\n".join(
        [
            "| Method | Contexts/s | Times the loop | Peak GB | Mean cosine to the loop "
            "| Least cosine | MRR difference |",
            "|---|--:|--:|--:|--:|--:|--:|",
            *(row.format(label=label, **run) for label, run in report["runs"].items()),
            "",
            summary.format(**report),
        ]
    )


def main(
    data: Annotated[Path, typer.Argument(help="A built novel dataset.")],
    model: str = "google-bert/bert-base-uncased",
    dtype: str = "float32",
    contexts: Annotated[int, typer.Option(help="Sample at least this many.")] = 600,
    seed: int = 0,
    output: Path = REPORT,
) -> None:
    """Run the benchmark, save its report and print it."""
    try:
        report = measure(data, model, dtype, contexts, seed)
    except AficionadosError as error:
        sys.exit(str(error))
    write_text(output, json.dumps(report, indent=2) + "\n")
    print(markdown(report))


if __name__ == "__main__":
    typer.run(main)

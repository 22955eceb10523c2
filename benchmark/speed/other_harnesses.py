"""Time the line-up here against lm-evaluation-harness and MTEB, and measure its memory.

    python benchmark/speed/other_harnesses.py dataset

Both sides of a ratio get the same model, in float32 on the CPU, and the same questions, with no
cache. The reader gets a fixed sample. The embedder gets whole novels, whose questions share
sentences as those of the whole task do. Times are CPU seconds in one process. They include reading
the questions and scoring, but not importing or loading the model.
"""

import json
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

import aficionados
from aficionados.benchmark.results.environment import hardware
from aficionados.dataset.tables import read_table
from aficionados.interop.lm_eval_tasks import write_tasks
from aficionados.interop.subsets import read_subsets
from aficionados.models.one_text import OneText
from aficionados.plumbing.files import write_text

REPORT = Path(__file__).with_suffix(".json")
TASK = "lineup"
READER = "HuggingFaceTB/SmolLM2-135M-Instruct"
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
ON_CPU = {"device": "cpu", "dtype": "float32"}

Accuracies = list[float]  # with clues of eight sentences, and of one


def timed(ways: dict[str, Callable[[], Accuracies]], rounds: int) -> dict[str, Any]:
    """Run each way in turn, and keep its least time."""
    found: dict[str, Any] = {name: {"seconds": float("inf")} for name in ways}
    for _ in range(rounds):
        for name, way in ways.items():
            start = time.process_time()
            accuracies = way()
            seconds = min(round(time.process_time() - start, 2), found[name]["seconds"])
            found[name] = {"seconds": seconds, "accuracies": [round(a, 4) for a in accuracies]}
    return found


def here(model: Any, data: Path, **chosen: Any) -> Accuracies:
    scores = aficionados.evaluate(model, data=data, tasks=TASK, cache=False, **chosen).scores
    return [scores[f"{TASK}.accuracy"], scores[f"{TASK}.one_sentence.accuracy"]]


def against_lm_eval(name: str, data: Path, sample: int) -> dict[str, Any]:
    import lm_eval
    from lm_eval.models.huggingface import HFLM
    from lm_eval.tasks import TaskManager

    # Without the memory probe, which lm-eval does not run.
    ours = replace(aficionados.load_model(f"chat:{name}", ON_CPU), name_characters=None)
    theirs = HFLM(name, batch_size=1, **ON_CPU)
    chat = bool(theirs.tokenizer.chat_template)
    with tempfile.TemporaryDirectory() as folder:
        subsets = read_subsets(TASK, data, sample=sample)
        names = [n for n in write_tasks(TASK, subsets, Path(folder)) if n.endswith("_chat") == chat]
        manager = TaskManager(include_path=folder, include_defaults=False)

        def there() -> Accuracies:
            found = lm_eval.simple_evaluate(
                theirs, tasks=names, task_manager=manager, apply_chat_template=chat
            )
            return [found["results"][task]["acc,none"] for task in names]

        times = timed({"here": lambda: here(ours, data, sample=sample), "lm_eval": there}, rounds=1)
    ratio = times["lm_eval"]["seconds"] / times["here"]["seconds"]
    questions = sum(map(len, subsets.values()))
    return {"model": name, "questions": questions, **times, "times_as_fast": round(ratio, 2)}


def against_mteb(name: str, data: Path, works: list[int], rounds: int) -> dict[str, Any]:
    import mteb
    from sentence_transformers import SentenceTransformer

    ours, theirs = (
        aficionados.load_model(f"hf:{name}", ON_CPU),
        SentenceTransformer(name, device="cpu"),
    )

    def there() -> Accuracies:
        tasks = aficionados.mteb_tasks(data, tasks=TASK, works=works)
        found = mteb.evaluate(theirs, tasks, cache=None, show_progress_bar=False)
        return [result.get_score() for result in found.task_results]

    ways = {
        "here": lambda: here(ours, data, works=works),
        "here_as_one_text": lambda: here(OneText(ours), data, works=works),
        "mteb": there,
    }
    times = timed(ways, rounds)
    ratios = {
        f"{way}_times_as_fast": round(times["mteb"]["seconds"] / times[way]["seconds"], 2)
        for way in ("here", "here_as_one_text")
    }
    questions = sum(map(len, read_subsets(TASK, data, works=works).values()))
    return {"model": name, "questions": questions, **times, **ratios}


def score_choices(questions: Sequence[aficionados.Question]) -> list[list[float]]:
    """Answer at no cost, so that all the memory used is the harness's."""
    return [[len(group[0].text) for group in question.candidates] for question in questions]


def embed(contexts: Sequence[aficionados.Context]) -> np.ndarray:
    """Give vectors as wide as BERT's, at no cost."""
    return np.cos(np.outer([len(c.text) for c in contexts], np.arange(768))).astype(np.float32)


def peak_memory(model: Callable[..., Any], data: Path, works: list[int]) -> dict[str, int]:
    result = aficionados.evaluate(model, data=data, tasks=TASK, works=works, cache=False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # bytes on macOS, or else KiB
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return {"questions": len(result.tasks[TASK].items), "peak_mb": round(megabytes)}


def memory(data: Path, works: list[int]) -> dict[str, Any]:
    """Compare a fresh process's peak memory on an eighth of the novels and on all of them."""
    found = {}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for kind, model in {"reader": score_choices, "embedder": embed}.items():
            few, every = (
                pool.submit(peak_memory, model, data, some).result() for some in (works[::8], works)
            )
            ratios = {f"{key}_ratio": round(every[key] / few[key], 2) for key in few}
            found[kind] = {"few": few, "all": every, **ratios}
    return found


def main(
    data: Annotated[Path, typer.Argument(help="The folder of datasets.")],
    reader: str = READER,
    embedder: str = EMBEDDER,
    reader_sample: Annotated[int, typer.Option(help="Questions of each clue size.")] = 4,
    embedder_novels: Annotated[int, typer.Option(help="The first so many.")] = 2,
    rounds: Annotated[int, typer.Option(help="Of the comparison with MTEB.")] = 2,
    output: Path = REPORT,
) -> None:
    rows = read_table(data / TASK, "questions", "test", ["work_id"])
    works = sorted(set(rows["work_id"].to_pylist()))
    parts = {
        "memory": lambda: memory(data, works),  # first: a new process starts with its parent's peak
        "embedder": lambda: against_mteb(embedder, data, works[:embedder_novels], rounds),
        "reader": lambda: against_lm_eval(reader, data, reader_sample),
    }
    report: dict[str, Any] = {"hardware": hardware()}
    for name, measure in parts.items():
        with redirect_stdout(sys.stderr):
            report[name] = measure()
        print(name, json.dumps(report[name]), flush=True)
    write_text(output, json.dumps(report, indent=2) + "\n")


if __name__ == "__main__":
    typer.run(main)

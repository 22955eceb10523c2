"""Time a sweep of all layers against `evaluate` on the last layer alone.

    python benchmark/speed/layer_sweep.py dataset/sample

The first works of any dataset of novels stand in for a development split. Times are CPU seconds
in one process, the least of several rounds. They include reading and scoring, but not loading.
"""

import json
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import torch
import typer

import aficionados
from aficionados.benchmark.results.environment import hardware
from aficionados.core.records import Work
from aficionados.core.selection import Selector
from aficionados.dataset.novels import (
    context_rows,
    read_infos,
    read_works,
    work_rows,
    write_novels,
)
from aficionados.dataset.schema import CONTEXTS, ENTITIES, SENTENCES, WORKS
from aficionados.plumbing.files import write_text
from aficionados.plumbing.progress import notice

REPORT = Path(__file__).with_suffix(".json")
TASK = "doppelganger-eltec"
MODELS = ["google-bert/bert-base-uncased", "sentence-transformers/all-MiniLM-L6-v2"]
POOLINGS = ["auto", "onward", "max"]


def write_development(folder: Path, works: list[Work]) -> None:
    rows = [work_rows(w, context_rows(Selector(w), aficionados.Protocol())) for w in works]
    tables = {
        config: {"development": config.table([row for its in rows for row in its[config.name]])}
        for config in (SENTENCES, WORKS, ENTITIES, CONTEXTS)
    }
    write_novels(folder, [], "eltec", card="novel_aficionados_2020", extra_tables=tables)


def measure(name: str, data: Path, contexts: int, rounds: int) -> dict[str, Any]:
    model = aficionados.load_model(f"hf:{name}", {"device": "cpu"})
    scope = {"data": data, "protocol": aficionados.Protocol.named("standard", contexts)}
    scope |= {"split": "development", "category": "proper"}
    bare = replace(model, paid=True)  # so that `evaluate` makes no probing call
    ways: dict[str, Callable[[], Any]] = {
        "last_layer": partial(aficionados.evaluate, bare, tasks=TASK, cache=False, **scope),
        "sweep": partial(aficionados.sweep_layers, model, **scope),
        "sweep_of_three_poolings": partial(
            aficionados.sweep_layers, model, poolings=POOLINGS, **scope
        ),
    }
    seconds, found = dict.fromkeys(ways, float("inf")), {}
    for way, run in [*ways.items()] * rounds:
        notice(f"Timing {name}: {way}")
        start = time.process_time()
        found[way] = run()
        seconds[way] = min(seconds[way], time.process_time() - start)
    result, sweep = found["last_layer"], found["sweep"]
    return {
        "dtype": model.info.dtype,
        "layers": len(sweep.table),
        "contexts": sum(sum(map(sum, item.contexts)) for item in result.tasks[TASK].items),
        "cpu_seconds": seconds,
        "times_last_layer": {way: each / seconds["last_layer"] for way, each in seconds.items()},
        "score_difference": sweep.table[sweep.key].iloc[-1] - result.scores[f"{TASK}.{sweep.key}"],
    }


def main(
    data: Annotated[Path, typer.Argument(help="A built novel dataset.")],
    model: list[str] = MODELS,
    works: int = 2,
    contexts: Annotated[int, typer.Option(help="Per character and half.")] = 3,
    rounds: int = 2,
    output: Path = REPORT,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "eltec"
        write_development(folder, list(read_works(data, read_infos(data)[:works])))
        runs = {name: measure(name, folder, contexts, rounds) for name in model}
    machine = {"hardware": hardware(), "threads": torch.get_num_threads()}
    report = {"format": 1, "dataset": data.resolve().name, "works": works, **machine, "runs": runs}
    write_text(output, json.dumps(report, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)

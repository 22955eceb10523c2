"""Scoring a model: the function behind `aficionados evaluate`."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np

from aficionados.benchmark.command import command_line
from aficionados.benchmark.data import find_dataset
from aficionados.benchmark.environment import environment
from aficionados.benchmark.loading import TASKS, Model, load_model
from aficionados.benchmark.result import CovertRun, MatchingRun, MetonymyRun, Result
from aficionados.benchmark.scoring import score
from aficionados.benchmark.tasks import Job, Outcome, covert_event, fingerprint, matching, metonymy
from aficionados.benchmark.vectors import check_widths, lengths
from aficionados.benchmark.workers import Worker
from aficionados.dataset.protocols import Protocol
from aficionados.dataset.selection import NOVEL_TASKS
from aficionados.dataset.tables import read_manifest
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import notice, progress

_RUNS: dict[str, Any] = {"metonymy": MetonymyRun, "covert-event": CovertRun}


def evaluate(
    model: object,
    *,
    data: str | Path | None = None,
    tasks: Sequence[str] | str | None = None,
    protocol: str | Protocol = "standard",
    works: Sequence[int] | None = None,
    seed: int = 0,
    cache: bool = True,
    scheduler: str | None = None,
) -> Result:
    """Score a function from contexts to vectors, or anything else that `load_model` takes.

    Args:
        data: A dataset folder, or a folder of them. The default is `./dataset`.
        tasks: By default, all that the model takes and the data holds.
        protocol: A name, or `Protocol.named(name, ...)` to set its options.
        works: Only these works. The default tasks are then the two on novels.
        seed: Fixes the order of the model's input, and the bootstrap.
        cache: Keep vectors on disk, if the model states its revision.
        scheduler: The address of a Dask scheduler that spreads the works over its workers.
    """
    protocol = Protocol.named(protocol) if isinstance(protocol, str) else protocol
    named = [tasks] if isinstance(tasks, str) else list(dict.fromkeys(tasks or ()))
    for task in named:
        if task not in TASKS:
            raise unknown("task", task, TASKS)
    if not 0 <= seed < 2**32:
        raise AficionadosError(f"The seed must be from 0 to {2**32 - 1}.")
    on_novels = not named or set(named) & set(NOVEL_TASKS)
    folders = {
        "novels": find_dataset(protocol.dataset, data) if on_novels else None,
        "metonymy": find_dataset("metonymy", data),
    }
    loaded = load_model(model)
    wanted = _choose_tasks(loaded, named, bool(works))
    jobs = _plan(wanted, folders, protocol, works)
    done = _available(wanted, jobs, required=bool(named))

    items: dict[str, list[Any]] = defaultdict(list)
    matrices: dict[str, Any] = {}
    for task, outcome in _run(loaded, jobs, seed, cache, scheduler):
        items[task] += outcome.items
        matrices |= outcome.matrices
    runs: dict[Any, Any] = {}
    for task in done:
        manifest = read_manifest(
            cast(Path, folders["novels" if task in NOVEL_TASKS else "metonymy"])
        )
        runs[task] = _RUNS.get(task, MatchingRun)(
            dataset=manifest.name,
            version=manifest.version,
            fingerprint=fingerprint(trial for job in jobs for trial in job if trial.task == task),
            items=items[task],
        )
    scores, intervals = score(runs, seed)
    result = Result(
        date=datetime.date.today(),
        model=loaded.info,
        protocol=protocol,
        seed=seed,
        command=command_line(
            loaded.info.spec, loaded.info.options, data, done, protocol, works, seed
        ),
        environment=environment(),
        scores=scores,
        intervals=intervals,
        tasks=runs,
    )
    result._matrices = matrices
    return result


def _choose_tasks(model: Model, named: list[str], some_works: bool) -> list[str]:
    for task in named:
        if task not in model.tasks:
            raise AficionadosError(
                f"{model.info.name} does not take the task {task}, only {', '.join(model.tasks)}."
            )
    default = NOVEL_TASKS if some_works else TASKS
    wanted: list[str] = [t for t in TASKS if t in (named or default) and t in model.tasks]
    if some_works and not set(wanted) & set(NOVEL_TASKS):
        raise AficionadosError("Works can be chosen only for the tasks doppelganger and quality.")
    return wanted


def _plan(
    tasks: list[str],
    folders: dict[str, Path | None],
    protocol: Protocol,
    works: Sequence[int] | None,
) -> list[Job]:
    jobs = []
    if (novels := folders["novels"]) and (chosen := [t for t in tasks if t in NOVEL_TASKS]):
        jobs += matching.jobs(novels, chosen, protocol, works)
    if phrases := folders["metonymy"]:
        for task, module in (("metonymy", metonymy), ("covert-event", covert_event)):
            jobs += module.jobs(phrases) if task in tasks else []
    return [job for job in jobs if job]


def _available(wanted: list[str], jobs: list[Job], required: bool) -> list[str]:
    held = {trial.task for job in jobs for trial in job}
    missing = ", ".join(task for task in wanted if task not in held)
    if missing and (required or not held):
        raise AficionadosError(
            f"The data has no items for {missing} under this protocol. A test on novels needs "
            "two entities that occur in both parts. `aficionados build` makes all the datasets."
        )
    if missing:
        notice(f"Not in this data, so not scored: {missing}.")
    return [task for task in wanted if task in held]


def _run(
    model: Model, jobs: list[Job], seed: int, cache: bool, scheduler: str | None
) -> list[tuple[str, Outcome]]:
    worker = Worker(model, seed, cache, remote=bool(scheduler))
    inputs = [[part for trial in job for part in trial.parts] for job in jobs]
    sizes = [sum(len(group) for part in parts for group in part) for parts in inputs]
    # If the cache proves stale, what it gave before is suspect too, so the run starts again.
    for may_restart in (True, False):
        first, outcomes, empty = None, [], []
        with progress(None, model.info.name, sum(sizes), "context") as bar:
            done = run_jobs(worker, inputs, scheduler)
            for job, size, (vectors, stale) in zip(jobs, sizes, done, strict=True):
                if stale and may_restart:
                    break
                first = vectors[0] if first is None else first
                check_widths([first, *vectors])
                empty += [lengths(matrix) == 0 for matrix in vectors]
                for trial in job:
                    outcomes.append(
                        (trial.task, trial.judge(*(vectors.pop(0) for _ in trial.parts)))
                    )
                bar.update(size)
            else:
                break
    if (share := np.concatenate(empty).mean()) > 0.5:
        notice(
            f"{model.info.name} gave only zeros for {share:.0%} of the entities and phrases, so "
            "its scores say little. With word vectors, zeros mean that no word was known."
        )
    return outcomes

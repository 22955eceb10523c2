"""Scoring a model: the function behind `aficionados evaluate`."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from aficionados.benchmark.results.command import command_line
from aficionados.benchmark.results.environment import environment
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.loading import Model, load_model, user_code
from aficionados.benchmark.running.planning import Plan, Scope, plan, quick_works, task_folder
from aficionados.benchmark.running.workers import Worker
from aficionados.benchmark.task import Outcome, Trial, fingerprint
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tasks.scores import score
from aficionados.benchmark.tracks import ONE_CONTEXT, WHOLE_CAST, Track
from aficionados.benchmark.vectors import check_widths
from aficionados.core.protocols import Protocol
from aficionados.core.records import CATEGORIES
from aficionados.dataset import hub
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import notice, progress


def evaluate(
    model: object,
    *,
    data: str | Path | None = None,
    tasks: Sequence[str] | str | None = None,
    protocol: str | Protocol = "standard",
    works: Sequence[int] | None = None,
    split: str = "test",
    category: str | None = None,
    seed: int = 0,
    cache: bool = True,
    scheduler: str | None = None,
    whiten: bool = False,
    quick: bool = False,
) -> Result:
    """Score a function from contexts to vectors, or anything else that `load_model` takes.

    Args:
        data: A dataset folder, a folder of them, or `hf:OWNER` for published ones. The default
            is `./dataset`.
        tasks: By default, all that the model takes and the data holds.
        protocol: A name, or `Protocol.named(name, ...)` to set its options.
        works: Only these works. The default tasks are then those on novels.
        split: `development` scores a split to tune on, which is never ranked.
        category: `proper` scores characters alone, which is enough for a row.
        seed: Fixes the order of the model's input, and the bootstrap.
        cache: Keep vectors on disk, if the model states its revision.
        scheduler: The address of a Dask scheduler that spreads the works over its workers.
        whiten: Whiten the vectors within each part, which puts the model in the whole-cast track.
        quick: Only the characters of a fixed third of the works. It is never ranked.
    """
    protocol = Protocol.named(protocol) if isinstance(protocol, str) else protocol
    named = [tasks] if isinstance(tasks, str) else list(dict.fromkeys(tasks or ()))
    scope = Scope(data, protocol, split, works, category)
    for name in named:
        if reason := scope.excludes(get_task(name)):
            raise AficionadosError(reason)
    if quick and (works or category == "common"):
        raise AficionadosError("A quick run chooses its own works, and scores their characters.")
    if category not in (None, *CATEGORIES):
        raise unknown("category", category, CATEGORIES)
    if not 0 <= seed < 2**32:
        raise AficionadosError(f"The seed must be from 0 to {2**32 - 1}.")
    published = str(data).startswith(hub.PREFIX)
    if not published:
        task_folder("metonymy", protocol, data)  # refuses missing data before the model is loaded
    loaded = load_model(model)
    if whiten and not loaded.info.whiten:
        loaded = loaded.described(whiten=True, name=f"{loaded.info.name[:190]}-whitened")
    wanted = _choose_tasks(loaded, named, scope, quick)
    if quick:
        scope = replace(scope, works=quick_works(wanted, scope), category="proper")
    plans = plan(wanted, scope)
    if missing := ", ".join(name for name in wanted if name not in plans):
        if published and (named or not plans):
            raise AficionadosError(
                f"{data} has no published data for {missing}. A private dataset needs "
                "`hf auth login`."
            )
        if named or not plans:
            raise AficionadosError(
                f"The data has no items for {missing} under this protocol. A test on novels needs "
                "two entities that occur in both parts. `aficionados build` makes all the datasets."
            )
        notice(f"Not in this data, so not scored: {missing}.")

    if loaded.prepare:
        groups = (g for _, trials in plans.values() for t in trials for gs in t.shown for g in gs)
        with user_code("The model"):
            loaded.prepare(list(dict.fromkeys(replace(c) for group in groups for c in group)))
    outcomes, track = _run(loaded, plans, Worker(loaded, seed, cache, bool(scheduler)), scheduler)
    held = {
        name: get_task(name).result(
            dataset=manifest.name,
            version=manifest.version,
            fingerprint=fingerprint(trials),
            items=[item for outcome in outcomes[name] for item in outcome.items],
        )
        for name, (manifest, trials) in plans.items()
    }
    scores, intervals = score(held, seed)
    result = Result(
        date=datetime.date.today(),
        model=loaded.info,
        protocol=protocol,
        seed=seed,
        command=command_line(loaded.info, list(plans), scope, seed),
        environment=environment(),
        scores=scores,
        intervals=intervals,
        tasks=held,
        split=split,
        track=track,
    )
    for name, some in outcomes.items():
        result._matrices |= {f"{name}/{k}": m for each in some for k, m in each.matrices.items()}
    return result


def _choose_tasks(model: Model, named: list[str], scope: Scope, quick: bool) -> list[str]:
    for name in named:
        if name not in model.tasks:
            raise AficionadosError(
                f"{model.info.name} does not take the task {name}, only {', '.join(model.tasks)}."
            )
    by_work = [name for name in TASKS if get_task(name).by_work]
    asked = named or (by_work if scope.works or quick else TASKS)
    wanted = [
        n for n in TASKS if n in asked and n in model.tasks and not scope.excludes(get_task(n))
    ]
    if quick and not (wanted and set(wanted) <= set(by_work)):
        raise AficionadosError(f"A quick run is for {', '.join(by_work)}. The others are small.")
    if scope.works and not set(wanted) & set(by_work):
        raise AficionadosError(f"Works can be chosen only for the tasks {', '.join(by_work)}.")
    if not wanted:
        raise AficionadosError(f"No task of {model.info.name} has a {scope.split} split.")
    return wanted


def _run(
    model: Model,
    plans: Mapping[str, Plan],
    worker: Worker,
    scheduler: str | None,
    again: bool = False,
) -> tuple[dict[str, list[Outcome]], Track]:
    jobs: dict[object, list[tuple[str, Trial]]] = defaultdict(list)
    for name, (manifest, trials) in plans.items():
        for number, trial in enumerate(trials):
            alone = trial.work_id is None
            jobs[(name, number) if alone else (trial.work_id, manifest.name)].append((name, trial))
    inputs = [[trial for _, trial in job] for job in jobs.values()]
    sizes = [
        sum(len(g) for trial in job for groups in trial.shown for g in groups) for job in inputs
    ]
    outcomes, widths, zeros = defaultdict(list), set(), list[bool]()
    uses_call = False
    with progress(None, model.info.name, sum(sizes), "context") as bar:
        if worker.encoder:  # a whole task may be one job, so the bar also moves within one
            worker.encoder.on_call = lambda size: bar.update(min(size, bar.total - bar.n))
        finished = run_jobs(worker, inputs, scheduler)
        for job, reached, done in zip(jobs.values(), accumulate(sizes), finished, strict=True):
            if done.stale and not again:
                # What the cache gave before is suspect too.
                finished.close()
                bar.close()
                return _run(model, plans, worker, scheduler, again=True)
            widths |= set(done.widths)
            check_widths([], widths)
            zeros += done.zeros
            uses_call |= done.uses_call
            for (name, _), outcome in zip(job, done.outcomes, strict=True):
                outcomes[name].append(outcome)
            bar.update(reached - bar.n)
    if sum(zeros) > len(zeros) / 2:
        notice(
            f"{model.info.name} gave only zeros for {sum(zeros) / len(zeros):.0%} of the entities "
            "and phrases, so its scores say little. With word vectors, no word was known in them."
        )
    if uses_call and not model.info.whiten:
        notice(
            f"{model.info.name} gave a context another vector in another call, so it is scored in "
            "the whole-cast track. If you did not mean that, `aficionados check` finds the cause."
        )
    alone = not (model.grouped or model.info.whiten or uses_call)
    return outcomes, ONE_CONTEXT if alone else WHOLE_CAST

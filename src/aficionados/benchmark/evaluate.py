"""Scoring a model: the function behind `aficionados evaluate`."""

import datetime
from collections.abc import Mapping, Sequence
from pathlib import Path

from aficionados.benchmark.results.command import command_line
from aficionados.benchmark.results.environment import environment
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.jobs import run_tasks
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.running.planning import Plan, Scope, plan, task_folder
from aficionados.benchmark.running.questions import answered_tasks, sampled
from aficionados.benchmark.task import fingerprint
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tasks.scores import score
from aficionados.core.protocols import Protocol
from aficionados.dataset import hub
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice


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
    language: str | None = None,
    sample: int | None = None,
) -> Result:
    """Score a model on the benchmark's tasks.

    Args:
        model: A function from contexts to vectors, or anything else that `load_model` takes.
        data: A dataset folder, a folder of them, or `hf:OWNER` for published ones. The default
            is `./dataset`.
        tasks: By default, all that the model takes and the data holds.
        protocol: A name, or `Protocol.named(name, ...)` to set its options.
        works: Only these works. The default tasks are then those on novels.
        split: `development` scores a split to tune on, which is never ranked.
        category: `proper` scores characters alone, which is enough for a row.
        seed: Fixes the order of the model's input, and the bootstrap.
        cache: Keep the model's answers on disk, if it is paid for or states its revision.
        scheduler: The address of a Dask scheduler that spreads the works over its workers.
        whiten: Whiten the vectors within each part, which puts the model in the whole-cast track.
        quick: Only the characters of a fixed third of the works. It is never ranked.
        language: Only the novels in this language, such as `fr`.
        sample: Only a fixed sample of this many questions of each kind, in whole line-ups. It is
            for slow readers, and is shown apart from ranked rows.

    Returns:
        The scores with their intervals, and every item's outcome.

    Raises:
        AficionadosError: An argument is not valid, the data is missing, or the model fails.
    """
    protocol = Protocol.named(protocol) if isinstance(protocol, str) else protocol
    named = [tasks] if isinstance(tasks, str) else list(dict.fromkeys(tasks or ()))
    scope = Scope(data, protocol, split, works, category, language, quick, sample)
    for name in named:
        if reason := scope.excludes(get_task(name)):
            raise AficionadosError(reason)
    if not 0 <= seed < 2**32:
        raise AficionadosError(f"The seed must be from 0 to {2**32 - 1}.")
    if not str(data).startswith(hub.PREFIX):
        task_folder("metonymy", protocol, data)  # refuses missing data before the model is loaded
    loaded = load_model(model)
    if whiten and not loaded.info.whiten:
        loaded = loaded.described(whiten=True, name=f"{loaded.info.name[:190]}-whitened")

    wanted = _choose_tasks(loaded, named, scope)
    plans = plan(wanted, scope)
    _report_missing(wanted, plans, scope, bool(named), quiet=loaded.answers is not None)
    if loaded.answers is not None:
        plans = {n: plans[n] for n in answered_tasks(loaded.answers, plans, scope, bool(named))}
    whole_cast = loaded.grouped or loaded.info.whiten
    trials = {name: sampled(its.trials, sample, whole_cast) for name, its in plans.items()}
    output = run_tasks(loaded, trials, seed, cache, scheduler)

    held = {
        name: get_task(name).result(
            dataset=its.manifest.name,
            version=its.manifest.version,
            fingerprint=fingerprint(its.trials),
            items=[item for outcome in output.outcomes[name] for item in outcome.items],
        )
        for name, its in plans.items()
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
        track=output.track,
        quick=quick,
        sample=sample,
        language=language,
        counts=output.counts,
        served_by=output.served_by,
    )
    for name, some in output.outcomes.items():
        result._matrices |= {f"{name}/{k}": m for each in some for k, m in each.matrices.items()}
    return result


def _choose_tasks(model: Model, named: list[str], scope: Scope) -> list[str]:
    """Give the tasks that were named, or else all that the model and the scope allow."""
    for name in named:
        if name not in model.tasks:
            raise AficionadosError(
                f"{model.info.name} does not take the task {name}, only {', '.join(model.tasks)}."
            )
    by_work = [name for name in TASKS if get_task(name).by_work]
    asked = named or (by_work if scope.works else model.tasks)
    reasons = {name: scope.excludes(get_task(name)) for name in model.tasks if name in asked}
    wanted = [name for name in TASKS if name in reasons and not reasons[name]]
    if scope.works and not set(wanted) & set(by_work):
        raise AficionadosError(f"Works can be chosen only for the tasks {', '.join(by_work)}.")
    if not wanted:
        reason = next(iter(reasons.values()), "")
        raise AficionadosError(f"No task of {model.info.name} can be scored in this way. {reason}")
    return wanted


def _report_missing(
    wanted: list[str], plans: Mapping[str, Plan], scope: Scope, named: bool, quiet: bool
) -> None:
    """Name the tasks for which the data has no items. It is an error if the user named them."""
    if not (missing := ", ".join(name for name in wanted if name not in plans)):
        return
    if plans and not named:
        if not (quiet or scope.language):
            notice(f"Not in this data, so not scored: {missing}.")
    elif str(scope.data).startswith(hub.PREFIX):
        raise AficionadosError(
            f"{scope.data} has no published data for {missing}. A private dataset needs "
            "`hf auth login`."
        )
    else:
        raise AficionadosError(
            f"The data has no items for {missing} in the chosen works and protocol. A test on "
            "novels needs several characters who occur in both halves. `aficionados build` makes "
            "all the datasets."
        )

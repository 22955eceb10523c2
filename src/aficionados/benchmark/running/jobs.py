"""Running all of a model's trials: dividing them into jobs, and gathering what those give."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from aficionados.benchmark.running.calling import copied
from aficionados.benchmark.running.model import Model, user_code
from aficionados.benchmark.running.workers import JobOutput, RemoteRunner, Runner, method_for
from aficionados.benchmark.task import Outcome, Trial
from aficionados.benchmark.tracks import ONE_CONTEXT, READER, WHOLE_CAST, Track
from aficionados.benchmark.vectors import check_widths
from aficionados.core.context import Context
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import notice, progress

Job = Sequence[Trial]


class RunOutput(NamedTuple):
    """What a run gives: each task's outcomes in the order of its trials, and facts of the run."""

    outcomes: dict[str, list[Outcome]]
    track: Track
    counts: dict[str, int]
    served_by: str | None


def run_tasks(
    model: Model,
    trials: Mapping[str, Sequence[Trial]],
    seed: int,
    cache: bool,
    scheduler: str | None,
) -> RunOutput:
    """Get a model's answers to each task's trials, here or on a Dask cluster."""
    jobs = _divide(model, trials, bool(scheduler))
    runner = Runner(model, seed, cache)
    if model.prepare:
        with user_code("The model"):
            model.prepare(copied(dict.fromkeys(c for job in jobs for c in _contexts(job))))
    if model.paid:
        runner.announce_cost(jobs)
    worker = RemoteRunner(model, seed, cache) if scheduler else runner
    outputs = _run(model, worker, jobs, scheduler, stop_if_stale=True)
    # What the cache gave before it proved stale is suspect too, so every job is run again.
    outputs = outputs or _run(model, worker, jobs, scheduler, stop_if_stale=False)

    judged = {
        id(trial): outcome
        for job, output in zip(jobs, outputs, strict=True)
        for trial, outcome in zip(job, output.outcomes, strict=True)
    }
    _notice_zeros(model, outputs)
    servers = sorted({output.served_by for output in outputs if output.served_by})
    if len(servers) > 1:
        raise AficionadosError(f"The server answered with several models: {', '.join(servers)}.")
    return RunOutput(
        outcomes={name: [judged[id(trial)] for trial in some] for name, some in trials.items()},
        track=_track(model, jobs, outputs),
        counts=dict(sorted(sum((output.counts for output in outputs), Counter[str]()).items())),
        served_by=next(iter(servers), None),
    )


def _divide(model: Model, trials: Mapping[str, Sequence[Trial]], remote: bool) -> list[Job]:
    """Make a job of each work, whose trials then share their vectors.

    A reader gets a whole task as one job, so that its calls can run side by side.
    """
    jobs: dict[object, list[Trial]] = defaultdict(list)
    for name, some in trials.items():
        for number, trial in enumerate(some):
            method = method_for(model, trial)
            if method == "vectors" and trial.work_id is not None:
                jobs[trial.work_id].append(trial)
            else:
                jobs[name, method, number if remote else None].append(trial)
    return list(jobs.values())


def _run(
    model: Model,
    worker: Runner | RemoteRunner,
    jobs: Sequence[Job],
    scheduler: str | None,
    stop_if_stale: bool,
) -> list[JobOutput]:
    """Run the jobs with a progress bar. Give nothing if stopped by a stale cache."""
    reads = [method_for(model, job[0]) == "questions" for job in jobs]
    sizes = [
        sum(len(trial.questions) for trial in job) if read else len(_contexts(job))
        for job, read in zip(jobs, reads, strict=True)
    ]
    outputs: list[JobOutput] = []
    widths: set[int] = set()
    with progress(None, model.info.name, sum(sizes), "question" if all(reads) else "input") as bar:
        if isinstance(worker, Runner):  # a whole task may be one job, so the bar moves within one
            worker.report_progress(lambda size: bar.update(min(size, bar.total - bar.n)))
        finished = run_jobs(worker, jobs, scheduler)
        for reached, output in zip(accumulate(sizes), finished, strict=True):
            if output.stale and stop_if_stale:
                finished.close()
                return []
            widths |= output.widths
            check_widths([], widths)
            outputs.append(output)
            bar.update(reached - bar.n)
    return outputs


def _contexts(trials: Sequence[Trial]) -> list[Context]:
    return [c for trial in trials for groups in trial.shown for group in groups for c in group]


def _notice_zeros(model: Model, outputs: Sequence[JobOutput]) -> None:
    zeros, vectors = sum(each.zeros for each in outputs), sum(each.vectors for each in outputs)
    if zeros > vectors / 2:
        notice(
            f"{model.info.name} gave only zeros for {zeros / vectors:.0%} of the entities and "
            "phrases, so its scores say little. With word vectors, no word was known in them."
        )


def _track(model: Model, jobs: Sequence[Job], outputs: Sequence[JobOutput]) -> Track:
    if any(method_for(model, job[0]) == "questions" for job in jobs):
        return READER
    if model.grouped or model.info.whiten:
        return WHOLE_CAST
    if any(output.depends_on_batch for output in outputs):
        notice(
            f"{model.info.name} gave a context another vector in another call, so it is scored in "
            "the whole-cast track. If you did not mean that, `aficionados check` finds the cause."
        )
        return WHOLE_CAST
    return ONE_CONTEXT

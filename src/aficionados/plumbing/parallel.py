"""Runs independent jobs in this process, in several, or on a Dask cluster."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from typing import Any, TypeVar

from aficionados.plumbing.errors import AficionadosError, require

Job = TypeVar("Job")
JobOutput = TypeVar("JobOutput")

# Jobs hold a book each, so only this many are sent ahead of the one being waited for.
JOBS_AHEAD = 128


def run_jobs(
    function: Callable[[Job], JobOutput],
    jobs: Iterable[Job],
    scheduler: str | None = None,
    processes: int = 1,
) -> Generator[JobOutput, None, None]:
    """Yield `function(job)` for each job, in the jobs' order.

    Args:
        function: What to do with one job. Other processes must be able to import it.
        jobs: The inputs, which are read only a little ahead of the results.
        scheduler: The address of a Dask scheduler to run them on.
        processes: Without a scheduler, the most local processes to use.
    """
    processes = min(processes, os.cpu_count() or 1)
    if scheduler:
        yield from _on_cluster(function, jobs, scheduler)
    elif processes > 1:
        with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
            try:
                yield from _in_order(lambda job: pool.submit(function, job), jobs)
            finally:
                pool.shutdown(cancel_futures=True)
    else:
        yield from map(function, jobs)


def _in_order(submit: Callable[[Any], Any], jobs: Iterable[Any]) -> Iterator[Any]:
    futures = map(submit, jobs)
    pending = list(islice(futures, JOBS_AHEAD))
    while pending:
        yield pending.pop(0).result()
        pending.extend(islice(futures, 1))


def _on_cluster(
    function: Callable[[Job], JobOutput], jobs: Iterable[Job], address: str
) -> Iterator[Any]:
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AficionadosError(f"No Dask scheduler answers at {address}: {error}") from error
    # A closure keeps Dask from walking through each job in search of its own collections.
    with client:
        try:
            yield from _in_order(lambda job: client.submit(lambda: function(job), pure=False), jobs)
        except distributed.KilledWorker as error:
            raise AficionadosError(
                "One work killed every worker that tried it. The workers may need more memory."
            ) from error

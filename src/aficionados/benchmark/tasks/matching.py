"""The Doppelgänger and Quality tests: find each entity of one part among those of the other."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from aficionados.benchmark.metrics import count_ahead
from aficionados.benchmark.result import Ranks
from aficionados.benchmark.tasks import Job, Outcome, Trial
from aficionados.benchmark.vectors import Matrix, cosines
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.protocols import Protocol
from aficionados.dataset.records import Category
from aficionados.dataset.selection import Matching, matchings
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import progress


def jobs(
    folder: Path, tasks: Sequence[str], protocol: Protocol, works: Sequence[int] | None
) -> list[Job]:
    infos = {info.work_id: info for info in read_infos(folder)}
    for work_id in works or ():
        if work_id not in infos:
            raise unknown("work", work_id, infos)
        if not protocol.uses(infos[work_id]):
            raise AficionadosError(
                f"The {protocol.name} protocol leaves out work {work_id}, "
                "because it is a duplicate or claims copyright."
            )
    chosen = [infos[key] for key in sorted(set(works or infos)) if protocol.uses(infos[key])]
    return [
        [trial(test) for test in matchings(work, protocol, tasks)]
        for work in progress(read_works(folder, chosen), "Reading", len(chosen), "work")
    ]


def trial(test: Matching) -> Trial:
    gold = [test.work_id, test.category, test.labels]
    return Trial(test.task, [test.a, test.b], gold, partial(_judge, test))


def _judge(test: Matching, a: Matrix, b: Matrix) -> Outcome:
    across = cosines(a, b)
    contexts = [[len(group) for group in part] for part in (test.a, test.b)]
    ranks = ranked(across, test.work_id, test.category, test.labels, contexts)
    matrices = {"ab": across, "aa": cosines(a), "bb": cosines(b)}
    prefix = f"{test.task}/{test.work_id}/{test.category}"
    return Outcome([ranks], {f"{prefix}/{k}": m.astype(np.float32) for k, m in matrices.items()})


def ranked(
    across: np.ndarray,
    work_id: int,
    category: Category,
    labels: Sequence[str],
    contexts: Sequence[Sequence[int]],
) -> Ranks:
    """Rank both ways, from the cosines of part A's entities with part B's."""
    answers = np.arange(len(across))
    (better_a, tied_a), (better_b, tied_b) = (
        count_ahead(matrix, answers) for matrix in (across, across.T)
    )
    return Ranks(
        work_id=work_id,
        category=category,
        labels=list(labels),
        better=(better_a.tolist(), better_b.tolist()),
        tied=(tied_a.tolist(), tied_b.tolist()),
        contexts=(list(contexts[0]), list(contexts[1])),
    )

"""Verbal metonymy: how close is "drink the whisky" to "finish the whisky"?"""

from pathlib import Path

import numpy as np

from aficionados.benchmark.result import Judged
from aficionados.benchmark.tasks import Job, Outcome, Trial
from aficionados.benchmark.vectors import Matrix, cosines
from aficionados.dataset.context import Context
from aficionados.dataset.tables import read_table


def jobs(folder: Path) -> list[Job]:
    targets = {row["target_id"]: row["phrase"] for row in read_table(folder, "targets").to_pylist()}
    rows = read_table(folder, "candidates", columns=["target_id", "candidate", "valid"]).to_pylist()
    if not rows:
        return []
    pairs = [(targets[row["target_id"]], row["candidate"]) for row in rows]
    phrases = sorted({phrase for pair in pairs for phrase in pair})
    place = {phrase: index for index, phrase in enumerate(phrases)}

    def judge(vectors: Matrix) -> Outcome:
        scores = [cosines(vectors[[place[a]]], vectors[[place[b]]]).item() for a, b in pairs]
        return Outcome(
            [
                Judged(**row, score=None if np.isnan(score) else score)
                for row, score in zip(rows, scores, strict=True)
            ]
        )

    groups = [[Context(phrase, 0, len(phrase))] for phrase in phrases]
    return [[Trial("metonymy", [groups], [rows, pairs], judge)]]

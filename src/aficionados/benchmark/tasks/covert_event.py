"""Covert events: which of ten verbs did the writer put in "finished the letter"?"""

from pathlib import Path
from typing import Any

from aficionados.benchmark.metrics import count_ahead
from aficionados.benchmark.result import Choice
from aficionados.benchmark.tasks import Job, Outcome, Trial
from aficionados.benchmark.vectors import Matrix, cosines
from aficionados.dataset.context import Context
from aficionados.dataset.tables import read_manifest, read_table


def jobs(folder: Path) -> list[Job]:
    splits = read_manifest(folder).splits.get("covert_events", [])
    tables = {split: read_table(folder, "covert_events", split) for split in sorted(splits)}
    return [[_trial(split, table.to_pylist())] for split, table in tables.items() if len(table)]


def _trial(split: Any, rows: list[dict[str, Any]]) -> Trial:
    def judge(vectors: Matrix) -> Outcome:
        items, target = [], 0
        for row in rows:
            count = len(row["candidates"])
            scores = cosines(vectors[[target]], vectors[target + 1 : target + 1 + count])
            better, tied = count_ahead(scores, [row["answer"]])
            items.append(
                Choice(
                    item_id=row["item_id"],
                    work_id=row["work_id"],
                    split=split,
                    candidates=count,
                    better=better.item(),
                    tied=tied.item(),
                )
            )
            target += 1 + count
        return Outcome(items)

    groups = [
        [Context(span["text"], span["start"], span["end"])]
        for row in rows
        for span in (row, *row["candidates"])
    ]
    gold = [split, [(row["item_id"], row["work_id"], row["answer"]) for row in rows]]
    return Trial("covert-event", [groups], gold, judge)

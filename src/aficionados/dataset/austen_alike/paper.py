"""The results of Yang and Anderson's own systems, from their repository's `all_results.csv`."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from aficionados.dataset.austen_alike.critics import Spellings, spelt
from aficionados.plumbing.sheets import read_sheet

TOP_TEN = "Top10success"


class PaperScore(NamedTuple):
    """One system's score for one character."""

    system: str
    measure: str
    across_novels: bool  # whether the character's own novel was left out
    character: str
    partner: str  # the one that was sought, for the top-ten measure
    value: float


def read_paper_scores(path: Path, names: Spellings) -> list[PaperScore]:
    """Read the paper's score of each system for each character."""
    columns = ["dataset", "metric", "excludenovel", "character", "topcharacter", "result"]
    return [
        PaperScore(
            row["dataset"],
            row["metric"],
            row["excludenovel"] == "1",
            spelt(row["character"], names),
            row["topcharacter"] and spelt(row["topcharacter"], names),
            float(row["result"]),
        )
        for _, row in read_sheet(path, columns)
    ]


def paper_means(scores: Iterable[PaperScore]) -> list[dict[str, Any]]:
    """Average each system's scores over the characters that it has."""
    values = defaultdict(list)
    for score in scores:
        values[score.system, score.measure, score.across_novels].append(score.value)
    return [
        dict(zip(("system", "measure", "across_novels"), key, strict=True))
        | {"characters": len(some), "mean": fmean(some)}
        for key, some in sorted(values.items())
    ]

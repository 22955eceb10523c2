"""The blind reading: a sample of test items, and how many of them a reader gets right."""

import hashlib
import math
from collections.abc import Sequence
from pathlib import Path

from aficionados.dataset.covert_event_2.items import FOLDER, RivalledEvent
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.sheets import read_sheet

ANSWERS = FOLDER / "blind_answers-1.tsv"
SIZE = 200
SEED = 0


def shuffle_key(*names: str) -> bytes:
    """Give a sort key that puts names in an order that looks random but never changes."""
    return hashlib.sha256(" ".join([str(SEED), *names]).encode()).digest()


def sample(items: Sequence[RivalledEvent]) -> list[RivalledEvent]:
    """Choose the fixed sample of test items that a blind reader answers."""
    test = (item for item in items if item.split == "test")
    return sorted(test, key=lambda item: shuffle_key(item.item_id))[:SIZE]


def mark(items: Sequence[RivalledEvent], answers: Path) -> dict[RivalledEvent, bool]:
    """Tell whether each item of the sample was answered rightly. All must be answered."""
    asked = {item.item_id: item for item in sample(items)}
    marks = {}
    for line, row in read_sheet(answers, ("item_id", "verb")):
        item, verb = asked.get(row["item_id"]), row["verb"].lower()
        if item is None or item in marks:
            raise AficionadosError(f"{answers}, line {line}: not on the sheet, or answered twice.")
        if verb not in dict(item.candidates):
            raise AficionadosError(f"{answers}, line {line}: {verb!r} is not one of the ten verbs.")
        marks[item] = verb == item.answer
    if missing := [name for name, item in asked.items() if item not in marks]:
        raise AficionadosError(f"{answers} lacks {len(missing)} of the items, first {missing[0]}.")
    return marks


def report(items: Sequence[RivalledEvent], answers: Path | None = None) -> str:
    """Describe a reader's accuracy for the card. By default, use the answers in the package."""
    if not answers and not ANSWERS.exists():
        return "No blind reading has been recorded."
    marks = mark(items, answers or ANSWERS)
    right, total = sum(marks.values()), len(marks)
    low, high = _wilson(right, total)
    aspectual = [correct for item, correct in marks.items() if item.aspectual]
    rivalled = [correct for item, correct in marks.items() if item.rivals]
    return (
        f"The reader chose the writer's verb for **{right} of {total} ({right / total:.1%})**, "
        f"with a 95% interval of {low:.1%} to {high:.1%}. That includes {sum(aspectual)} of "
        f"{len(aspectual)} aspectual items, and {sum(rivalled)} of {len(rivalled)} in rival sets."
    )


def _wilson(right: int, total: int, z: float = 1.96) -> tuple[float, float]:
    centre = right + z**2 / 2
    margin = z * math.sqrt(right * (total - right) / total + z**2 / 4)
    return (centre - margin) / (total + z**2), (centre + margin) / (total + z**2)

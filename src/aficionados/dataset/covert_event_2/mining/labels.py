"""What a language model decided on reading each item. The dataset's card gives the rule."""

from pathlib import Path
from typing import NamedTuple

from aficionados.dataset.covert_event_2.items import FOLDER
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.sheets import read_sheet

LABELS = FOLDER / "labels-1.tsv"
COLUMNS = ("item_id", "kept", "passed", "struck")


class Label(NamedTuple):
    """A language model's decision on one item, and on each verb offered as its distractor."""

    kept: bool
    passed: tuple[str, ...] = ()  # verbs that were read, and may be distractors
    struck: tuple[str, ...] = ()  # verbs that would do as well as the answer


def read_labels(path: Path = LABELS) -> dict[str, Label]:
    """Read the labels, by item id."""
    labels = {}
    for line, row in read_sheet(path, COLUMNS):
        if row["kept"] not in ("0", "1") or row["item_id"] in labels:
            raise AficionadosError(f"{path}, line {line}: give each item once, with kept 0 or 1.")
        verbs = (tuple(row[name].split()) for name in ("passed", "struck"))
        labels[row["item_id"]] = Label(row["kept"] == "1", *verbs)
    return labels

"""How often ELTeC's training novels put each verb before each noun of the items."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

from aficionados.dataset.covert_event_2.items import FOLDER
from aficionados.plumbing.files import write_text
from aficionados.plumbing.sheets import read_sheet

TRAINING_OBJECTS = FOLDER / "training_objects-1.tsv"


def write_objects(path: Path, verbs_by_noun: Mapping[str, Counter[str]]) -> None:
    """Write the count of each verb with each noun, as a table."""
    rows = sorted((n, v, uses) for n, verbs in verbs_by_noun.items() for v, uses in verbs.items())
    write_text(path, "noun\tverb\tuses\n" + "".join(f"{n}\t{v}\t{uses}\n" for n, v, uses in rows))


def read_objects(path: Path = TRAINING_OBJECTS) -> dict[str, Counter[str]]:
    """Read the count of each verb with each noun, by default from the package's table."""
    verbs_by_noun: dict[str, Counter[str]] = defaultdict(Counter)
    for _, row in read_sheet(path, ("noun", "verb", "uses")):
        verbs_by_noun[row["noun"]][row["verb"]] = int(row["uses"])
    return dict(verbs_by_noun)

"""Count the annotator's faults with wives, relatives and narrators in ten ELTeC novels.

Usage: python benchmark/annotation/eltec_faults.py LEVEL1_FOLDER

LEVEL1_FOLDER is level1/ of COST-ELTeC/ELTeC-eng. The novels are every ninth file by name, from the
first, once those that are also in the catalogue or in PDNC's development set are left out.

eltec_labels.tsv is model-labelled. A row says that two names are the `same` person, or `different`
people. A name belongs to the listed character that has most of its mentions, and to nobody if most
are unlabelled. A row is a fault if the two names' characters do not agree with it.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from release_faults import owners

from aficionados.annotate import Book, annotate_work
from aficionados.annotate.names import Name, parse_name
from aficionados.core.records import WorkInfo
from aficionados.plumbing.files import read_text
from aficionados.text.formats.tei import read_tei

LABELS = Path(__file__).with_name("eltec_labels.tsv")


def is_fault(row: dict[str, str], owner: dict[Name, str]) -> bool:
    """Whether the annotator joined a labelled pair of names wrongly, or parted it wrongly."""
    names = [parse_name(row[column]) for column in ("name", "other")]
    if absent := [name for name in names if name not in owner]:
        raise SystemExit(f"{row['novel']} has no mention of {absent[0]}.")
    one, other = (owner[name] for name in names)
    joined = bool(one) and one == other
    return joined != (row["truth"] == "same")


def main() -> None:
    """Annotate the labelled novels, and count the faults of each kind."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    novels = defaultdict(list)
    for row in csv.DictReader(read_text(LABELS).splitlines(), delimiter="\t"):
        novels[row["novel"]].append(row)
    labelled: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for novel, rows in novels.items():
        edition = read_tei(folder / f"{novel}.xml")
        book = Book(WorkInfo(0, edition.title), edition.text, story_only=edition.story_only)
        owner = owners(annotate_work(book))
        for row in rows:
            labelled[row["kind"]] += 1
            if is_fault(row, owner):
                faults[row["kind"]] += 1
                print(f"{novel}: {row['kind']}, {row['name']} and {row['other']}")
    print("\n| Kind | Pairs | Faults |\n|---|--:|--:|")
    for kind in sorted(labelled):
        print(f"| {kind} | {labelled[kind]} | {faults[kind]} |")
    print(f"| All | {labelled.total()} | {faults.total()} |")


if __name__ == "__main__":
    main()

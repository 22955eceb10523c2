"""Count how many of the 2020 release's itemised list faults are gone from the frozen annotation.

Usage: python benchmark/annotation/release_faults.py FAULTS_TSV [--fresh]

FAULTS_TSV has the columns gutenberg_id, kind and release_entries. --fresh judges the annotator's
own output, with no corrections to the casts. A fault is gone if:

- place_or_thing, group, editorial_name: no character has the entry's name;
- split: one character has an alias of each entry;
- wrong_merge: the entry's aliases that the novel uses do not all belong to one character.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from aficionados.annotate import Book, annotate_works
from aficionados.annotate.names import Name, parse_name
from aficionados.core.records import Work
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.frozen import thaw
from aficionados.dataset.novel_aficionados import ANNOTATION
from aficionados.dataset.sources import fetch, release_sources
from aficionados.plumbing.files import read_text

# Often named in their books, but absent from the release's lists.
MISSING = {
    2701: "Queequeg",
    55: "Scarecrow",
    135: "Fantine",
    6130: "Patroclus",
    514: "Mrs. March",
    2542: "Dr. Rank",
    730: "Monks",
    19942: "Cunegonde",
}


def owners(work: Work) -> dict[Name, str]:
    """Each name in the novel, with the label that has most of it, or "" if most is unmarked."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in work.novel:
        for mention in sentence.mentions:
            if mention.category != "common":
                counts[sentence.text[mention.start : mention.end]][mention.label] += 1
    names: dict[Name, Counter[str]] = defaultdict(Counter)
    for wording, labels in counts.items():
        names[parse_name(wording)] += labels
    return {name: labels.most_common(1)[0][0] for name, labels in names.items()}


def is_gone(kind: str, entries: list[list[str]], owner: dict[Name, str]) -> bool:
    """Whether one fault of the 2020 casts is absent from our annotation."""
    held = [{owner[n] for n in map(parse_name, aliases) if n in owner} for aliases in entries]
    if kind == "split":
        return bool(set.intersection(*held) - {""})
    if kind == "wrong_merge":
        return len(held[0]) != 1 or held[0] == {""}
    return not owner.get(parse_name(entries[0][0]))


def works(fresh: bool) -> Iterator[Work]:
    """Give the 59 works, annotated afresh or as they were frozen."""
    if fresh:
        return annotate_works(Book(s.info, s.novel) for s in release_sources())
    return (thaw(ANNOTATION, *source) for source in release_sources())


def main() -> None:
    """Count the faults that are gone."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", type=Path)
    parser.add_argument("--fresh", action="store_true")
    arguments = parser.parse_args()
    faults = list(csv.DictReader(read_text(arguments.faults).splitlines(), delimiter="\t"))
    listed: Counter[str] = Counter()
    gone: Counter[str] = Counter()
    for entry, work in zip(read_catalog(), works(arguments.fresh), strict=True):
        owner, work_id = owners(work), work.info.work_id
        lines = read_text(fetch(entry.files["characters"])).splitlines()
        release = {
            aliases[0]: aliases for aliases in (x.split("\t")[-1].split("_") for x in lines[::-1])
        }
        checks = [
            (kind, names, is_gone(kind, [release[n] for n in names.split(" + ")], owner))
            for kind, names in (
                (f["kind"], f["release_entries"])
                for f in faults
                if f["gutenberg_id"] == str(work_id)
            )
        ]
        if name := MISSING.get(work_id):
            checks.append(("missing", name, bool(owner.get(parse_name(name)))))
        for kind, names, mended in checks:
            listed[kind] += 1
            gone[kind] += mended
            if not mended:
                print(f"Left in {work.info.title}: {kind}, {names}")
    print("\n| Kind | Listed | Gone |\n|---|--:|--:|")
    for kind in sorted(listed):
        print(f"| {kind} | {listed[kind]} | {gone[kind]} |")
    del listed["missing"], gone["missing"]
    print(f"| All but missing | {listed.total()} | {gone.total()} |")


if __name__ == "__main__":
    main()

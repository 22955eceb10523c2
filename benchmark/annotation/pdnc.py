"""Score the annotator's casts, with no corrections, against the human lists of PDNC.

Usage: python benchmark/annotation/pdnc.py GOLD_FOLDER SCORER

GOLD_FOLDER holds a folder for each novel, with novel_text.txt and character_info.csv. SCORER is a
script that takes one such folder and a characters.json, and prints its scores as JSON.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from aficionados.dataset.annotate import Book, annotate_work
from aficionados.dataset.records import WorkInfo
from aficionados.plumbing.files import read_text

MEASURES = ("precision", "recall", "f1", "link_recall", "unmatched_share", "split", "missed")


def score(folder: Path, scorer: Path) -> dict[str, float]:
    work = annotate_work(Book(WorkInfo(0, folder.name), read_text(folder / "novel_text.txt")))
    cast = [
        {"label": e.label, "aliases": e.aliases} for e in work.entities if e.category == "proper"
    ]
    with tempfile.TemporaryDirectory() as scratch:
        predicted = Path(scratch, "characters.json")
        predicted.write_text(json.dumps(cast), encoding="utf-8")
        return json.loads(subprocess.check_output([sys.executable, scorer, folder, predicted]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("scorer", type=Path)
    arguments = parser.parse_args()
    folders = sorted(path.parent for path in arguments.gold.glob("*/character_info.csv"))
    if not folders:
        parser.error(f"no folder in {arguments.gold} holds a character_info.csv")
    rows = {folder.name: score(folder, arguments.scorer) for folder in folders}
    rows["Mean"] = {measure: mean(row[measure] for row in rows.values()) for measure in MEASURES}
    print("| Novel |", " | ".join(MEASURES), "|\n|---|" + "--:|" * len(MEASURES))
    for name, row in rows.items():
        print(f"| {name} |", " | ".join(f"{row[measure]:.3f}" for measure in MEASURES), "|")


if __name__ == "__main__":
    main()

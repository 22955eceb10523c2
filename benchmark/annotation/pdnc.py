"""Score the annotator's casts, with no corrections, against the human lists of PDNC.

Usage: python benchmark/annotation/pdnc.py GOLD_FOLDER

GOLD_FOLDER holds a folder for each novel, with novel_text.txt and character_info.csv.
alias_scores.py defines the measures.
"""

import argparse
from pathlib import Path
from statistics import mean

from alias_scores import read_gold, score

from aficionados.annotate import Book, annotate_work
from aficionados.core.records import WorkInfo
from aficionados.plumbing.files import read_text


def score_novel(folder: Path) -> dict[str, float]:
    """Annotate one novel, and score its cast against the human list."""
    novel = read_text(folder / "novel_text.txt")
    work = annotate_work(Book(WorkInfo(0, folder.name), novel))
    cast = [entity.aliases for entity in work.entities if entity.category == "proper"]
    return score(novel, read_gold(folder / "character_info.csv"), cast)


def main() -> None:
    """Print a table with a row for each novel, then the means."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    gold = parser.parse_args().gold
    folders = sorted(path.parent for path in gold.glob("*/character_info.csv"))
    if not folders:
        parser.error(f"no folder in {gold} holds a character_info.csv")
    rows = {folder.name: score_novel(folder) for folder in folders}
    measures = list(rows[folders[0].name])
    rows["Mean"] = {measure: mean(row[measure] for row in rows.values()) for measure in measures}
    print("| Novel |", " | ".join(measures), "|\n|---|" + "--:|" * len(measures))
    for name, row in rows.items():
        print(f"| {name} |", " | ".join(f"{row[measure]:.3f}" for measure in measures), "|")


if __name__ == "__main__":
    main()

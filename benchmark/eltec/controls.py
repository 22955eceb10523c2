"""Score the name controls on the characters of `eltec`'s test split, beside chance.

python benchmark/eltec/controls.py FOLDER

Fails if either is further from chance than a test with hidden names should allow.
"""

import sys
import tempfile
from pathlib import Path

from aficionados import evaluate
from aficionados.dataset.novels import read_infos, read_works, write_novels

ALLOWED = 0.03


def main(folder: Path) -> None:
    gaps = []
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "own_books"
        write_novels(copy, read_works(folder, read_infos(folder, "test")), copy.name)
        for control in ("names-only", "absent-name"):
            scores = evaluate(control, data=copy, tasks="doppelganger", category="proper").scores
            mrr, chance, items = (
                scores[f"doppelganger.proper.{name}"] for name in ("mrr", "chance_mrr", "entities")
            )
            print(f"{control}: MRR {mrr:.3f}, chance {chance:.3f}, {items:.0f} characters")
            gaps.append(abs(mrr - chance))
    if max(gaps) > ALLOWED:
        sys.exit(f"A control is more than {ALLOWED} from chance.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

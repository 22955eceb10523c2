"""Draw the line-ups of a dataset from its built novels, and freeze them in the package.

    python benchmark/lineup/freeze.py lineup [--data dataset]

The seed is 0. Within a language, every novel gives at most the same number of line-ups: the least
that brings the test split to its size. Frozen items never change, so raise the dataset's version
before you freeze other ones.
"""

import argparse
from importlib import import_module
from pathlib import Path

from aficionados.dataset.lineup.frozen import FrozenNovel, read_frozen, write_frozen
from aficionados.dataset.lineup.sampling import CANDIDATES, Sampling, sample_lineups
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import read_manifest
from aficionados.plumbing.progress import progress

# For each dataset: its annotated novels, and the test questions wanted from each collection.
SOURCES = {
    "lineup": (["eltec"], 2400),
    "lineup_multilingual": (["eltec_fr", "eltec_de", "eltec_es", "eltec_pt"], 500),
}
MOST = 30


def draw(folder: Path, questions: int) -> list[FrozenNovel]:
    """Draw the line-ups of every split of one collection."""
    drawn = {}
    for split in read_manifest(folder).splits["works"]:
        infos = read_infos(folder, split)
        for work in progress(read_works(folder, infos), f"{folder.name} {split}", len(infos)):
            drawn[split, work.info.work_id] = sample_lineups(work, 0, Sampling(most=MOST))
    sizes = [len(lineups) for (split, _), lineups in drawn.items() if split == "test"]
    totals = {n: 2 * CANDIDATES * sum(min(size, n) for size in sizes) for n in range(1, MOST + 1)}
    most = next((n for n, total in totals.items() if total >= questions), MOST)
    print(f"{folder.name}: at most {most} line-ups a novel give {totals[most]} test questions.")
    return [
        FrozenNovel.of(work_id, split, lineups[:most])
        for (split, work_id), lineups in drawn.items()
        if lineups
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SOURCES)
    parser.add_argument("--data", type=Path, default=Path("dataset"))
    arguments = parser.parse_args()
    collections, size = SOURCES[arguments.name]
    novels = [novel for name in collections for novel in draw(arguments.data / name, size)]
    path = import_module(f"aficionados.dataset.{arguments.name}").FROZEN
    if path.exists() and read_frozen(path) != novels:
        raise SystemExit(f"{path} holds other line-ups. Raise the dataset's version first.")
    write_frozen(path, novels)

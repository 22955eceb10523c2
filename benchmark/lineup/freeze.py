"""Draw the line-ups of a dataset from its built novels, and freeze them in the package.

    python benchmark/lineup/freeze.py lineup [--data dataset]

The seed is 0. Only the size of a collection's test split has a say in how it is sampled. The
default rules are loosened, a step at a time, until they give enough questions. Every novel then
gives at most the same number of line-ups: the least that reaches the size.

Frozen items never change, so raise the dataset's version before you freeze other ones.
"""

import argparse
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from aficionados.dataset.lineup.frozen import FrozenNovel, read_frozen, write_frozen
from aficionados.dataset.lineup.sampling import CANDIDATES, Sampling, draw_lineups
from aficionados.dataset.lineup.suspects import suspects
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import read_manifest
from aficionados.plumbing.progress import progress

# For each dataset: its collections of novels, the test questions wanted from each, and the most
# line-ups that one novel may give.
SOURCES = {
    "lineup": (["eltec"], 2400, 30),
    "lineup_multilingual": (["eltec_fr", "eltec_de", "eltec_es", "eltec_pt"], 500, 12),
}
STEPS = [Sampling(), Sampling(6, 2), Sampling(6, 4), Sampling(10, 2), Sampling(10, 4)]


def draw(folder: Path, questions: int, most: int) -> list[FrozenNovel]:
    """Draw the line-ups of every split of one collection."""
    casts = {}
    for split in read_manifest(folder).splits["works"]:
        infos = read_infos(folder, split)
        for work in progress(read_works(folder, infos), f"{folder.name} {split}", len(infos)):
            casts[split, work.info.work_id] = suspects(work)
    for step in STEPS:
        sampling = replace(step, most=most)
        drawn = {key: draw_lineups(cast, [0, key[1]], sampling) for key, cast in casts.items()}
        sizes = [len(lineups) for (split, _), lineups in drawn.items() if split == "test"]
        totals = {n: 2 * CANDIDATES * sum(min(s, n) for s in sizes) for n in range(1, most + 1)}
        if totals[most] >= questions:
            break
    limit = next((n for n, total in totals.items() if total >= questions), most)
    print(f"{folder.name}: {replace(step, most=limit)} gives {totals[limit]} test questions.")
    return [
        FrozenNovel.of(work_id, split, lineups[:limit])
        for (split, work_id), lineups in drawn.items()
        if lineups
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SOURCES)
    parser.add_argument("--data", type=Path, default=Path("dataset"))
    arguments = parser.parse_args()
    collections, *sizes = SOURCES[arguments.name]
    novels = [novel for name in collections for novel in draw(arguments.data / name, *sizes)]
    path = import_module(f"aficionados.dataset.{arguments.name}").FROZEN
    if path.exists() and read_frozen(path) != novels:
        raise SystemExit(f"{path} holds other line-ups. Raise the dataset's version first.")
    write_frozen(path, novels)

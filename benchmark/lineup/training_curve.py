"""Show what each step of a blend adds on the line-up, and how its score grows with more novels.

    python benchmark/lineup/training_curve.py baselines/trained/bert-minilm-blend

It scores the test split, so it explains a recipe that is already fixed, and must choose nothing.
It prints two Markdown tables. After the blend has been trained and scored, every vector comes from
the cache.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy import sparse

from aficionados import Context
from aficionados.baselines.blend import RECORD, BlendRecord
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.vectors import Matrix
from aficionados.core.context import MASK
from aficionados.dataset.lineup.reading import read_lineups
from aficionados.dataset.lineup.suspects import SENTENCES
from aficionados.leaderboard.markdown import pipe_table
from aficionados.plumbing.progress import progress
from aficionados.training import ELTEC
from aficionados.training.blending import (
    EmbeddedNovel,
    accuracy,
    embed_novels,
    even_blend,
    fit_blend,
)
from aficionados.training.casts import training_works
from aficionados.training.lineups import TrainingNovel, draw_novels

SIZES = (3, 6, 12, 24)  # in novels
SUBSETS = 3  # of each size


def main(
    blend: Path,
    data: Path = ELTEC,
    lineup: Path = Path("dataset/lineup"),
    sizes: Sequence[int] = SIZES,
) -> None:
    record = BlendRecord.model_validate_json((blend / RECORD).read_text(encoding="utf-8"))
    encoders: list[Encoder] = [each.load() for each in record.encoders]
    train = embed_novels(encoders, draw_novels(training_works(data)))
    test = embed_novels(encoders, list(frozen_novels(lineup)))
    even, whole = even_blend(train), fit_blend(train)
    steps: dict[str, Callable[[list[Matrix], sparse.csr_array], Matrix]] = {
        "The first encoder": lambda vectors, _: vectors[0],
        "Whitened": lambda *given: even.parts(*given)[0],
        "Joined to the other encoders, whitened": lambda *given: np.hstack(even.parts(*given)[:-1]),
        "Joined to the words": even.join,
        "Weighted by training on line-ups": whole.join,
    }
    rows = [[name, f"{accuracy(test, join):.3f}"] for name, join in steps.items()]
    print(pipe_table(["Step", "Accuracy"], rows, 1), end="\n\n")

    rows = []
    for size in progress(sizes, "Training on fewer novels", unit="size"):
        subsets = list(subsets_of(train, size))
        rows.append(curve_row(subsets, [accuracy(test, fit_blend(s).join) for s in subsets]))
    rows.append(curve_row([train], [accuracy(test, whole.join)]))
    print(pipe_table(["Novels", "Contexts", "Lowest", "Highest", "Mean accuracy"], rows, 0))


def frozen_novels(folder: Path) -> Iterator[TrainingNovel]:
    """Yield each test novel's line-ups, whose two directions hold all its full-clue questions."""
    for novel in read_lineups(folder):
        lineups: dict[str, list[list[list[str]]]] = {}
        for row in novel.questions:
            if row["lineup_id"].endswith("a") and len(row["clue"]) == SENTENCES:
                _, clues = lineups.setdefault(row["lineup_id"], [row["candidates"], [[]] * 4])
                clues[row["answer"]] = row["clue"]
        every = np.array(list(lineups.values()))
        texts, places = np.unique(every, return_inverse=True)
        starts = ((text, text.index(MASK)) for text in texts.tolist())
        contexts = [Context(text, start, start + len(MASK), True) for text, start in starts]
        yield TrainingNovel(contexts, places.reshape(every.shape))


def subsets_of(novels: Sequence[EmbeddedNovel], size: int) -> Iterator[list[EmbeddedNovel]]:
    """Draw `SUBSETS` sets of novels, each with at least one line-up."""
    random, drawn = np.random.RandomState(size), 0
    while drawn < SUBSETS:
        some = [novels[n] for n in random.permutation(len(novels))[:size]]
        if any(len(novel.lineups) for novel in some):
            drawn += 1
            yield some


def curve_row(subsets: Sequence[Sequence[EmbeddedNovel]], scores: Sequence[float]) -> list[str]:
    contexts = fmean(sum(novel.stems.shape[0] for novel in some) for some in subsets)
    figures = (f"{summary(scores):.3f}" for summary in (min, max, fmean))
    return [str(len(subsets[0])), f"{contexts:,.0f}", *figures]


if __name__ == "__main__":
    main(Path(sys.argv[1]))

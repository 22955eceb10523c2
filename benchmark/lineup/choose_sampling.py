"""Choose how line-ups are drawn, and try shallow cues on them. It reads the training split alone.

    python benchmark/lineup/choose_sampling.py [--data dataset] > benchmark/lineup/sampling.md

"Near in prominence" is a limit on the ratio of the four characters' mentions. A narrow limit is
safer, and a wide one gives more questions. The rule takes the narrowest limit that keeps two thirds
of the questions that no limit gives, if prominence then stays within 0.04 of chance.

A model never sees the counts, so the test is whether it can read them off the sentences. A ridge
regression learns a character's log mentions from the words of sentences in other novels, and each
clue is given the candidate with the nearest estimate. Each figure is from one draw, and another
draw moves it by up to 0.03, so the limits cannot be told apart by that accuracy alone.
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

from aficionados.benchmark.metrics import count_ahead
from aficionados.core.context import Context
from aficionados.dataset.lineup.cues import language_cues
from aficionados.dataset.lineup.sampling import CANDIDATES, Lineup, Sampling, draw_lineups
from aficionados.dataset.lineup.suspects import Suspect, suspects
from aficionados.dataset.novels import read_infos, read_works

RATIOS = (2, 3, 4, 6, 10, np.inf)
MARGIN, KEPT = 0.04, 2 / 3
CUES = language_cues("en")
Feature = Callable[[Context], float | Sequence[float]]
Compare = Callable[[np.ndarray, np.ndarray], np.ndarray]


def nearness(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Score each pair of rows by how close they are."""
    return -np.square(a[:, None] - b[None]).sum(axis=2)


def centred(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Score each pair of rows by their product, once each side is centred on its four."""
    return (a - a.mean(axis=0)) @ (b - b.mean(axis=0)).T


def accuracy(lineups: Sequence[Lineup], feature: Feature, compare: Compare = nearness) -> float:
    """Answer in both directions from the mean of a feature over each character's sentences."""
    credit = []
    for lineup in lineups:
        means = [
            np.array([np.mean([np.atleast_1d(feature(c)) for c in own], axis=0) for own in half])
            for half in lineup.halves
        ]
        scores = compare(*means)
        better, tied = count_ahead(np.vstack([scores, scores.T]), [*range(CANDIDATES)] * 2)
        credit.append((better == 0) / (tied + 1))
    return float(np.mean(credit))


def estimate_prominence(casts: dict[int, list[Suspect]]) -> dict[Context, float]:
    """Estimate log mentions from each sentence, with a model that has not seen its novel."""
    rows = [
        (context, np.log(suspect.character.mentions), 1 / len(half), work_id)
        for work_id, cast in casts.items()
        for suspect in cast
        for half in suspect.halves
        for context in half.values()
    ]
    contexts, mentions, weights, works = zip(*rows, strict=True)
    words = TfidfVectorizer(min_df=20, token_pattern=r"\w+|[^\w\s]")
    estimates = cross_val_predict(
        Ridge(0.1),
        words.fit_transform(context.text for context in contexts),
        mentions,
        groups=works,
        cv=GroupKFold(5),
        params={"sample_weight": np.array(weights)},
    )
    return dict(zip(contexts, estimates, strict=True))


def main(data: Path) -> None:
    """Print both tables as Markdown."""
    works = read_works(data / "eltec", read_infos(data / "eltec", "train"))
    casts = {work.info.work_id: suspects(work) for work in works}
    prominence = estimate_prominence(casts)

    def draw(sampling: Sampling) -> list[Lineup]:
        return [each for n, cast in casts.items() for each in draw_lineups(cast, [0, n], sampling)]

    print("# Sampling line-ups\n\n`choose_sampling.py` wrote this page, from the training split.")
    print("\n| Ratio of mentions | Questions | Accuracy of estimated prominence |\n|--:|--:|--:|")
    drawn, fitting = {ratio: draw(Sampling(ratio=ratio)) for ratio in RATIOS}, []
    for ratio, lineups in drawn.items():
        found = accuracy(lineups, prominence.__getitem__)
        if len(lineups) >= KEPT * len(drawn[np.inf]) and found <= 1 / CANDIDATES + MARGIN:
            fitting.append(ratio)
        print(f"| {ratio} | {2 * CANDIDATES * len(lineups):,} | {found:.3f} |")
    print(f"\nThe rule chooses {fitting[0]}, and the package uses {Sampling.ratio:g}.")

    cues: dict[str, tuple[Feature, Compare]] = {
        name.replace("_", " "): (lambda c, p=pattern: bool(p.search(c.text)), nearness)
        for name, pattern in CUES.surface.items()
    } | {
        "length": (lambda c: len(c.text), nearness),
        "position of the mask": (lambda c: c.start / len(c.text), nearness),
        "commas, which are not matched": (lambda c: c.text.count(","), nearness),
        "all surface marks": (lambda c: CUES.marks(c.text), nearness),
        "all surface marks, centred on the four": (lambda c: CUES.marks(c.text), centred),
    }
    both = [draw(Sampling(match_surface=False)), drawn[Sampling.ratio]]
    print("\n| Cue | Sentences picked at random | Sentences matched (in use) |\n|---|--:|--:|")
    for name, cue in cues.items():
        print(f"| {name} |", *(f"{accuracy(lineups, *cue):.3f} |" for lineups in both))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("dataset"))
    main(parser.parse_args().data)

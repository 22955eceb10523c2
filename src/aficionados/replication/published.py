"""The papers' own figures. Nothing here was measured by this project.

Bruera and Herbelot's come from the result files and plots of their `doppelgangers` repository
at afbea85, and the correlations are read off a bar chart. Pairs are (nouns, names).
"""

from pathlib import Path

from aficionados.plumbing.yaml_files import read_yaml

_HEADLINES = read_yaml(Path(__file__).parents[1] / "leaderboard" / "data" / "published.yaml")

WORKS = 59
MODELS = ("count", "word2vec", "nonce2vec", "elmo", "bert-base", "bert-large")
VARIABLES = ("length", "cast size", "spread of mentions")


def _by_model(*figures: tuple[float, ...]) -> dict[str, tuple[float, ...]]:
    return dict(zip(MODELS, figures, strict=True))


def _median_ranks(task: str) -> dict[str, tuple[float, ...]]:
    return {
        model.lower().replace(" ", "-"): (ranks["common"], ranks["proper"])
        for model, ranks in _HEADLINES["median_ranks"][task].items()
    }


PAIRS = {
    ("doppelganger", "median_rank"): _median_ranks("doppelganger"),
    ("quality", "median_rank"): _median_ranks("quality"),
    ("doppelganger", "rsa"): _by_model(
        (0.31, 0.25), (0.51, 0.27), (0.52, 0.31), (0.76, 0.38), (0.81, 0.45), (0.81, 0.41)
    ),
    ("quality", "rsa"): _by_model(
        (0.02, 0.26), (0.20, 0.32), (0.14, 0.42), (0.23, 0.49), (0.30, 0.53), (0.16, 0.48)
    ),
}
CORRELATIONS = _by_model(
    (0.71, 0.81, 0.51),
    (0.81, 0.92, 0.52),
    (0.81, 0.90, 0.55),
    (0.76, 0.83, 0.52),
    (0.72, 0.72, 0.42),
    (0.76, 0.83, 0.48),
)
NEIGHBOURS = {
    "ADJ": (0.23, 0.14),
    "ADV": (0.12, 0.16),
    "DET": (0.77, 0.15),
    "NOUN": (0.20, 0.48),
    "PRON": (0.11, 0.16),
    "VERB": (0.42, 0.71),
}

# Morón Hernández, chapter 5.
PHI = _HEADLINES["metonymy"]["phi"]
SPEED_UP = 1000

"""Learning a projection of a frozen encoder's vectors: `aficionados train --projection`.

It is a discriminant analysis. The vectors are whitened, and each direction is then weighted by how
well a character keeps its place on it from one half of a novel to the other.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.loading import load_model
from aficionados.models.transformer.projection import Projection
from aficionados.plumbing.progress import notice, progress
from aficionados.training import ELTEC
from aficionados.training.casts import Cast, training_casts
from aficionados.training.folder import open_encoder, save_encoder
from aficionados.training.run import check_folders, command_line, development_score

SHRINKAGES = (0.5, 1.0, 2.0, 4.0)  # added to each variance before whitening, in mean variances
USUAL_CONTEXTS = 10  # behind a character's vector
LEAST_SIGNAL = 0.01  # of any direction, since new characters will differ in new ways

Halves = list[tuple[np.ndarray, np.ndarray]]  # a cast's vectors, in the shape of its contexts


class Moments(NamedTuple):
    """Each novel is centred on its own, so that style and setting count for nothing."""

    centre: np.ndarray
    total: np.ndarray  # the covariance of the contexts
    lasting: np.ndarray  # that between a character's mean in one half and in the other


def train_projection(
    model: str,
    output: str | Path,
    *,
    contexts: int = 20,
    pooling: str = "span",
    data: str | Path = ELTEC,
    development: str | Path = ELTEC,
    revision: str | None = None,
    device: str = "auto",
) -> dict[float | None, float]:
    """Save `model`, a Hub name or a folder, with its best projection in the folder `output`.

    It reads `contexts` of each character from each half, once, and draws nothing at random. The
    vectors are cached, so the same call resumes a stopped run. Returns the centred MRR on ELTeC's
    development split by shrinkage, with None for no projection.
    """
    name, output, development = str(model).removeprefix("hf:"), Path(output), Path(development)
    check_folders(output, development)
    casts = training_casts(Path(data), contexts)
    opened = open_encoder(name, revision, "cpu", pooling)
    options = {"revision": opened.revision, "pooling": pooling, "prompt": "", "device": device}
    encoder = Encoder(load_model(f"hf:{name}", options))
    found = moments(_embedded(encoder, casts))

    def score(projection: Projection) -> float:
        return development_score(lambda shown: projection(encoder.embed(shown)), development)

    width = len(found.centre)
    tried = {None: Projection(np.zeros(width), np.eye(width))} | {
        shrinkage: fit(found, shrinkage) for shrinkage in SHRINKAGES
    }
    scores = {}
    for shrinkage, projection in tried.items():
        scores[shrinkage] = score(projection)
        which = f"Shrinkage {shrinkage}" if shrinkage else "No projection"
        notice(f"{which}: centred MRR {scores[shrinkage]:.3f} on the development split.")
    best = max(scores, key=scores.__getitem__)
    settings = {"contexts": contexts, "pooling": pooling}
    flags = {"revision": opened.revision, "output": output, "data": data}
    command = f"{command_line(name, flags | settings)} --projection"
    record = {
        "format": 1,
        "command": command,
        "projection": {"shrinkage": best},
        "development": {str(shrinkage or "none"): each for shrinkage, each in scores.items()},
    }
    save_encoder(opened, output, record | settings, tried[best])
    return scores


def _embedded(encoder: Encoder, casts: list[Cast]) -> Iterator[Halves]:
    total = sum(len(group) for cast in casts for halves in cast for group in halves)
    with progress(None, "Embedding", total, "context") as bar:
        for cast in casts:
            groups = [group for halves in cast for group in halves]
            vectors = encoder.embed([context for group in groups for context in group])
            bar.update(len(vectors))
            each = np.split(vectors, np.cumsum(list(map(len, groups)))[:-1])
            yield list(zip(each[::2], each[1::2], strict=True))


def moments(novels: Iterable[Halves]) -> Moments:
    """One novel's vectors are held at a time."""
    centre = total = lasting = np.zeros(())
    count = weight = 0
    for cast in novels:
        rows = np.concatenate([half for halves in cast for half in halves])
        centred = rows - rows.mean(axis=0)
        centre, total = centre + rows.sum(axis=0), total + centred.T @ centred
        means = np.array([[half.mean(axis=0) for half in halves] for halves in cast])
        first, second = (means - means.mean(axis=0)).swapaxes(0, 1)
        # A character that is seldom seen in one half says little.
        seen = np.array([min(map(len, halves)) for halves in cast])
        lasting = lasting + (first.T * seen) @ second
        count, weight = count + len(rows), weight + seen.sum()
    return Moments(centre / count, total / count, (lasting + lasting.T) / (2 * weight))


def fit(found: Moments, shrinkage: float) -> Projection:
    variances, axes = np.linalg.eigh(found.total)
    whiten = axes / np.sqrt(variances.clip(0) + shrinkage * variances.mean() + 1e-12)
    signal, directions = np.linalg.eigh(whiten.T @ found.lasting @ whiten)
    signal = signal.clip(0)
    # In a mean of n contexts, a direction with the signal s has about the variance s + 1/n.
    share = (signal + LEAST_SIGNAL) / (signal + 1 / USUAL_CONTEXTS)
    # Turned back onto the model's axes, since rounding can flip or swap the directions.
    return Projection(found.centre, (whiten @ directions * np.sqrt(share)) @ (axes @ directions).T)

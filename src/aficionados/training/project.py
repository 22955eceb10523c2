"""Learning a projection of a frozen encoder's vectors: `aficionados train --projection`.

It is a discriminant analysis. The vectors are whitened, and each direction is then weighted by how
well a character keeps its place on it from one half of a novel to the other.
"""

import gc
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
from aficionados.training.run import (
    check_folders,
    command_line,
    development_score,
    find_encoder,
    open_encoder,
    save_encoder,
)

SHRINKAGES = (0.5, 1.0, 2.0, 4.0)  # added to each variance before whitening, in mean variances
USUAL_CONTEXTS = 10  # behind a character's vector
LEAST_SIGNAL = 0.01  # of any direction, since new characters will differ in new ways

Halves = list[tuple[np.ndarray, np.ndarray]]  # a cast's vectors, in the shape of its contexts


class Moments(NamedTuple):
    """The statistics from which a projection is fitted.

    Each novel is centred on its own, so that its style and setting count for nothing.

    Attributes:
        centre: The mean of all the contexts' vectors.
        total: The covariance of the contexts' vectors.
        lasting: The covariance between a character's mean vector in one half and in the other.
    """

    centre: np.ndarray
    total: np.ndarray
    lasting: np.ndarray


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
    device_map: str | None = None,
) -> dict[float | None, float]:
    """Learn a linear map of a frozen encoder's vectors, and save the encoder with it.

    Nothing is drawn at random. The vectors are cached, so the same call resumes a stopped run.

    Args:
        model: A Hugging Face encoder's name or folder.
        output: A new folder for the encoder and its projection, which `hf:` then loads.
        contexts: The most contexts of each character that are read from each half of a novel.
        pooling: Which tokens make a vector, as for `hf:`.
        data: The dataset of novels to learn from: ELTeC, or your own annotated books.
        development: The ELTeC dataset, whose development split chooses the shrinkage.
        revision: The revision of the encoder.
        device: `auto`, `cpu`, `cuda`, `cuda:N` or `mps`.
        device_map: How to spread the encoder over several devices, such as `auto`.

    Returns:
        The centred MRR on the development split for each shrinkage of the whitening, and under
        None for the encoder with no projection. The best of these is saved.

    Raises:
        AficionadosError: `data` holds a test novel, `output` is not empty, or the model is no
            plain encoder.
    """
    name, output, development = str(model).removeprefix("hf:"), Path(output), Path(development)
    claimed = check_folders(output, development)
    casts = training_casts(Path(data), contexts)
    checkpoint = find_encoder(name, revision, pooling)
    options = {"revision": checkpoint.revision, "pooling": pooling, "prompt": "", "device": device}
    if device_map:
        options["device_map"] = device_map
    tried, scores = _try_projections(Encoder(load_model(f"hf:{name}", options)), casts, development)
    gc.collect()  # so that the encoder has left memory before it is opened again to be saved
    best = max(scores, key=scores.__getitem__)
    settings = {"contexts": contexts, "pooling": pooling}
    flags = {"revision": checkpoint.revision, "output": output, "data": data}
    record = {
        "format": 1,
        "command": f"{command_line(name, flags | settings)} --projection",
        "projection": {"shrinkage": best},
        "development": {str(shrinkage or "none"): each for shrinkage, each in scores.items()},
    }
    save_encoder(open_encoder(checkpoint, "cpu"), claimed, record | settings, tried[best])
    return scores


def _try_projections(
    encoder: Encoder, casts: list[Cast], development: Path
) -> tuple[dict[float | None, Projection], dict[float | None, float]]:
    """Fit a projection for each shrinkage, and score each on the development split."""
    found = moments(_embedded(encoder, casts))

    def score(projection: Projection) -> float:
        return development_score(lambda shown: projection(encoder.embed(shown)), development)

    width = len(found.centre)
    tried: dict[float | None, Projection] = {None: Projection(np.zeros(width), np.eye(width))}
    tried |= {shrinkage: fit(found, shrinkage) for shrinkage in SHRINKAGES}
    scores = {}
    for shrinkage, projection in tried.items():
        scores[shrinkage] = score(projection)
        which = f"Shrinkage {shrinkage}" if shrinkage else "No projection"
        notice(f"{which}: centred MRR {scores[shrinkage]:.3f} on the development split.")
    return tried, scores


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
    """Gather the statistics of the novels' vectors, with one novel in memory at a time."""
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


def whitening_axes(covariance: np.ndarray, shrinkage: float) -> tuple[np.ndarray, np.ndarray]:
    """Give the principal axes divided by their shrunken deviations, and then the bare axes."""
    variances, axes = np.linalg.eigh(covariance)
    return axes / np.sqrt(variances.clip(0) + shrinkage * variances.mean() + 1e-12), axes


def fit(found: Moments, shrinkage: float) -> Projection:
    """Fit the projection that whitens vectors and then favours the directions that last.

    Args:
        found: The statistics of the training vectors.
        shrinkage: How many mean variances are added to each variance. More whitens less.
    """
    whiten, axes = whitening_axes(found.total, shrinkage)
    signal, directions = np.linalg.eigh(whiten.T @ found.lasting @ whiten)
    signal = signal.clip(0)
    # In a mean of n contexts, a direction with the signal s has about the variance s + 1/n.
    share = (signal + LEAST_SIGNAL) / (signal + 1 / USUAL_CONTEXTS)
    # Turned back onto the model's axes, since rounding can flip or swap the directions.
    return Projection(found.centre, (whiten @ directions * np.sqrt(share)) @ (axes @ directions).T)

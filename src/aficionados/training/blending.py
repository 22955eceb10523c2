"""Learning a blend of frozen encoders from line-ups: `aficionados train --lineups`.

The training novels' contexts give each encoder's whitening and each word's rarity. Their line-ups
then give the weight of each part of the vector, and of long contexts against short ones.
"""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy import sparse

from aficionados.baselines.blend import (
    RECORD,
    WEIGHTS,
    BlendedEncoder,
    BlendRecord,
    BlendWeights,
    relative_lengths,
    stems_of,
)
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.vectors import Matrix, lengths
from aficionados.dataset.novels import read_infos, read_works
from aficionados.models.transformer.projection import Projection
from aficionados.plumbing.progress import progress
from aficionados.training import ELTEC
from aficionados.training.casts import training_works
from aficionados.training.lineup_loss import fit_weighting
from aficionados.training.lineups import TrainingNovel, draw_novels, question_credits
from aficionados.training.project import whitening_axes
from aficionados.training.run import check_folders, command_line, writing

SHRINKAGE = 3.0  # added to each variance before whitening, in mean variances
UNSEEN_USES = 10  # added to each stem's count, so that an unseen stem weighs as a rare one does


class EmbeddedNovel(NamedTuple):
    """A training novel's line-ups, with its contexts' vectors from each encoder and their stems."""

    lineups: np.ndarray
    vectors: list[Matrix]
    stems: sparse.csr_array


def train_blend(
    model: str,
    output: str | Path,
    *,
    join: Sequence[str] = (),
    contexts: int = 20,
    seed: int = 0,
    data: str | Path = ELTEC,
    development: str | Path = ELTEC,
    revision: str | None = None,
    device: str = "auto",
) -> dict[str, float]:
    """Learn from line-ups how to blend frozen encoders' vectors with a context's rare words.

    The vectors are cached, so the same call resumes a stopped run.

    Args:
        model: A Hugging Face encoder's name or folder.
        output: A new folder for the blend, which `blend:` then loads.
        join: Further encoders, each as `NAME` or `NAME@REVISION`.
        contexts: The most contexts of each character that are read from each half of a novel.
        seed: Fixes which line-ups are drawn.
        data: The dataset of novels to learn from: ELTeC, or your own annotated books.
        development: The ELTeC dataset, whose development split is scored but chooses nothing.
        revision: The revision of `model`.
        device: `auto`, `cpu`, `cuda`, `cuda:N` or `mps`.

    Returns:
        The accuracy on line-ups that are drawn from the development novels: of `model` alone under
        "untrained", and of the blend under "blend".

    Raises:
        AficionadosError: `data` holds a test novel or no line-up, or `output` is not empty.
    """
    output, data, development = Path(output), Path(data), Path(development)
    claimed = check_folders(output, development)
    novels = draw_novels(training_works(data), contexts, seed)
    held_out = draw_novels(read_works(development, read_infos(development, "development")))
    named = [BlendedEncoder(name=str(model).removeprefix("hf:"), revision=revision)]
    named += map(_name_and_revision, [join] if isinstance(join, str) else join)
    encoders = [each.load(device=device) for each in named]
    weights = fit_blend(embed_novels(encoders, novels))
    embedded = embed_novels(encoders, [novel for novel in held_out if len(novel.lineups)])
    scores = {
        "untrained": accuracy(embedded, lambda vectors, _: vectors[0]),
        "blend": accuracy(embedded, weights.join),
    }
    first, *others = pinned = [
        BlendedEncoder(name=each.name, revision=encoder.model.info.revision)
        for each, encoder in zip(named, encoders, strict=True)
    ]
    flags = {"output": output, "data": data, "contexts": contexts, "seed": seed}
    joins = [word for each in others for word in ("--join", f"{each.name}@{each.revision}")]
    command = command_line(first.name, {"revision": first.revision} | flags)
    record = BlendRecord(encoders=pinned, command=f"{command} {shlex.join(['--lineups', *joins])}")
    with claimed.replace() as scratch, writing(output):
        weights.save(scratch / WEIGHTS)
        (scratch / RECORD).write_text(record.model_dump_json(indent=2) + "\n", encoding="utf-8")
    return scores


def _name_and_revision(text: str) -> BlendedEncoder:
    whole = str(text).removeprefix("hf:")
    if "@" not in whole or Path(whole).is_dir():
        return BlendedEncoder(name=whole)
    name, _, revision = whole.rpartition("@")
    return BlendedEncoder(name=name, revision=revision)


def embed_novels(
    encoders: Sequence[Encoder], novels: Sequence[TrainingNovel]
) -> list[EmbeddedNovel]:
    """Embed the contexts of each novel with each encoder."""
    embedded, total = [], sum(len(novel.contexts) for novel in novels)
    with progress(None, "Embedding", total, "context") as bar:
        for novel in novels:
            vectors = [encoder.embed(novel.contexts) for encoder in encoders]
            embedded.append(EmbeddedNovel(novel.lineups, vectors, stems_of(novel.contexts)))
            bar.update(len(novel.contexts))
    return embedded


def accuracy(
    novels: Sequence[EmbeddedNovel], join: Callable[[list[Matrix], sparse.csr_array], Matrix]
) -> float:
    """Score novels' line-ups, with the vectors that `join` makes of their vectors and stems."""
    each = (question_credits(join(novel.vectors, novel.stems), novel.lineups) for novel in novels)
    return fmean(chain.from_iterable(each))


def fit_blend(novels: Sequence[EmbeddedNovel]) -> BlendWeights:
    """Fit all of a blend's weights, on novels of which at least one has a line-up."""
    even = even_blend(novels)
    scales, powers = fit_weighting(
        (even.parts(novel.vectors, novel.stems), relative_lengths(novel.stems), novel.lineups)
        for novel in novels
    )
    return replace(even, scales=scales, powers=powers)


def even_blend(novels: Sequence[EmbeddedNovel]) -> BlendWeights:
    """Fit the whitenings and the rarities, so that each part's typical length is one."""
    by_encoder = zip(*(novel.vectors for novel in novels), strict=True)
    whitenings = list(map(_whitening, by_encoder))
    stems = sparse.vstack([novel.stems for novel in novels], format="csr")
    rarities = np.log((stems.shape[0] + UNSEEN_USES) / (stems.sum(axis=0) + UNSEEN_USES)) ** 2
    rarities /= _typical_length(stems @ sparse.diags_array(rarities))
    parts = len(whitenings) + 1
    return BlendWeights(whitenings, rarities.astype(np.float32), np.ones(parts), np.zeros(parts))


def _whitening(novels: Sequence[np.ndarray]) -> Projection:
    """Even out the directions in which the contexts of one novel differ from each other."""
    rows = np.concatenate(novels)
    covariance = np.cov(np.concatenate([own - own.mean(axis=0) for own in novels]), rowvar=False)
    whiten, axes = whitening_axes(covariance, SHRINKAGE)
    # Turned back onto the model's axes, since rounding can flip or swap the directions.
    unscaled = Projection(rows.mean(axis=0), (whiten @ axes.T).astype(np.float32))
    return replace(unscaled, matrix=unscaled.matrix / _typical_length(unscaled(rows)))


def _typical_length(rows: Matrix) -> float:
    return float(np.sqrt(np.mean(lengths(rows) ** 2))) or 1.0

"""Trained background vectors, and their folder: text, JSON and NumPy arrays, with no pickle."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from aficionados.baselines.background.settings import Training
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import atomic_folder, check_replaceable, read_text

RECORD = "background.json"
_ARRAYS = ("counts", "inputs", "outputs")


class Recipe(BaseModel):
    """`settings.background` is the corpus's name here, and no longer a path."""

    format: Literal[1] = 1
    settings: Training
    words: int
    text_sha256: str
    left_out: list[str]


@dataclass(frozen=True)
class Background:
    record: Recipe
    vocabulary: list[str]  # commonest first
    counts: np.ndarray
    inputs: np.ndarray  # the word vectors
    outputs: np.ndarray  # negative sampling's context vectors; no rows if it was not used


def check_output(folder: Path) -> None:
    ours = [RECORD, "vocabulary.txt", *(f"{name}.npy" for name in _ARRAYS)]
    check_replaceable(folder, ours if (folder / RECORD).exists() else [], "vectors")


def save(background: Background, folder: Path) -> None:
    with atomic_folder(folder) as scratch:
        (scratch / RECORD).write_bytes(background.record.model_dump_json(indent=2).encode())
        (scratch / "vocabulary.txt").write_bytes("\n".join(background.vocabulary).encode())
        for name in _ARRAYS:
            np.save(scratch / f"{name}.npy", getattr(background, name))


def load(folder: Path) -> Background:
    if not (folder / RECORD).is_file():
        raise AficionadosError(f"{folder} is not a folder of background vectors: no {RECORD}.")
    try:
        record = Recipe.model_validate_json(read_text(folder / RECORD))
        counts, inputs, outputs = (np.load(folder / f"{name}.npy") for name in _ARRAYS)
    except ValidationError as error:
        raise invalid(folder / RECORD, error) from error
    except (OSError, ValueError, EOFError) as error:
        raise AficionadosError(f"The vectors in {folder} are damaged: {error}") from error
    vocabulary = read_text(folder / "vocabulary.txt").split()
    if not len(vocabulary) == len(counts) == len(inputs):
        raise AficionadosError(f"The vectors in {folder} are damaged: they do not match the words.")
    return Background(record, vocabulary, counts, inputs, outputs)

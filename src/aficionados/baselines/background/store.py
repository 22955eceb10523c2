"""Saving and loading trained background vectors, as text, JSON and NumPy arrays with no pickle."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from aficionados.baselines.background.settings import Training
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import OutputFolder, atomic_folder, claim_folder, read_text

RECORD = "background.json"
_ARRAYS = ("counts", "inputs", "outputs")


class Recipe(BaseModel):
    """How a set of vectors was made.

    Attributes:
        format: The version of the folder's format.
        settings: The training's settings. Their `background` is the corpus's name, and no path.
        words: How many words were trained on.
        text_sha256: The hash of those words.
        left_out: The test texts that were found in the corpus, and left out.
    """

    format: Literal[1] = 1
    settings: Training
    words: int
    text_sha256: str
    left_out: list[str]


@dataclass(frozen=True)
class Background:
    """Trained word vectors.

    Attributes:
        record: How they were made.
        vocabulary: The words, commonest first.
        counts: How often each word occurred.
        inputs: The word vectors.
        outputs: The context vectors of negative sampling. It has no rows if that was not used.
    """

    record: Recipe
    vocabulary: list[str]
    counts: np.ndarray
    inputs: np.ndarray
    outputs: np.ndarray


def claim(folder: Path) -> OutputFolder:
    """Claim a folder that the user named. It must be new, empty, or an earlier set of vectors."""
    ours = [RECORD, "vocabulary.txt", *(f"{name}.npy" for name in _ARRAYS)]
    return claim_folder(folder, "a set of word vectors", ours if (folder / RECORD).exists() else [])


def save(background: Background, folder: Path | OutputFolder) -> None:
    """Write the vectors to a claimed folder, or to one of the pipeline's own."""
    with atomic_folder(folder) if isinstance(folder, Path) else folder.replace() as scratch:
        (scratch / RECORD).write_bytes(background.record.model_dump_json(indent=2).encode())
        (scratch / "vocabulary.txt").write_bytes("\n".join(background.vocabulary).encode())
        for name in _ARRAYS:
            np.save(scratch / f"{name}.npy", getattr(background, name))


def load(folder: Path) -> Background:
    """Read a folder of vectors, and refuse a damaged one."""
    if not (folder / RECORD).is_file():
        raise AficionadosError(f"{folder} is not a folder of background vectors: no {RECORD}.")
    try:
        record = Recipe.model_validate_json(read_text(folder / RECORD))
        counts, inputs, outputs = (
            np.load(folder / f"{name}.npy", allow_pickle=False) for name in _ARRAYS
        )
    except ValidationError as error:
        raise invalid(folder / RECORD, error) from error
    except (OSError, ValueError, EOFError) as error:
        raise AficionadosError(f"The vectors in {folder} are damaged: {error}") from error
    vocabulary = read_text(folder / "vocabulary.txt").split()
    if not len(vocabulary) == len(counts) == len(inputs):
        raise AficionadosError(f"The vectors in {folder} are damaged: they do not match the words.")
    return Background(record, vocabulary, counts, inputs, outputs)

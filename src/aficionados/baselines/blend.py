"""`blend:FOLDER`: encoders' whitened vectors and a context's rare words, joined into one vector.

`aficionados train --lineups` makes the folder. Each encoder gives one part of the vector, and the
words give the last.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field, ValidationError
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer

from aficionados import AficionadosError, Context, ModelInfo, load_model
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.tasks import task_names
from aficionados.benchmark.vectors import Matrix
from aficionados.core.context import MASK
from aficionados.dataset.held_out import words
from aficionados.models.options import checked
from aficionados.plumbing.errors import invalid, require
from aficionados.plumbing.files import read_text, sha256
from aficionados.plumbing.record import Record

require("torch", "baselines")

from safetensors import SafetensorError  # noqa: E402
from safetensors.numpy import load_file, save_file  # noqa: E402

from aficionados.models.transformer.projection import Projection  # noqa: E402

RECORD, WEIGHTS = "blend.json", "blend.safetensors"
STEM_LETTERS = 5  # so that "preach", "preached" and "preacher" count as one word
STEM_COLUMNS = 2**18  # into which stems are hashed
USUAL_STEMS = 20  # in a context


class BlendedEncoder(Record):
    """One of a blend's encoders: a Hugging Face name or folder, and the revision that it had."""

    name: str
    revision: str | None = None

    def load(self, **options: str) -> Encoder:
        """Load it as `hf:` does, so that the two share their cached vectors."""
        pinned = {"revision": self.revision} if self.revision else {}
        return Encoder(load_model(f"hf:{self.name}", pinned | options))


class BlendRecord(Record):
    """What `blend.json` holds: the encoders, and the command that trained the blend."""

    format: Literal[1] = 1
    encoders: list[BlendedEncoder] = Field(min_length=1)
    command: str


def stems_of(contexts: Sequence[Context]) -> sparse.csr_array:
    """Give each context a row, with a one for each word stem that it has."""

    def stems(context: Context) -> list[str]:
        return [word[:STEM_LETTERS] for word in words(context.text.replace(MASK, " "))]

    hasher = HashingVectorizer(
        analyzer=stems, n_features=STEM_COLUMNS, binary=True, norm=None, dtype=np.float32
    )
    return sparse.csr_array(hasher.transform(contexts))


def relative_lengths(stems: sparse.csr_array) -> np.ndarray:
    """Give each context's number of stems, as a multiple of the usual number."""
    return np.diff(stems.indptr).clip(1) / USUAL_STEMS


@dataclass(frozen=True)
class BlendWeights:
    """All that a blend has learnt.

    A part of a context's vector is multiplied by `scale * relative_length ** power`, so a context
    can count for more or less than the others in a character's mean.

    Attributes:
        whitenings: For each encoder, the map that centres and whitens its vectors.
        rarities: The weight of each column of stems.
        scales: The scale of each part.
        powers: The power of each part.
    """

    whitenings: Sequence[Projection]
    rarities: np.ndarray
    scales: np.ndarray
    powers: np.ndarray

    @property
    def parameters(self) -> int:
        """The number of weights."""
        own = self.rarities.size + self.scales.size + self.powers.size
        return own + sum(whitening.parameters for whitening in self.whitenings)

    def parts(self, vectors: Sequence[Matrix], stems: sparse.csr_array) -> list[Matrix]:
        """Give the weighted parts of some contexts, from each encoder's vectors and their stems."""
        plain = [whiten(own) for whiten, own in zip(self.whitenings, vectors, strict=True)]
        plain.append(stems @ sparse.diags_array(self.rarities))
        weights = self.scales * relative_lengths(stems)[:, None] ** self.powers
        return [
            sparse.diags_array(column) @ part
            for column, part in zip(weights.T.astype(np.float32), plain, strict=True)
        ]

    def join(self, vectors: Sequence[Matrix], stems: sparse.csr_array) -> sparse.csr_array:
        """Give the whole vectors of some contexts: their `parts`, side by side."""
        return sparse.hstack(list(map(sparse.csr_array, self.parts(vectors, stems))), format="csr")

    def save(self, path: Path) -> None:
        """Write the weights to a file."""
        arrays = {"rarities": self.rarities, "scales": self.scales, "powers": self.powers}
        for n, whitening in enumerate(self.whitenings):
            arrays |= {f"centre.{n}": whitening.centre, f"matrix.{n}": whitening.matrix}
        save_file({k: np.ascontiguousarray(each, np.float32) for k, each in arrays.items()}, path)

    @classmethod
    def load(cls, path: Path, encoders: int) -> "BlendWeights":
        """Read the weights of a blend of so many encoders."""
        try:
            saved = load_file(path)
            maps = [Projection(saved[f"centre.{n}"], saved[f"matrix.{n}"]) for n in range(encoders)]
            return cls(maps, saved["rarities"], saved["scales"], saved["powers"])
        except (OSError, KeyError, SafetensorError) as error:
            raise AficionadosError(f"{path} is missing or damaged. Train it again.") from error


class Blend:
    """Embeds one context at a time with a blend that `aficionados train --lineups` saved.

    Args:
        folder: The blend's folder.
        dtype: The encoders' precision.
        device: Where the encoders run.
    """

    tasks = task_names(masked=True)

    @checked
    def __init__(self, folder: str | Path, dtype: str = "float32", device: str = "auto") -> None:
        path = Path(folder) / RECORD
        if not path.is_file():
            raise AficionadosError(
                f"{folder} has no {RECORD}. `aficionados train --lineups` makes such a folder."
            )
        try:
            record = BlendRecord.model_validate_json(read_text(path, limit_mb=1))
        except ValidationError as error:
            raise invalid(path, error) from error
        self._weights = BlendWeights.load(path.with_name(WEIGHTS), len(record.encoders))
        self._encoders = [each.load(dtype=dtype, device=device) for each in record.encoders]
        self.shortened: set[Context] = set()
        sizes = (encoder.model.info.parameters or 0 for encoder in self._encoders)
        hashes = sha256(path) + sha256(path.with_name(WEIGHTS))
        self.info = ModelInfo(
            name=path.resolve().parent.name[:200],
            revision=hashlib.sha256(hashes.encode()).hexdigest(),
            dtype=dtype,
            parameters=sum(sizes) + self._weights.parameters,
            settings={
                "encoders": [each.model_dump() for each in record.encoders],
                "trained_by": record.command,
            },
        )

    def embed(self, contexts: Sequence[Context]) -> sparse.csr_array:
        """Give one vector for each context."""
        vectors = [encoder.embed(contexts) for encoder in self._encoders]
        for encoder in self._encoders:
            self.shortened |= encoder.shortened
            encoder.shortened.clear()
        return self._weights.join(vectors, stems_of(contexts))

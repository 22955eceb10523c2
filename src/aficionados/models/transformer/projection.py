"""The linear map that `aficionados train --projection` saves beside a network."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

FILE = "projection.safetensors"


@dataclass(frozen=True)
class Projection:
    """Subtracts `centre` from each vector, and multiplies the rest by `matrix`."""

    centre: np.ndarray
    matrix: np.ndarray

    @property
    def parameters(self) -> int:
        """The number of weights."""
        return self.centre.size + self.matrix.size

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Project each row."""
        return (vectors - self.centre) @ self.matrix

    @classmethod
    def load(cls, path: Path) -> "Projection":
        """Read a projection from its file."""
        return cls(**load_file(path))

    def save(self, folder: Path) -> None:
        """Write the projection into a model's folder."""
        arrays = {name: np.ascontiguousarray(each, np.float32) for name, each in vars(self).items()}
        save_file(arrays, folder / FILE)

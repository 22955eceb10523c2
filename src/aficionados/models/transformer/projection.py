"""The linear map that `aficionados train --projection` saves beside a network."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

FILE = "projection.safetensors"


@dataclass(frozen=True)
class Projection:
    centre: np.ndarray
    matrix: np.ndarray

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return (vectors - self.centre) @ self.matrix

    @classmethod
    def load(cls, path: Path) -> "Projection":
        return cls(**load_file(path))

    def save(self, folder: Path) -> None:
        arrays = {name: np.ascontiguousarray(each, np.float32) for name, each in vars(self).items()}
        save_file(arrays, folder / FILE)

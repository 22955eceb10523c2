"""An unfinished run's state, in a file beside its output."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_file

FORMAT = 1


@dataclass
class Progress:
    run: str  # the command, and the hashes of its model and its books
    step: int = 0
    scores: dict[int, float] = field(default_factory=dict)  # on the development split, by step
    best: dict[str, torch.Tensor] = field(default_factory=dict)  # the weights with the top score
    weights: dict[str, torch.Tensor] = field(default_factory=dict)
    optimiser: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def resume(cls, path: Path, run: str) -> "Progress":
        if not path.exists():
            return cls(run)
        try:
            saved = torch.load(path, map_location="cpu", weights_only=True)
            found = cls(**saved[FORMAT])
        except Exception as error:  # a damaged file can raise anything
            raise AficionadosError(f"{path} is damaged. Delete it to start again.") from error
        if found.run != run:
            raise AficionadosError(
                f"{path} holds an unfinished run of another model, data or settings. "
                "Finish that, delete the file, or choose another output."
            )
        return found

    def save(self, path: Path) -> None:
        with atomic_file(path) as scratch:
            torch.save({FORMAT: vars(self)}, scratch)

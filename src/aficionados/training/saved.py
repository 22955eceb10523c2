"""The state of an unfinished tuning run, which is kept in a file beside its output."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_file
from aficionados.training.run import writing

FORMAT = 1


@dataclass
class TrainingState:
    """All that is needed to go on with a run.

    Attributes:
        run: The command, with the hashes of its model and its books.
        step: The last step that was taken.
        scores: The score on the development split, by step.
        best: The weights that had the highest score.
        weights: The latest weights.
        optimiser: The optimiser's latest state.
    """

    run: str
    step: int = 0
    scores: dict[int, float] = field(default_factory=dict)
    best: dict[str, torch.Tensor] = field(default_factory=dict)
    weights: dict[str, torch.Tensor] = field(default_factory=dict)
    optimiser: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def resume(cls, path: Path, run: str) -> "TrainingState":
        """Read the state of `run` from a file, or start afresh if there is no file."""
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
        """Write the state, whole or not at all."""
        with atomic_file(path) as scratch, writing(path):
            torch.save({FORMAT: vars(self)}, scratch)

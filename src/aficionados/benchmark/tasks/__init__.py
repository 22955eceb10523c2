"""A task turns a dataset into jobs for the model, and the jobs' vectors into records."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from aficionados.benchmark.encoder import Group, context_key


@dataclass(frozen=True)
class Outcome:
    items: list[Any]
    matrices: dict[str, np.ndarray] = field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    """Some of one task's items: what the model sees, and how its vectors are judged.

    `gold` is whatever identifies the items and their answers, and never reaches the model.
    """

    task: str
    parts: list[Sequence[Group]]
    gold: Any
    judge: Callable[..., Outcome]  # takes one matrix per part


Job = list[Trial]  # embedded together, so a context that two tasks share is embedded once


def fingerprint(trials: Iterable[Trial]) -> str:
    digest = hashlib.sha256()
    for trial in trials:
        digest.update(json.dumps(trial.gold).encode())
        for groups in trial.parts:
            for group in groups:
                digest.update(b"".join(map(context_key, group)) + b"|")
    return digest.hexdigest()

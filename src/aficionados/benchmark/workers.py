"""Embedding on a Dask worker, which keeps one model loaded from job to job."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from aficionados.benchmark.encoder import Encoder, Group
from aficionados.benchmark.loading import Model, load_model
from aficionados.benchmark.result import ModelInfo
from aficionados.benchmark.vectors import Matrix

_lock = threading.Lock()
_loaded: dict[str, Encoder] = {}


@dataclass(frozen=True)
class RemoteEncoder:
    """Travels with each job. `model` is None if the worker can load it from `info.spec`."""

    run_id: str
    info: ModelInfo
    model: Model | None
    seed: int
    cache: bool

    def __call__(self, parts: Sequence[Sequence[Group]]) -> list[Matrix]:
        # Models are not expected to be thread-safe, and they use several cores by themselves.
        with _lock:
            if self.run_id not in _loaded:
                _loaded.clear()
                model = self.model or load_model(self.info.spec, self.info.options)
                model = model.described(revision=self.info.revision)
                _loaded[self.run_id] = Encoder(model, self.seed, self.cache)
            return _loaded[self.run_id].encode(parts)

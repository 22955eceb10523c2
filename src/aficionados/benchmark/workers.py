"""Embedding here or on a Dask worker, which keeps one model loaded from job to job."""

import threading
import uuid
from collections.abc import Sequence

from aficionados.benchmark.encoder import Encoder, Group
from aficionados.benchmark.loading import Model, load_model
from aficionados.benchmark.vectors import Matrix

_lock = threading.Lock()
_loaded: dict[str, Encoder] = {}


class Worker:
    """If `remote`, it is sent with each job, and carries a named model's name, not its weights."""

    def __init__(self, model: Model, seed: int, cache: bool, remote: bool) -> None:
        self.run_id, self.seed, self.cache = uuid.uuid4().hex, seed, cache
        self.info, self.options = model.info, model.options
        self.model = None if remote and model.module else model
        self.encoder = None if remote else Encoder(model, seed, cache)

    def __call__(self, sets: Sequence[Sequence[Group]]) -> tuple[list[Matrix], bool]:
        """The vectors, and whether the cache has proved stale."""
        if self.encoder:
            return self.encoder.encode(sets), self.encoder.stale
        # Models are not expected to be thread-safe, and they use several cores by themselves.
        with _lock:
            if self.run_id not in _loaded:
                _loaded.clear()
                model = self.model or load_model(self.info.spec, self.options)
                model = model.described(revision=self.info.revision, options=self.info.options)
                _loaded[self.run_id] = Encoder(model, self.seed, self.cache)
            return _loaded[self.run_id].encode(sets), _loaded[self.run_id].stale

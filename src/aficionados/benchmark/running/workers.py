"""Running jobs here or on a Dask worker, which keeps one model loaded from job to job."""

import threading
import uuid
from collections.abc import Sequence
from typing import NamedTuple

from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.loading import Model, load_model
from aficionados.benchmark.running.scorers import Cosines, PairScores
from aficionados.benchmark.task import Outcome, Trial
from aficionados.benchmark.vectors import lengths

_lock = threading.Lock()
_loaded: dict[str, Encoder] = {}


class Done(NamedTuple):
    outcomes: list[Outcome]
    widths: Sequence[int] = ()
    zeros: Sequence[bool] = ()  # for each vector, whether it holds nothing else
    stale: bool = False  # whether the cache has proved to be another model's
    uses_call: bool = False  # whether a vector from `embed` depended on the rest of its call


class Worker:
    """If `remote`, it is sent with each job, and carries a named model's name, not its weights."""

    def __init__(self, model: Model, seed: int, cache: bool, remote: bool) -> None:
        self.run_id, self.seed, self.cache = uuid.uuid4().hex, seed, cache
        self.info, self.options = model.info, model.options
        self.model = None if remote and model.module else model
        self.encoder = None if remote else Encoder(model, seed, cache, check_track=True)

    def __call__(self, trials: Sequence[Trial]) -> Done:
        if self.encoder:
            return _judge(self.encoder, trials)
        # Models are not expected to be thread-safe, and they use several cores by themselves.
        with _lock:
            if self.run_id not in _loaded:
                _loaded.clear()
                model = self.model or load_model(self.info.spec, self.options)
                model = model.described(
                    **self.info.model_dump(include={"revision", "options", "whiten"})
                )
                _loaded[self.run_id] = Encoder(model, self.seed, self.cache, check_track=True)
            return _judge(_loaded[self.run_id], trials)


def _judge(encoder: Encoder, trials: Sequence[Trial]) -> Done:
    shown = [groups for trial in trials for groups in trial.shown]
    if encoder.model.score_pairs and not shown[0][0][0].masked:
        scorer = PairScores(encoder.model, encoder.seed, encoder.on_call)
        return Done([trial.judge(scorer) for trial in trials])
    vectors = encoder.encode(shown)
    rest = iter(vectors)
    outcomes = [t.judge(Cosines(t.shown, [next(rest) for _ in t.shown])) for t in trials]
    zeros = [length == 0 for matrix in vectors for length in lengths(matrix).tolist()]
    return Done(
        outcomes, [matrix.shape[1] for matrix in vectors], zeros, encoder.stale, encoder.uses_call
    )

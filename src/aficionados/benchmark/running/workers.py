"""Running jobs here or on a Dask worker. A job is a list of trials, such as those of one work."""

import threading
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from aficionados.benchmark.running.asking import Asker
from aficionados.benchmark.running.cache import Request, caching
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.running.readers import Examiner, look_up
from aficionados.benchmark.running.scorers import Cosines, PairScores
from aficionados.benchmark.scorer import Pairs
from aficionados.benchmark.task import Outcome, Trial
from aficionados.benchmark.vectors import zero_rows
from aficionados.plumbing.progress import notice

BYTES_PER_TOKEN = 4  # about, in English

Method = Literal["vectors", "pairs", "questions"]


class JobOutput(NamedTuple):
    """What one job gives back.

    Attributes:
        outcomes: One for each trial.
        counts: Totals of what the model noted, such as `shortened`.
        widths: The widths of its vectors.
        vectors: How many entities and phrases got a vector.
        zeros: How many of those vectors were all zeros.
        stale: Whether cached answers of earlier jobs have proved to be another model's.
        depends_on_batch: Whether a vector from `embed` changed with the rest of its call.
        served_by: The model that a reader's server reported.
    """

    outcomes: list[Outcome]
    counts: Counter[str]
    widths: set[int]
    vectors: int
    zeros: int
    stale: bool
    depends_on_batch: bool
    served_by: str | None


def method_for(model: Model, trial: Trial) -> Method:
    """Choose how a model answers a trial, by what the trial declares and the model offers."""
    if trial.phrases and model.score_pairs:
        return "pairs"
    if trial.questions and (model.score_choices or model.answers is not None):
        return "questions"
    return "vectors"


class Runner:
    """Runs one model's jobs in this process. All the trials of a job use one method."""

    def __init__(self, model: Model, seed: int, cache: bool) -> None:
        self.model, self.cache = model, cache
        self.encoder = Encoder(model, seed, cache, check_track=True)
        self.pair_scores = PairScores(model, seed, cache)
        self.examiner = Examiner(model, seed, cache)
        self.askers = [*self.encoder.askers.values(), self.pair_scores.asker, self.examiner.asker]

    def __call__(self, trials: Sequence[Trial]) -> JobOutput:
        """Get the model's answers to a job's trials, and have each trial judge them."""
        counts, vectors = Counter[str](), []
        with caching(self.cache):
            match method_for(self.model, trials[0]):
                case "pairs":
                    outcomes = [trial.judge(self.pair_scores) for trial in trials]
                case "questions" if self.model.answers is not None:
                    choices, counts = look_up(self.model.answers, trials)
                    outcomes = [trial.judge(choices) for trial in trials]
                case "questions":
                    choices = self.examiner.examine(trials)
                    outcomes = [trial.judge(choices) for trial in trials]
                case "vectors":
                    vectors = self.encoder.encode([each for t in trials for each in t.shown])
                    rest = iter(vectors)
                    outcomes = [
                        t.judge(Cosines(t.shown, [next(rest) for _ in t.shown])) for t in trials
                    ]
        for asker in self.askers:
            counts += asker.counts
            asker.counts.clear()
        return JobOutput(
            outcomes,
            counts,
            widths={matrix.shape[1] for matrix in vectors},
            vectors=sum(matrix.shape[0] for matrix in vectors),
            zeros=sum(int(zero_rows(matrix).sum()) for matrix in vectors),
            stale=any(asker.stale for asker in self.askers),
            depends_on_batch=self.encoder.depends_on_batch,
            served_by=self.examiner.asker.served_by,
        )

    def report_progress(self, on_progress: Callable[[int], object]) -> None:
        """Call a function with the number of inputs that each call answers."""
        for asker in self.askers:
            asker.on_progress = on_progress

    def announce_cost(self, jobs: Iterable[Sequence[Trial]]) -> None:
        """Print how many requests and about how many tokens the jobs will send."""
        sizes: dict[str, dict[bytes, int | None]] = defaultdict(dict)
        calls = Counter[str]()
        with caching(self.cache):
            for asker, requests in (each for trials in jobs for each in self._requests(trials)):
                known = sizes[asker.unit]
                found = asker.unanswered(requests)
                new = [key for key, sent in found.items() if sent and key not in known]
                calls[asker.unit] += -(-len(new) // asker.requests_per_call(requests))
                known |= found
        where = self.model.info.settings.get("url", self.model.info.name)
        for unit, known in sizes.items():
            sent = [size for size in known.values() if size]
            notice(
                f"{len(sent):,} {unit}s, of about {-(-sum(sent) // BYTES_PER_TOKEN):,} tokens, "
                f"will be sent to {where} in about {calls[unit]:,} requests. "
                f"{len(known) - len(sent):,} are already answered."
            )

    def _requests(self, trials: Sequence[Trial]) -> Iterator[tuple[Asker, list[Request]]]:
        match method_for(self.model, trials[0]):
            case "vectors":
                yield from self.encoder.requests([each for t in trials for each in t.shown])
            case "questions":
                yield self.examiner.asker, list(self.examiner.requests(trials))
            case "pairs":
                rehearsal = _Rehearsal()
                for trial in trials:
                    trial.judge(rehearsal)
                yield self.pair_scores.asker, self.pair_scores.requests(rehearsal.asked)


class _Rehearsal(PairScores):
    """Notes the pairs that a trial asks for, and calls no model."""

    def __init__(self) -> None:
        self.asked: Pairs = []

    def pairs(self, pairs: Pairs) -> np.ndarray:
        self.asked = [*self.asked, *pairs]
        return np.zeros(len(pairs))


_lock = threading.Lock()
_runners: dict[str, Runner] = {}  # on a Dask worker, the runner of the current run


class RemoteRunner:
    """Travels with each job to a Dask worker, which keeps one model loaded from job to job.

    A model that was loaded by name travels as its name, and not as its weights.
    """

    def __init__(self, model: Model, seed: int, cache: bool) -> None:
        self.run_id, self.seed, self.cache = uuid.uuid4().hex, seed, cache
        self.info, self.options = model.info, model.options
        self.model = None if model.module else model

    def __call__(self, trials: Sequence[Trial]) -> JobOutput:
        """Run a job, after loading the model if this worker has not yet done so."""
        # Models are not expected to be thread-safe, and they use several cores by themselves.
        with _lock:
            if self.run_id not in _runners:
                _runners.clear()
                model = self.model or load_model(self.info.spec, self.options)
                facts = self.info.model_dump(include={"revision", "options", "whiten"})
                _runners[self.run_id] = Runner(model.described(**facts), self.seed, self.cache)
            return _runners[self.run_id](trials)

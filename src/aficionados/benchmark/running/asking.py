"""Asking a model through the cache: what goes in each call, and what is kept and trusted."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
from filelock import FileLock

from aficionados.benchmark.running.batching import as_answered, fill_calls
from aficionados.benchmark.running.cache import (
    Answer,
    Cache,
    Request,
    cache_file,
    caching_allowed,
    text_length,
)
from aficionados.benchmark.running.model import Model, user_code
from aficionados.benchmark.vectors import Matrix, lengths
from aficionados.core.context import context_key
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import make_folder
from aficionados.plumbing.progress import notice

CALL_SIZE = 2048  # contexts or pairs; a killed run loses at most one call
CHECKED_ONE_IN = 200  # of a free model's cached answers are asked again, besides the witnesses
GENERATIONS_TRIED = 3  # and kept, for a free model; a paid one's are never deleted
# How far rounding moves an answer from one batch to another, as a share of its length.
ROUNDING, HALF_ROUNDING = 1e-4, 0.03
COUNTED = ("shortened", "cut_off", "prompt_tokens", "completion_tokens")


class Asker:
    """Gets a model's answers to one kind of request, from the cache where it can.

    A subclass says how the model is called, and what counts as the same answer.

    Attributes:
        counts: Totals of the answers' notes, such as `shortened`, whether cached or not.
        on_progress: Called with the number of inputs that have just been answered.
        stale: Whether answers that were already handed out have proved to be another model's.
    """

    unit = "input"  # what messages call a request
    first_witnesses = 2

    def __init__(self, model: Model, kind: str, cache: bool = True) -> None:
        self.model = model
        self.counts: Counter[str] = Counter()
        self.on_progress: Callable[[int], object] = lambda size: None
        self.stale = False
        cached = cache and (model.info.revision or model.paid)
        self._cache = Cache(cache_file(model), kind) if cached else None
        self._generation: int | None = None  # chosen when the cache is first used
        self._written: set[bytes] = set()
        self._unchecked = 0
        self._has_witness = False

    def call(self, requests: Sequence[Request]) -> list[Answer]:
        """Call the model, past the cache."""
        raise NotImplementedError

    def call_again(self, requests: Sequence[Request]) -> list[Answer]:
        """Call the model on stored requests, in order to check them."""
        calls = fill_calls(([request] for request in requests), self.size, self.call_size)
        return [answer for call in calls for answer in self.call(call)]

    def accept(self, requests: Sequence[Request], answers: Sequence[Answer]) -> list[bool]:
        """Say which answers of one call may be stored. Raise an error if the call is unusable."""
        return [True] * len(answers)

    def comparable(self, answers: Sequence[Answer], stored: Sequence[Answer]) -> Matrix:
        """Put answers into rows whose relative distance shows a change: here, centred scores."""
        numbers, reference = (np.hstack([a.values for a in some]) for some in (answers, stored))
        return numbers - (reference.mean() if reference.size else 0)

    def size(self, request: Request) -> int:
        """Say how much of a call's room a request takes."""
        return 1

    def call_size(self) -> int:
        """Give the room in the next call."""
        return self.model.limit("call_size", CALL_SIZE)

    def witness_for(self, request: Request) -> Request | None:
        """Give the request itself if it is fit to be asked again, or else a stand-in, or None."""
        return request

    def trust(self, witnesses: Mapping[Request, Answer]) -> None:
        """Learn from the chosen generation what new answers must be like."""

    def check_retry(self, first: Sequence[Answer], second: Sequence[Answer]) -> None:
        """Raise an error if two tries of the same requests show a fault of the model."""

    def text_sent(self, request: Request) -> str | None:
        """Give the text that the model says it sends for a request, if it says."""
        return None

    def ask(
        self, requests: Sequence[Request], families: Sequence[Hashable] | None = None
    ) -> list[Answer]:
        """Give an answer to each request. Equal requests are asked once.

        Args:
            requests: In the order in which the model is to get them.
            families: One for each request. A call never holds two requests of one family.
        """
        keys = list(map(self._key, requests))
        by_key = dict(zip(keys, requests, strict=True))
        with self._lock():
            found = self._stored(by_key)
            self.on_progress(sum(self.size(by_key[key]) for key in found))
            by_family = defaultdict(list)
            for key, family in dict(zip(keys, families or keys, strict=True)).items():
                if key not in found:
                    by_family[family].append(key)
            calls = fill_calls(by_family.values(), lambda k: self.size(by_key[k]), self.call_size)
            threads = self.model.limit("concurrency", 1)
            answered = as_answered(lambda c: self.call([by_key[k] for k in c]), calls, threads)
            for call, answers in answered:
                self._keep({key: by_key[key] for key in call}, answers)
                found.update(zip(call, answers, strict=True))
                self.on_progress(sum(self.size(by_key[key]) for key in call))
        for answer in found.values():
            self.counts.update({k: int(answer.notes[k]) for k in COUNTED if k in answer.notes})
        return [found[key] for key in keys]

    def unanswered(self, requests: Iterable[Request]) -> dict[bytes, int | None]:
        """Give by key the bytes that each request would send, or None if it is in the cache."""
        by_key = {self._key(request): request for request in requests}
        with self._lock():
            found = self._stored(by_key)
        return {
            key: None if key in found else len((self.text_sent(r) or "").encode()) or text_length(r)
            for key, r in by_key.items()
        }

    def requests_per_call(self, requests: Sequence[Request]) -> int:
        """Estimate how many requests like these fit into one call."""
        room = self.call_size() * len(requests)
        return max(1, room // max(1, sum(map(self.size, requests))))

    def stop_caching(self) -> None:
        """Use the cache no more, and keep later runs from the entries that this one used."""
        if self._cache and self._generation:
            self._cache.distrust(self._generation)
        self._cache = None

    def shortened(self, request: Request) -> dict[str, int]:
        """Take a request's contexts out of the model's `shortened`, and give the note of them."""
        reported = getattr(self.model.instance, "shortened", None)
        if not isinstance(reported, set) or not reported:
            return {}
        cut = {context for group in request for context in group if context in reported}
        reported -= cut
        return {"shortened": len(cut)} if cut else {}

    def is_unchanged(self, stored: Mapping[Request, Answer]) -> bool:
        """Ask stored requests again, and tell whether the answers differ only by rounding."""
        requests, old = list(stored), list(stored.values())
        fresh = self.call_again(requests)
        floor = HALF_ROUNDING if self.model.paid or "16" in (self.model.info.dtype or "") else 0
        if self._within(fresh, old, max(floor, ROUNDING)):
            return True
        # A second try, in other batches, tells a changed model from a noisy or a faulty reply.
        again = [answer for r in requests for answer in self.call([r])]
        self.check_retry(fresh, again)
        noise = 4 * float(self._moved(again, fresh).max())
        return self._within(again, old, max(floor, ROUNDING, min(noise, self.most_noise())))

    def most_noise(self) -> float:
        """Give the largest change that is ever put down to noise, as a share of the answer."""
        return 0.5 if self.model.paid else HALF_ROUNDING

    def _within(self, fresh: Sequence[Answer], stored: Sequence[Answer], allowed: float) -> bool:
        moved = self._moved(fresh, stored)
        # Half precision moves a rare vector ten times as far as most.
        most = ROUNDING if allowed == ROUNDING else min(10 * allowed, 0.5)
        return bool(np.quantile(moved, 0.5, method="lower") <= allowed and moved.max() <= most)

    def _moved(self, fresh: Sequence[Answer], stored: Sequence[Answer]) -> np.ndarray:
        if [a.values.shape for a in fresh] != [a.values.shape for a in stored]:
            return np.array([1.0])
        a, b = self.comparable(fresh, stored), self.comparable(stored, stored)
        return lengths(a - b) / np.maximum(lengths(a), lengths(b)).clip(min=np.finfo(float).tiny)

    def _key(self, request: Request) -> bytes:
        with user_code("The model"):
            text = self.text_sent(request)
        return request_key(request) if text is None else digest(text.encode(errors="replace"))

    def _usable_cache(self) -> Cache | None:
        return self._cache if caching_allowed() else None

    def _lock(self) -> AbstractContextManager[Any]:
        """Keep two runs of a paid model from both paying for one request."""
        if not ((cache := self._usable_cache()) and self.model.paid):
            return nullcontext()
        make_folder(cache.path.parent)
        return FileLock(cache.path.with_suffix(".lock"))

    def _stored(self, requests: Mapping[bytes, Request]) -> dict[bytes, Answer]:
        if not (cache := self._usable_cache()):
            return {}
        self._generation = self._generation or self._choose_generation(cache)
        found = cache.get(self._generation, list(requests))
        sample = {requests[key]: found[key] for key in self._sample(found, requests)}
        if not sample or self.is_unchanged(sample):
            return found
        cache.distrust(self._generation)
        self._generation, self.stale = self._set_aside(cache), True
        self._written, self._has_witness = set(), False
        return {}

    def _choose_generation(self, cache: Cache) -> int:
        generations = cache.generations()[:GENERATIONS_TRIED]
        for generation in generations:
            witnesses = cache.witnesses(generation)
            try:
                if witnesses and self.is_unchanged(witnesses):
                    self.trust(witnesses)
                    self._has_witness = True
                    return generation
            except AficionadosError:
                if self.model.paid:  # a server's fault is no reason to pay again
                    raise
        return self._set_aside(cache) if generations else cache.new_generation()

    def _set_aside(self, cache: Cache) -> int:
        notice(
            f"{self.model.info.name} no longer gives its cached answers, so they are set aside "
            "and it is asked again."
        )
        return cache.new_generation(keep=None if self.model.paid else GENERATIONS_TRIED - 1)

    def _sample(self, found: Iterable[bytes], requests: Mapping[bytes, Request]) -> list[bytes]:
        """Choose cached answers to check, since a change may spare the few witnesses."""
        if self.model.paid:
            return []
        earlier = [k for k in found if k not in self._written and self._can_witness(requests[k])]
        self._unchecked += len(earlier)
        if self._unchecked < 2 * CHECKED_ONE_IN:
            return []
        count, self._unchecked = self._unchecked // CHECKED_ONE_IN, 0
        return earlier[:count]

    def _keep(self, requests: Mapping[bytes, Request], answers: Sequence[Answer]) -> None:
        good = self.accept(list(requests.values()), answers)
        if (cache := self._usable_cache()) and self._generation:
            kept = {k: a for k, a, is_good in zip(requests, answers, good, strict=True) if is_good}
            witnesses = {key: requests[key] for key in kept if self._can_witness(requests[key])}
            unchecked = kept and not witnesses and not self._has_witness
            if unchecked and (stand_in := self.witness_for(requests[next(iter(kept))])):
                key = self._key(stand_in)
                witnesses[key], [kept[key]] = stand_in, self.call([stand_in])
            cache.put(self._generation, kept, witnesses, self.first_witnesses)
            self._written.update(kept)
            self._has_witness |= bool(witnesses)

    def _can_witness(self, request: Request) -> bool:
        return self.witness_for(request) == request


def request_key(request: Request) -> bytes:
    """Hash a request's whole content."""
    return digest(b"|".join(b"".join(map(context_key, group)) for group in request))


def shuffled(keys: Sequence[bytes], seed: int) -> list[int]:
    """Give an order for the keys that depends on the seed and their content alone."""
    return sorted(range(len(keys)), key=lambda index: digest(b"%d" % seed + keys[index]))


def digest(data: bytes) -> bytes:
    """Hash bytes into 16."""
    return hashlib.blake2b(data, digest_size=16).digest()

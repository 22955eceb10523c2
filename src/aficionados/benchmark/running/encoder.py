"""Vectors from a model, which is called in an order that tells it nothing, through the cache."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from aficionados.benchmark.running.cache import VectorCache
from aficionados.benchmark.running.calling import call_model
from aficionados.benchmark.running.loading import Model
from aficionados.benchmark.running.whitening import whitened
from aficionados.benchmark.vectors import Matrix, average, differ, lengths, stack
from aficionados.core.context import Context, Group, context_key
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

CALL_SIZE = 2048  # a killed run loses at most one call
TRIED_APART = 8
CHECKED_ONE_IN = 200  # of the cached contexts are embedded again
# How far rounding moves a vector from one batch to another, as a share of its length.
ROUNDING, HALF_ROUNDING = 1e-4, 0.03


class Encoder:
    """Gives one vector per group of contexts, from either kind of model."""

    def __init__(
        self, model: Model, seed: int = 0, cache: bool = True, check_track: bool = False
    ) -> None:
        if model.info.whiten and (model.grouped or model.score_pairs):
            raise AficionadosError(
                f"Whitening needs a vector for each context, from `embed`, and {model.info.name} "
                f"offers {'embed_groups' if model.grouped else 'score_pairs'}."
            )
        self.model, self.seed = model, seed
        self.uses_call = False  # whether a vector from `embed` changed with the rest of its call
        self.on_call: Callable[[int], object] = lambda size: None  # to show progress
        self._kinds_to_try = {True, False} if check_track and not model.paid else set()
        self.cache = VectorCache(model) if cache and model.info.revision else None
        self.stale = False  # whether the cache was found to hold another model's vectors
        self._written: set[bytes] = set()
        self._checked_kinds: set[bool] = set()
        self._unchecked = 0
        if self.cache and model.paid:
            notice(f"{model.info.name} is paid by the request, so its cache is not checked.")

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        """One row per context."""
        return self.encode([[[context] for context in contexts]])[0]

    def encode(self, sets: Sequence[Sequence[Group]]) -> list[Matrix]:
        """A matrix for each set of groups, with a row per group. `embed_groups` sees one set."""
        if self.model.grouped:
            return [self._embed_together(groups) for groups in sets]
        contexts = list(dict.fromkeys(c for groups in sets for group in groups for c in group))
        vectors = self._embed_distinct(contexts)
        row = {context: index for index, context in enumerate(contexts)}
        pool = whitened if self.model.info.whiten else average
        return [pool(vectors, [[row[c] for c in group] for group in groups]) for groups in sets]

    def _embed_distinct(self, contexts: list[Context]) -> Matrix:
        keys = [context_key(context) for context in contexts]
        order, found = shuffled(keys, self.seed), self._cached(keys)
        earlier = [i for i in order if keys[i] in found and keys[i] not in self._written]
        sample = self._sample(earlier, contexts)
        cached = [found[keys[index]] for index in sample]
        if sample and not self._agrees([contexts[index] for index in sample], cached):
            found = {}
        done = [index for index, key in enumerate(keys) if key in found]
        blocks = [found[keys[index]] for index in done]
        missing = [index for index in order if keys[index] not in found]
        for start in range(0, len(missing), CALL_SIZE):
            chosen = missing[start : start + CALL_SIZE]
            blocks.append(call_model(self.model, [contexts[index] for index in chosen]))
            self._try_apart([contexts[index] for index in chosen], blocks[-1])
            if self.cache:
                self._store({keys[i]: blocks[-1][n : n + 1] for n, i in enumerate(chosen)})
            self.on_call(len(chosen))
        return stack(blocks)[np.argsort(done + missing)]

    def _try_apart(self, call: list[Context], vectors: Matrix) -> None:
        """Embed a few of a real call's contexts again without the rest, once for each kind."""
        if len(call) > 1 and call[0].masked in self._kinds_to_try:
            self._kinds_to_try.remove(call[0].masked)
            few = np.arange(len(call))[-min(TRIED_APART, len(call) // 2) :]
            try:
                self.uses_call |= differ(
                    vectors[few], call_model(self.model, [call[n] for n in few])
                )
            except AficionadosError:  # it cannot do without the rest
                self.uses_call = True
            if self.uses_call and self.cache:  # whose entries hold only within their own calls
                self.cache.clear()
                self.cache = None

    def _sample(self, cached: list[int], contexts: list[Context]) -> list[int]:
        """Which of the cached contexts to embed again. Masked and plain ones each get a check."""
        self._unchecked += len(cached)
        kinds = {contexts[index].masked for index in cached}
        if kinds <= self._checked_kinds and self._unchecked < CHECKED_ONE_IN:
            return []
        sample = cached[: max(2, self._unchecked // CHECKED_ONE_IN)]
        if len(sample) > 4:  # only a long context shows a change of the token limit
            sample[-1] = max(cached, key=lambda index: len(contexts[index].text))
        self._unchecked, self._checked_kinds = 0, self._checked_kinds | kinds
        return sample

    def _embed_together(self, groups: Sequence[Group]) -> Matrix:
        keys = [_digest(b"".join(map(context_key, group))) for group in groups]
        order = shuffled(keys, self.seed)
        call = [groups[index] for index in order]
        self._probe(call)
        key = _digest(b"groups" + b"".join(keys[index] for index in order))
        if (matrix := self._cached([key]).get(key)) is None:
            self._store({key: (matrix := call_model(self.model, call))})
        return matrix[np.argsort(order)]

    def _probe(self, groups: Sequence[Group]) -> None:
        """A whole call is too dear to repeat, so a small one is cached too, and repeated."""
        masked = groups[0][0].masked
        if self.cache and not self.model.paid and masked not in self._checked_kinds:
            self._checked_kinds.add(masked)
            small = self.cache.probe([list(group[:2]) for group in groups[:3]])
            key = _digest(b"probe %d" % masked)
            cached = self._cached([key]).get(key)
            if cached is None or not self._agrees(small, [cached]):
                self._store({key: call_model(self.model, small)})

    def _agrees(self, inputs: list[Any], cached: list[Matrix]) -> bool:
        """Whether the model still gives the cached vectors. If not, the cache is emptied."""
        if self.cache is None or self.model.paid:
            return True
        fresh = call_model(self.model, inputs)
        if all(block.shape[1] == fresh.shape[1] for block in cached):
            moved = _moved(fresh, stack(cached))
            if moved.max() <= ROUNDING:
                return True
            # Half precision moves a rare vector ten times as far as most.
            allowed = min(self._rounding(inputs, fresh), HALF_ROUNDING)
            if np.quantile(moved, 0.5, method="lower") <= allowed and moved.max() <= 10 * allowed:
                return True
        notice(
            f"{self.model.info.name} no longer gives its cached vectors, so they are computed "
            "again. Change its revision whenever its weights or settings change."
        )
        self.cache.clear()
        self.stale = True
        self._written.clear()
        return False

    def _rounding(self, inputs: list[Any], fresh: Matrix) -> float:
        """As the model's dtype implies, or else as it shows from one batch to another."""
        if "16" in (self.model.info.dtype or ""):
            return HALF_ROUNDING
        calls = [inputs] if self.model.grouped else [[each, each] for each in inputs]
        again = stack([call_model(self.model, call) for call in calls])
        return 4 * float(_moved(fresh, again if self.model.grouped else again[::2]).max())

    def _cached(self, keys: Sequence[bytes]) -> dict[bytes, Matrix]:
        usable = [key for key in keys if key in self._written] if self.stale else keys
        return self.cache.get(usable) if self.cache else {}

    def _store(self, entries: dict[bytes, Matrix]) -> None:
        if self.cache:
            self.cache.put(entries)
            self._written.update(entries)


def shuffled(keys: Sequence[bytes], seed: int) -> list[int]:
    """An order that depends on the seed and the content alone."""
    return sorted(range(len(keys)), key=lambda index: _digest(b"%d" % seed + keys[index]))


def _moved(a: Matrix, b: Matrix) -> np.ndarray:
    """Each row's distance from its counterpart, as a share of the longer one."""
    return lengths(a - b) / np.maximum(lengths(a), lengths(b)).clip(min=np.finfo(float).tiny)


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()

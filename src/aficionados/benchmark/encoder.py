"""The only place where a model is called: in an order that tells it nothing, through the cache."""

import hashlib
from collections.abc import Sequence

import numpy as np

from aficionados.benchmark.cache import VectorCache
from aficionados.benchmark.loading import Model, user_code
from aficionados.benchmark.vectors import Matrix, as_matrix, average, stack
from aficionados.dataset.context import Context

Group = Sequence[Context]

# A killed run loses at most one call.
CALL_SIZE = 2048


def context_key(context: Context) -> bytes:
    whole = f"{context.start} {context.end} {context.masked:d} {context.text}"
    return _digest(whole.encode(errors="surrogatepass"))


class Encoder:
    """Gives one vector per group of contexts, from either kind of model."""

    def __init__(self, model: Model, seed: int = 0, cache: bool = True) -> None:
        self.model = model
        self.salt = str(seed).encode()
        usable = cache and model.info.revision
        self.cache = VectorCache(model) if usable else None

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        """One row per context."""
        return self.encode([[[context] for context in contexts]])[0]

    def encode(self, parts: Sequence[Sequence[Group]]) -> list[Matrix]:
        """One matrix per part, with a row per group. A part is what `embed_groups` sees at once."""
        if self.model.grouped:
            return [self._embed_part(groups) for groups in parts]
        contexts = list(dict.fromkeys(c for groups in parts for group in groups for c in group))
        vectors = self._embed_distinct(contexts)
        row = {context: index for index, context in enumerate(contexts)}
        return [average(vectors, [[row[c] for c in group] for group in part]) for part in parts]

    def _embed_distinct(self, contexts: list[Context]) -> Matrix:
        keys = [context_key(context) for context in contexts]
        found = self.cache.get(keys) if self.cache else {}
        done = [index for index, key in enumerate(keys) if key in found]
        blocks = [found[keys[index]] for index in done]
        missing = [index for index in self._shuffle(keys) if keys[index] not in found]
        for start in range(0, len(missing), CALL_SIZE):
            chosen = missing[start : start + CALL_SIZE]
            blocks.append(self._call([contexts[index] for index in chosen], "context"))
            if self.cache:
                self.cache.put({keys[i]: blocks[-1][n : n + 1] for n, i in enumerate(chosen)})
        return stack(blocks)[np.argsort(done + missing)]

    def _embed_part(self, groups: Sequence[Group]) -> Matrix:
        keys = [_digest(b"".join(map(context_key, group))) for group in groups]
        order = self._shuffle(keys)
        key = _digest(b"groups" + b"".join(keys[index] for index in order))
        matrix = self.cache.get([key]).get(key) if self.cache else None
        if matrix is None:
            matrix = self._call([list(groups[index]) for index in order], "group")
            if self.cache:
                self.cache.put({key: matrix})
        return matrix[np.argsort(order)]

    def _shuffle(self, keys: Sequence[bytes]) -> list[int]:
        """An order that depends on the seed and the content alone."""
        return sorted(range(len(keys)), key=lambda index: _digest(self.salt + keys[index]))

    def _call(self, inputs: list[Context] | list[list[Context]], unit: str) -> Matrix:
        rows = len(inputs)
        with user_code("The model"):
            output = self.model.function(inputs)
        return as_matrix(output, rows, unit)


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()

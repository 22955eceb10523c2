"""The vectors that an endpoint has given, kept by their text."""

import hashlib
import json
from collections.abc import Sequence

from filelock import FileLock

from aficionados.benchmark.running.cache import VectorCache
from aficionados.benchmark.vectors import Matrix
from aficionados.plumbing.files import cache_dir

FORMAT = 1


class Answers(VectorCache):
    """These were paid for, so they need no revision, and no change to our code outdates them."""

    def __init__(self, *identity: str | int | None) -> None:
        name = hashlib.sha256(json.dumps([FORMAT, *identity]).encode()).hexdigest()
        self.path = cache_dir() / "answers" / f"{name}.sqlite"

    def find(self, texts: Sequence[str]) -> dict[str, Matrix]:
        keys = {_key(text): text for text in texts}
        return {keys[key]: row for key, row in self.get(list(keys)).items()}

    def keep(self, texts: Sequence[str], vectors: Matrix) -> None:
        self.put({_key(text): vectors[n : n + 1] for n, text in enumerate(texts)})

    def lock(self) -> FileLock:
        """Held from looking up a text to keeping its answer, so that no other run asks for it."""
        return FileLock(self.path.with_suffix(".lock"))


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()

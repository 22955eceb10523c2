"""The cache: a model's answers on disk, for every kind of request.

Each model has one SQLite file, which runs can share and which survives a killed run. No key can
know all that a model depends on, such as the weights behind a server's address. So the entries
are kept in **generations**, each with a few **witnesses**: requests that are stored in full, so
that they can be asked again. A run reads and writes only a generation whose witnesses the model
still answers in the same way.
"""

import hashlib
import inspect
import io
import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from scipy import sparse

from aficionados.benchmark.running.builtin import BUILTIN_RUN_OPTIONS
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.running.source_files import is_ours, module_file, source_hash
from aficionados.benchmark.vectors import Matrix
from aficionados.core.context import Context
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import cache_dir, make_folder
from aficionados.plumbing.progress import notice

FORMAT = 3
_TABLES = """
CREATE TABLE IF NOT EXISTS answers (
    kind TEXT, generation INT, key BLOB, data BLOB, crc INT, PRIMARY KEY (kind, generation, key));
CREATE TABLE IF NOT EXISTS witnesses (
    kind TEXT, generation INT, place INT, key BLOB, request TEXT,
    PRIMARY KEY (kind, generation, place));
"""
_LATEST, _LONGEST = -2, -1  # places of witnesses; the first ever stored have 0 and up
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_allowed = ContextVar("cache_allowed", default=True)
T = TypeVar("T")

# Groups of contexts: a single context, a whole cast, or a clue or target and then its candidates.
Request: TypeAlias = tuple[tuple[Context, ...], ...]


class Answer(NamedTuple):
    """A model's answer to one request.

    Attributes:
        values: Vectors, or one row of scores. The row is empty if the model abstained.
        notes: What else is known, under the names of `Reply`'s fields.
    """

    values: Matrix
    notes: Mapping[str, Any] = {}


@contextmanager
def caching(allowed: bool) -> Iterator[None]:
    """If not `allowed`, turn every cache off within the block, also for a model within a model."""
    token = _allowed.set(allowed and _allowed.get())
    try:
        yield
    finally:
        _allowed.reset(token)


def caching_allowed() -> bool:
    """Tell whether the run in progress may use the cache."""
    return _allowed.get()


def cache_file(model: Model) -> Path:
    """Name a model's cache after its revision, precision, settings, options and code."""
    owner = model.instance
    file = module_file(model.module or inspect.getmodule(owner))
    key = model.info.model_dump(include={"revision", "dtype", "background", "settings", "options"})
    if is_ours(file):
        key["options"] = {k: v for k, v in key["options"].items() if k not in BUILTIN_RUN_OPTIONS}
    if is_ours(file) and model.paid:
        del key["options"]  # its settings say all that it sends, and a new release costs nothing
    else:
        key["code"] = [model.object_name, source_hash(file), model.info.source_sha256]
    names = [model.own_name, getattr(owner, "__qualname__", type(owner).__qualname__)]
    digest = hashlib.sha256(json.dumps([FORMAT, names, key], sort_keys=True).encode())
    return cache_dir() / "answers" / f"{digest.hexdigest()}.sqlite"


class Cache:
    """One model's stored answers to one kind of request, such as masked contexts."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path, self.kind = path, kind

    def generations(self) -> list[int]:
        """List the generations that have witnesses, newest first."""
        query = "SELECT DISTINCT generation FROM witnesses WHERE kind=? ORDER BY generation DESC"
        return [row[0] for row in self._select(query, self.kind)]

    def new_generation(self, keep: int | None = None) -> int:
        """Give the number of an empty generation. With `keep`, only so many older ones remain."""
        query = "SELECT coalesce(max(generation), 0) + 1 FROM answers WHERE kind=?"
        [(new,)] = self._select(query, self.kind)
        if keep is not None and new > keep + 1:
            for table in ("witnesses", "answers"):
                query = f"DELETE FROM {table} WHERE kind=? AND generation<?"
                self._select(query, self.kind, new - keep)
        return new

    def distrust(self, generation: int) -> None:
        """Remove a generation's witnesses, so that no later run chooses it."""
        self._select("DELETE FROM witnesses WHERE kind=? AND generation=?", self.kind, generation)

    def witnesses(self, generation: int) -> dict[Request, Answer]:
        """Give a generation's latest, longest and first requests, with their stored answers."""
        query = "SELECT key, request FROM witnesses WHERE kind=? AND generation=? ORDER BY place"
        texts = dict(self._select(query, self.kind, generation))
        found = self.get(generation, list(texts))
        return {_decode_request(texts[key]): answer for key, answer in found.items()}

    def get(self, generation: int, keys: Sequence[bytes]) -> dict[bytes, Answer]:
        """Give the answers that are stored and undamaged."""
        query = "SELECT data, crc FROM answers WHERE kind=? AND generation=? AND key=?"

        def read(database: sqlite3.Connection) -> dict[bytes, Answer]:
            found = {}
            for key in keys:
                row = database.execute(query, [self.kind, generation, key]).fetchone()
                if row and isinstance(row[0], bytes) and zlib.crc32(key + row[0]) == row[1]:
                    found[key] = _decode(row[0])
            return found

        return self._transact(read)

    def put(
        self,
        generation: int,
        answers: Mapping[bytes, Answer],
        witnesses: Mapping[bytes, Request],
        first: int,
    ) -> None:
        """Store answers, and choose witnesses among them.

        Args:
            generation: Where they go.
            answers: By their requests' keys.
            witnesses: The requests among them that could serve as witnesses.
            first: How many of a generation's first requests serve. Its latest does too, which
                shows a model that changed during a run, and so does its longest, which shows a
                new limit on length.
        """
        here = (self.kind, generation)
        encoded = {key: _encode(answer) for key, answer in answers.items()}
        rows = [(*here, key, data, zlib.crc32(key + data)) for key, data in encoded.items()]

        def write(database: sqlite3.Connection) -> None:
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", rows)
            if not witnesses:
                return
            query = "SELECT place, length(request) FROM witnesses WHERE kind=? AND generation=?"
            lengths = dict(database.execute(query, here))
            free = [place for place in range(first) if place not in lengths]
            chosen = dict(zip(free, witnesses, strict=False)) | {_LATEST: list(witnesses)[-1]}
            longest = max(witnesses, key=lambda key: text_length(witnesses[key]))
            if len(_encode_request(witnesses[longest])) > lengths.get(_LONGEST, 0):
                chosen[_LONGEST] = longest
            database.executemany(
                "REPLACE INTO witnesses VALUES (?, ?, ?, ?, ?)",
                [(*here, n, key, _encode_request(witnesses[key])) for n, key in chosen.items()],
            )

        self._transact(write)

    def _select(self, query: str, *values: object) -> list[Any]:
        return self._transact(lambda database: database.execute(query, values).fetchall())

    def _transact(self, action: Callable[[sqlite3.Connection], T], retry: bool = True) -> T:
        if not self.path.exists():
            make_folder(self.path.parent)
        try:
            with closing(sqlite3.connect(self.path, timeout=300)) as database, database:
                database.executescript(_TABLES)
                return action(database)
        except sqlite3.Error as error:
            if not retry or error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise AficionadosError(
                    f"Cannot use the cache {self.path}: {error}. "
                    "Set AFICIONADOS_CACHE to another folder, or pass --no-cache."
                ) from error
        notice("The cache is damaged, so the model will be asked again.")
        self.path.unlink(missing_ok=True)
        return self._transact(action, retry=False)


def text_length(request: Request) -> int:
    """Count the characters in all of a request's contexts."""
    return sum(len(context.text) for group in request for context in group)


def _encode_request(request: Request) -> str:
    return json.dumps([list(map(astuple, group)) for group in request])


def _decode_request(text: str) -> Request:
    return tuple(tuple(Context(*fields) for fields in group) for group in json.loads(text))


def _encode(answer: Answer) -> bytes:
    """A line of JSON, and then the numbers."""
    values = answer.values
    if isinstance(values, np.ndarray):
        dtype, body = values.dtype.str, values.tobytes()
    else:
        sparse.save_npz(buffer := io.BytesIO(), values, compressed=False)
        dtype, body = "sparse", buffer.getvalue()
    return json.dumps([dtype, values.shape, answer.notes]).encode() + b"\n" + body


def _decode(data: bytes) -> Answer:
    header, body = data.split(b"\n", 1)
    dtype, shape, notes = json.loads(header)
    if dtype == "sparse":
        return Answer(sparse.load_npz(io.BytesIO(body)), notes)
    return Answer(np.frombuffer(body, dtype).reshape(shape), notes)

"""Vectors on disk: one SQLite file per model, safe to share and to kill."""

import hashlib
import inspect
import io
import json
import sqlite3
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import astuple
from typing import TypeVar

import numpy as np
from scipy import sparse

from aficionados.benchmark.running.loading import Model
from aficionados.benchmark.running.source_files import source_files
from aficionados.benchmark.vectors import Matrix
from aficionados.core.context import Context
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import cache_dir, make_folder, sha256
from aficionados.plumbing.progress import notice

FORMAT = 2
_PINNED = {"revision", "dtype", "background", "settings", "options"}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
T = TypeVar("T")


class VectorCache:
    """No key can know all that a function depends on, so the encoder also tests the entries."""

    def __init__(self, model: Model) -> None:
        pinned = model.info.model_dump(include=_PINNED)
        owner = getattr(model.function, "__self__", model.function)
        identity = [model.own_name, getattr(owner, "__qualname__", type(owner).__qualname__)]
        code = sorted(map(sha256, source_files(model.module or inspect.getmodule(owner))))
        key = json.dumps([FORMAT, pinned, identity, model.object_name, code], sort_keys=True)
        self.path = cache_dir() / "vectors" / f"{hashlib.sha256(key.encode()).hexdigest()}.sqlite"

    def clear(self) -> None:
        self._transact(lambda database: database.execute("DELETE FROM vectors"))

    def probe(self, offered: list[list[Context]]) -> list[list[Context]]:
        """The first small call that was ever offered with this kind of context."""
        masked = offered[0][0].masked
        text = json.dumps([list(map(astuple, group)) for group in offered])

        def first(database: sqlite3.Connection) -> str:
            database.execute("CREATE TABLE IF NOT EXISTS probes (masked PRIMARY KEY, groups)")
            database.execute("INSERT OR IGNORE INTO probes VALUES (?, ?)", [masked, text])
            return database.execute("SELECT * FROM probes WHERE masked=?", [masked]).fetchone()[1]

        return [[Context(*each) for each in group] for group in json.loads(self._transact(first))]

    def get(self, keys: Sequence[bytes]) -> dict[bytes, Matrix]:
        """The entries that are there and whole."""

        def read(database: sqlite3.Connection) -> dict[bytes, Matrix]:
            found = {}
            for key in keys:
                row = database.execute(
                    "SELECT data, crc FROM vectors WHERE key=?", [key]
                ).fetchone()
                if row and isinstance(row[0], bytes) and zlib.crc32(key + row[0]) == row[1]:
                    found[key] = _decode(row[0])
            return found

        return self._transact(read)

    def put(self, entries: Mapping[bytes, Matrix]) -> None:
        encoded = [(key, _encode(matrix)) for key, matrix in entries.items()]
        rows = [(key, data, zlib.crc32(key + data)) for key, data in encoded]
        self._transact(lambda db: db.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows))

    def _transact(self, action: Callable[[sqlite3.Connection], T], retry: bool = True) -> T:
        if not self.path.exists():
            make_folder(self.path.parent)
        try:
            with closing(sqlite3.connect(self.path, timeout=300)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, data BLOB, crc INT)"
                )
                return action(database)
        except sqlite3.Error as error:
            if not retry or error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise AficionadosError(
                    f"Cannot use the vector cache {self.path}: {error}. "
                    "Delete it, set AFICIONADOS_CACHE to another folder, or pass --no-cache."
                ) from error
        notice("The vector cache is damaged, so its vectors will be computed again.")
        self.path.unlink(missing_ok=True)
        return self._transact(action, retry=False)


def _encode(matrix: Matrix) -> bytes:
    if isinstance(matrix, np.ndarray):
        return f"{matrix.dtype.str} {len(matrix)} ".encode() + matrix.tobytes()
    buffer = io.BytesIO()
    sparse.save_npz(buffer, matrix, compressed=False)
    return b"sparse 0 " + buffer.getvalue()


def _decode(data: bytes) -> Matrix:
    kind, rows, body = data.split(b" ", 2)
    if kind == b"sparse":
        return sparse.load_npz(io.BytesIO(body))
    return np.frombuffer(body, kind.decode()).reshape(int(rows), -1)

"""Stores a corpus as one SQLite file, in which the sentences that hold a word are quick to find."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import ValidationError

from aficionados.paraphrasing.corpora import Corpus
from aficionados.paraphrasing.records import Passage
from aficionados.paraphrasing.settings import Mining
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import progress

FORMAT = 1
_SCHEMA = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA user_version = {FORMAT};
    CREATE TABLE about (corpus TEXT, sentences INTEGER, settings TEXT);
    CREATE VIRTUAL TABLE passages USING fts5(
        source UNINDEXED, position UNINDEXED, text, detail = none, columnsize = 0
    );
    CREATE VIRTUAL TABLE words USING fts5vocab(passages, row);
"""


class Index:
    """An open corpus file.

    Attributes:
        corpus: The corpus's name.
        sentences: How many sentences it has.
        settings: The settings that it was mined with.
    """

    def __init__(self, store: sqlite3.Connection) -> None:
        self._store = store
        self.corpus, self.sentences, settings = store.execute("SELECT * FROM about").fetchone()
        self.settings = Mining.model_validate_json(settings)

    def find(self, words: Iterable[str]) -> list[int]:
        """List the numbers of the sentences that hold any of the words, in order."""
        # The index knows no order of words, so "tea-cup" is looked up by its last part.
        parts = {"".join(c if c.isalnum() else " " for c in word).split()[-1] for word in words}
        query = " OR ".join(f'"{part}"' for part in parts)
        rows = self._store.execute("SELECT rowid FROM passages(?) ORDER BY rowid", (query,))
        return [number for (number,) in rows]

    def passage(self, number: int) -> Passage:
        """Return the sentence with a number that `find` gave."""
        rows = self._store.execute("SELECT * FROM passages WHERE rowid = ?", (number,))
        return Passage(*rows.fetchone())

    def count(self, words: Iterable[str]) -> int:
        """Count the sentences that hold each word, and add the counts up."""
        query = "SELECT doc FROM words WHERE term = ?"
        return sum(count for word in words for (count,) in self._store.execute(query, (word,)))


def write_index(path: Path, corpus: Corpus, settings: Mining) -> None:
    """Index a corpus into a new file."""
    with closing(sqlite3.connect(path)) as store:
        store.executescript(_SCHEMA)
        with store:
            passages = progress(corpus.passages, "Indexing", unit=" sentences")
            count = store.executemany("INSERT INTO passages VALUES (?, ?, ?)", passages).rowcount
            about = (corpus.name, count, settings.model_dump_json(exclude={"bnc"}))
            store.execute("INSERT INTO about VALUES (?, ?, ?)", about)


@contextmanager
def open_index(path: Path) -> Iterator[Index]:
    """Open a corpus file for reading.

    Raises:
        AficionadosError: The file is missing, damaged or in another format.
    """
    again = "Run `aficionados mine`, or name its folder with --mined."
    if not path.is_file():
        raise AficionadosError(f"There is no mined corpus in {path.parent}. {again}")
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as store:
        try:
            if store.execute("PRAGMA user_version").fetchone() != (FORMAT,):
                raise sqlite3.DatabaseError(f"it is not in format {FORMAT}")
            index = Index(store)
        except (sqlite3.DatabaseError, ValidationError) as error:
            raise AficionadosError(f"Cannot use {path}: {error}. {again}") from error
        yield index


def is_index(path: Path) -> bool:
    """Return True for a file that `write_index` wrote, and raise as `open_index` does if not."""
    with open_index(path):
        return True

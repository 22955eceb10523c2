"""Words and their parts of speech. Tagging is the slow step, so its results are kept on disk."""

import hashlib
import re
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from aficionados.annotate.words import composed
from aficionados.corpora import resources
from aficionados.plumbing.errors import require
from aficionados.plumbing.files import cache_dir, make_folder
from aficionados.plumbing.progress import progress

_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_CLITIC = r"(?i:s|ll|re|ve|d|m)(?![^\W_])"
_TOKEN = re.compile(
    rf"""(?:M[rR][sS]?|Ms|D[rR]|S[tT]|Mme|Md?lle|MM|Messrs|Rev|Prof|Capt|Col|[A-HJ-Z])\.
    | (?<={_LETTER})(?:(?i:n't)\b|'{_CLITIC})
    | [^\W_]{{1,6}}(?=(?i:n't)\b)
    | {_LETTER}+(?:'(?!{_CLITIC}){_LETTER}+)*
    | --+ | \S""",
    re.VERBOSE,
)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_BATCH = 2000  # sentences tagged between two writes to the cache
_LONGEST = 2000  # tokens tagged at once, which bounds memory when a text has no full stops


class Tagged(NamedTuple):
    """One sentence. `words` have straight quotes; `tags` are Penn Treebank's."""

    text: str
    words: list[str]
    starts: list[int]
    tags: list[str]

    def end(self, index: int) -> int:
        return self.starts[index] + len(self.words[index])

    def word(self, index: int) -> str:
        """The word in lower case, or nothing beyond the sentence's ends."""
        return self.words[index].lower() if 0 <= index < len(self.words) else ""

    def tag(self, index: int) -> str:
        return self.tags[index] if 0 <= index < len(self.tags) else ""

    def hyphen(self, index: int) -> bool:
        """Whether this token is a hyphen inside a compound, rather than a dash."""
        return (
            0 < index < len(self.words) - 1
            and self.words[index] == "-"
            and self.end(index - 1) + 1 == self.starts[index + 1]
        )


def tokenise(text: str) -> Tagged:
    """Split a sentence as the tagger's training data was split, leaving the tags empty."""
    matches = list(_TOKEN.finditer(text.translate(_STRAIGHT)))
    return Tagged(text, [sys.intern(m[0]) for m in matches], [m.start() for m in matches], [])


def tag(texts: Sequence[str]) -> list[Tagged]:
    """Tag sentences, running spaCy only on those that this machine has not seen before."""
    sentences = [tokenise(text) for text in texts]
    with closing(_open_cache()) as store:
        unseen = [s for s in sentences if not _fill(s, store)]
        remaining = iter(progress(unseen, "Tagging", unit="sentence"))
        while batch := list(islice(remaining, _BATCH)):
            _run_tagger(batch)
            with store:
                rows = [(_key(s), " ".join(s.tags)) for s in batch]
                store.executemany("INSERT OR IGNORE INTO tags VALUES (?, ?)", rows)
    return sentences


def _open_cache() -> sqlite3.Connection:
    path = cache_dir() / "annotate" / f"tags-{resources.SPACY_MODEL.sha256[:12]}.sqlite"
    make_folder(path.parent)
    store = sqlite3.connect(path, timeout=600)
    store.execute("CREATE TABLE IF NOT EXISTS tags (words BLOB PRIMARY KEY, tags) WITHOUT ROWID")
    return store


def _key(sentence: Tagged) -> bytes:
    return hashlib.blake2b(composed(" ".join(sentence.words)).encode(), digest_size=12).digest()


def _fill(sentence: Tagged, store: sqlite3.Connection) -> bool:
    row = store.execute("SELECT tags FROM tags WHERE words = ?", (_key(sentence),)).fetchone()
    if row:
        sentence.tags.extend(map(sys.intern, row[0].split()))
    return row is not None


def _run_tagger(sentences: list[Tagged]) -> None:
    tagger = _tagger()
    document = require("spacy.tokens", "build").Doc
    pieces = [(s, at) for s in sentences for at in range(0, len(s.words), _LONGEST)]
    runs = (list(map(composed, s.words[at : at + _LONGEST])) for s, at in pieces)
    documents = (document(tagger.vocab, words) for words in runs)
    for (sentence, _), tagged in zip(pieces, tagger.pipe(documents, batch_size=48), strict=True):
        sentence.tags.extend(sys.intern(token.tag_) for token in tagged)


@cache
def _tagger() -> Any:
    unused = ["parser", "senter", "ner", "attribute_ruler", "lemmatizer"]
    return require("spacy", "build").load(resources.spacy_model(), exclude=unused)

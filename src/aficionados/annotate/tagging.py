"""Cut sentences into words, and give each word its part of speech.

English and German are tagged by spaCy, whose slow results are kept on disk. The other languages
are tagged by `rule_tagger`. All give Penn Treebank's tags, so the later steps are the same.
"""

import hashlib
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from itertools import islice
from typing import Any

from aficionados.annotate.capitalised_nouns import lower_case_nouns
from aficionados.annotate.rule_tagger import tag_by_rules
from aficionados.annotate.tokens import Tagged, composed, tokenise
from aficionados.core.language import ENGLISH, Language
from aficionados.corpora import resources
from aficionados.plumbing.errors import require
from aficionados.plumbing.files import cache_dir, make_folder
from aficionados.plumbing.progress import progress

__all__ = ["Tagged", "tag", "tokenise"]

_BATCH = 2000  # sentences tagged between two writes to the cache
_LONGEST = 2000  # tokens tagged at once, which bounds memory when a text has no full stops


def tag(texts: Sequence[str], language: Language = ENGLISH) -> list[Tagged]:
    """Tag the sentences of one book.

    Outside English, a word's tag also depends on how the other sentences use the word.
    """
    sentences = [tokenise(text, language) for text in texts]
    settings = language.grammar.tagging
    if not settings.model:
        tag_by_rules(sentences, language)
        return sentences
    _tag_with_spacy(sentences, settings.model)
    for sentence in sentences if settings.tags else ():
        sentence.tags[:] = [settings.tags.get(own, "") for own in sentence.tags]
    if settings.capitalises_nouns:
        lower_case_nouns(sentences, language)
    return sentences


def _tag_with_spacy(sentences: list[Tagged], model: str) -> None:
    """Run the model only on the sentences that this machine has not seen before."""
    with closing(_open_cache(model)) as store:
        unseen = [s for s in sentences if not _fill_from_cache(s, store)]
        remaining = iter(progress(unseen, "Tagging", unit="sentence"))
        while batch := list(islice(remaining, _BATCH)):
            _run_tagger(batch, _load_tagger(model))
            with store:
                rows = [(_key(s), " ".join(s.tags)) for s in batch]
                store.executemany("INSERT OR IGNORE INTO tags VALUES (?, ?)", rows)


def _open_cache(model: str) -> sqlite3.Connection:
    path = cache_dir() / "annotate" / f"tags-{resources.SPACY_MODELS[model].sha256[:12]}.sqlite"
    make_folder(path.parent)
    store = sqlite3.connect(path, timeout=600)
    store.execute("CREATE TABLE IF NOT EXISTS tags (words BLOB PRIMARY KEY, tags) WITHOUT ROWID")
    return store


def _key(sentence: Tagged) -> bytes:
    return hashlib.blake2b(composed(" ".join(sentence.words)).encode(), digest_size=12).digest()


def _fill_from_cache(sentence: Tagged, store: sqlite3.Connection) -> bool:
    row = store.execute("SELECT tags FROM tags WHERE words = ?", (_key(sentence),)).fetchone()
    if row:
        sentence.tags.extend(map(sys.intern, row[0].split()))
    return row is not None


def _run_tagger(sentences: list[Tagged], tagger: Any) -> None:
    document = require("spacy.tokens", "build").Doc
    pieces = [(s, at) for s in sentences for at in range(0, len(s.words), _LONGEST)]
    runs = (list(map(composed, s.words[at : at + _LONGEST])) for s, at in pieces)
    documents = (document(tagger.vocab, words) for words in runs)
    for (sentence, _), tagged in zip(pieces, tagger.pipe(documents, batch_size=48), strict=True):
        sentence.tags.extend(sys.intern(token.tag_) for token in tagged)


@cache
def _load_tagger(model: str) -> Any:
    unused = ["parser", "senter", "ner", "attribute_ruler", "lemmatizer", "morphologizer"]
    return require("spacy", "build").load(resources.spacy_model(model), exclude=unused)

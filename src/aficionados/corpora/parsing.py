"""Parses sentences with spaCy or Stanza into spaCy's dependency scheme, with a cache on disk."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cache
from importlib import metadata
from typing import Any, Literal, NamedTuple

from aficionados.corpora.resources import SPACY_MODEL, spacy_model
from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.files import cache_dir, make_folder
from aficionados.plumbing.progress import progress

ParserName = Literal["spacy", "stanza"]

_BATCH = 256
_FROM_UD = {
    "obj": "dobj",
    "iobj": "dative",
    "compound:prt": "prt",
    "nsubj:pass": "nsubjpass",
    "aux:pass": "auxpass",
    "nmod:poss": "poss",
    "obl:tmod": "npadvmod",
    "obl:npmod": "npadvmod",
    "obl:unmarked": "npadvmod",
    "root": "ROOT",
}


class Token(NamedTuple):
    """One word of a dependency parse. `i` is its index, and `start` its character offset."""

    i: int
    text: str
    start: int
    lemma: str  # in lower case
    pos: str  # universal
    tag: str  # Penn Treebank
    dep: str
    head: int  # its own index for a root

    @property
    def end(self) -> int:
        """The offset after the word's last character."""
        return self.start + len(self.text)


Parse = list[Token]


def children(parse: Parse, head: Token, *deps: str) -> list[Token]:
    """List a token's dependents, or only those with one of the relations in `deps`."""
    return [t for t in parse if t.head == head.i and t.i != head.i and (not deps or t.dep in deps)]


def parse_all(texts: Iterable[str], parser: ParserName = "spacy") -> dict[str, Parse]:
    """Parse English texts, and return the parses by text. Each is parsed once, then cached."""
    wanted = sorted(set(texts), key=lambda text: (len(text), text))
    with closing(_open_cache(parser)) as store:
        parses = {
            text: [Token(*token) for token in json.loads(row[0])]
            for text in wanted
            for row in store.execute("SELECT tokens FROM parses WHERE text = ?", (text,))
        }
        missing = [text for text in wanted if text not in parses]
        with progress(None, "Parsing", len(missing), "clause") as bar:
            for first in range(0, len(missing), _BATCH):
                batch = missing[first : first + _BATCH]
                fresh = dict(zip(batch, _PARSERS[parser](batch), strict=True))
                with store:
                    store.executemany(
                        "INSERT OR REPLACE INTO parses VALUES (?, ?)",
                        [(text, json.dumps(parse)) for text, parse in fresh.items()],
                    )
                parses |= fresh
                bar.update(len(batch))
    return parses


def _open_cache(parser: ParserName) -> sqlite3.Connection:
    try:
        version = metadata.version(parser)
    except metadata.PackageNotFoundError:
        version = require(parser, "build" if parser == "spacy" else "stanza").__version__
    model = f"-{SPACY_MODEL.version}" if parser == "spacy" else ""  # Stanza's follow its version
    path = cache_dir() / "parses" / f"v1-{parser}-{version}{model}.sqlite"
    make_folder(path.parent)
    store = sqlite3.connect(path, timeout=60)
    store.execute("CREATE TABLE IF NOT EXISTS parses (text TEXT PRIMARY KEY, tokens TEXT)")
    return store


@cache
def _spacy_pipeline() -> Any:
    return require("spacy", "build").load(spacy_model(), exclude=["ner", "senter"])


def _spacy(texts: Sequence[str]) -> list[Parse]:
    return [
        [Token(t.i, t.text, t.idx, t.lemma_.lower(), t.pos_, t.tag_, t.dep_, t.head.i) for t in doc]
        for doc in _spacy_pipeline().pipe(texts, batch_size=64)
    ]


@cache
def _stanza_pipeline() -> Any:
    stanza = require("stanza", "stanza")
    try:
        return stanza.Pipeline(
            "en",
            processors="tokenize,mwt,pos,lemma,depparse",
            download_method="reuse_resources",
            verbose=False,
        )
    except (OSError, ValueError) as error:
        raise AficionadosError(f"Cannot load Stanza's English models: {error}") from error


def _stanza(texts: Sequence[str]) -> list[Parse]:
    documents = _stanza_pipeline().bulk_process(list(texts))
    return [from_conllu(text, f"{doc:C}") for text, doc in zip(texts, documents, strict=True)]


_PARSERS: dict[str, Callable[[Sequence[str]], list[Parse]]] = {"spacy": _spacy, "stanza": _stanza}


def from_conllu(text: str, conllu: str) -> Parse:
    """Turn a Universal Dependencies parse of `text` into spaCy's scheme."""
    parse: Parse = []
    first = cursor = 0
    for row in (line.split("\t") for line in conllu.splitlines()):
        if not row[0].isdigit():  # a comment, a multi-word token or an empty node
            continue
        number, word, lemma, pos, tag, _, head, dep = row[:8]
        index = len(parse)
        first = index if number == "1" else first
        found = text.find(word, cursor)  # a word from a contraction need not be in the text
        start, cursor = (cursor, cursor) if found < 0 else (found, found + len(word))
        parent = first + int(head) - 1 if head != "0" else index
        parse.append(
            Token(index, word, start, lemma.lower(), pos, tag, _FROM_UD.get(dep, dep), parent)
        )
    for noun in parse:
        # In UD the noun heads its preposition; in spaCy's scheme it is the other way round.
        cases = [case for case in children(parse, noun, "case") if case.i < noun.i]
        if cases and noun.dep in ("obl", "obl:agent", "nmod"):
            dep = "agent" if noun.dep == "obl:agent" else "prep"
            head_index = noun.head
            for case in cases:
                parse[case.i] = case._replace(dep=dep, head=head_index)
                head_index = case.i
            parse[noun.i] = noun._replace(dep="pobj", head=head_index)
    return parse

"""The corpora that the method can run on, each as a stream of sentences."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.corpora.bnc import open_bnc, read_bnc
from aficionados.corpora.resources import nltk_corpus

_BABY_FOLDERS = {"aca", "dem", "fic", "news"}
# Each file has a sentence to a line, and each word its tag after this separator.
_TAGGED = (("brown", "c[a-r][0-9][0-9]", "/"), ("masc_tagged", "*/*.txt", "_"))
_SPACE = re.compile(r" (?=[,.;:?!)”]|n't\b|'(?:s|d|m|re|ve|ll)\b)|(?<=[(“]) ")


class Passage(NamedTuple):
    source: str  # a BNC text's id, or gutenberg/ID, brown/FILE, masc/FILE
    position: int  # of the sentence in its source, from 0
    text: str


class Corpus(NamedTuple):
    name: str
    passages: Iterable[Passage]


def bnc_corpus(path: Path) -> Corpus:
    with open_bnc(path) as texts:
        baby = all(text.path.parent.name.lower() in _BABY_FOLDERS for text in texts.values())
    passages = (Passage(s.text_id, s.position, s.text) for s in read_bnc(path))
    return Corpus("BNC Baby" if baby else "BNC", passages)


def open_corpus(works: Iterable[Work], novels: str = "novels") -> Corpus:
    """The works that the standard protocol uses, then Brown and MASC."""

    def passages() -> Iterator[Passage]:
        for work in works:
            if Protocol().uses(work.info):
                for position, sentence in enumerate(work.novel):
                    yield Passage(f"gutenberg/{work.info.work_id}", position, sentence.text)
        for name, pattern, separator in _TAGGED:
            for file in sorted(nltk_corpus(name).glob(pattern)):
                source = f"{name.removesuffix('_tagged')}/{file.stem}"
                # These pinned files mix encodings; only a few accents and quotes are lost.
                lines = file.read_text(encoding="utf-8", errors="replace").splitlines()
                for position, line in enumerate(filter(str.strip, lines)):
                    yield Passage(source, position, untag(line, separator))

    return Corpus(f"open text ({novels}, Brown, MASC)", passages())


def untag(line: str, separator: str) -> str:
    words = (token.rpartition(separator)[0] or token for token in line.split())
    return _SPACE.sub("", " ".join(words).replace("``", "“").replace("''", "”"))

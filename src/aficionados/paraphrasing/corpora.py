"""Reads the corpora that can be mined, and finds the dissertation's targets in a BNC."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.corpora.bnc import BncSentence, open_bnc, read_bnc, read_text
from aficionados.corpora.resources import nltk_corpus
from aficionados.dataset.metonymy import dissertation
from aficionados.paraphrasing.records import Example, Lookup, Passage

_BABY_FOLDERS = {"aca", "dem", "fic", "news"}
# Each file has a sentence to a line, and each word its tag after this separator.
_TAGGED = (("brown", "c[a-r][0-9][0-9]", "/"), ("masc_tagged", "*/*.txt", "_"))
_SPACE = re.compile(r" (?=[,.;:?!)”]|n't\b|'(?:s|d|m|re|ve|ll)\b)|(?<=[(“]) ")


class Corpus(NamedTuple):
    """A corpus's name, and a stream of its sentences that can be read once."""

    name: str
    passages: Iterable[Passage]


def bnc_corpus(path: Path) -> Corpus:
    """Open a user's BNC or BNC Baby, telling which it is by its folders."""
    with open_bnc(path) as texts:
        baby = all(text.path.parent.name.lower() in _BABY_FOLDERS for text in texts.values())
    passages = (Passage(s.text_id, s.position, s.text) for s in read_bnc(path))
    return Corpus("BNC Baby" if baby else "BNC", passages)


def open_corpus(works: Iterable[Work], novels: str = "novels") -> Corpus:
    """Open the free corpus: the works that the standard protocol uses, then Brown and MASC."""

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
    """Turn a line of tagged words into ordinary text."""
    words = (token.rpartition(separator)[0] or token for token in line.split())
    return _SPACE.sub("", " ".join(words).replace("``", "“").replace("''", "”"))


def look_up_targets(path: Path) -> list[Lookup]:
    """Find the sentence of each of the dissertation's 41 targets in a user's BNC."""
    with open_bnc(path) as texts:
        return [
            _look_up(target, list(read_text(text, tagged=True)))
            if (text := texts.get(target["bnc_text"]))
            else Lookup(target_id=target["target_id"])
            for target in dissertation.targets()
        ]


def _look_up(target: Mapping[str, Any], sentences: Sequence[BncSentence]) -> Lookup:
    """Find the sentence that has both of a target's words, at or near its printed number.

    That number may count from 0 or from 1, or be the attribute `s/@n`.
    """
    verb, noun, printed = target["verb"], target["noun"].lower(), target["bnc_sentence"]
    matches = [
        sentence
        for sentence in sentences
        if verb in sentence.lemmas and noun in sentence.lemmas[sentence.lemmas.index(verb) :]
    ]
    ways: dict[Any, list[BncSentence]] = {
        "position": [s for s in matches if s.position == printed],
        "number": [s for s in matches if s.number == str(printed)],
        "position from 1": [s for s in matches if s.position + 1 == printed],
        "search": sorted(matches, key=lambda s: abs(s.position - printed)),
    }
    for way, found in ways.items():
        if found:
            first = found[0]
            example = Example(source=first.text_id, position=first.position, text=first.text)
            return Lookup(target_id=target["target_id"], found_by=way, sentence=example)
    return Lookup(target_id=target["target_id"])

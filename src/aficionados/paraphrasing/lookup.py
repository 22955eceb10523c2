"""Joins the dissertation's 41 targets to their sentences in a user's BNC."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from aficionados.corpora.bnc import BncSentence, open_bnc, read_text
from aficionados.dataset.metonymy import dissertation
from aficionados.paraphrasing.records import Example, Lookup


def look_up_targets(path: Path) -> list[Lookup]:
    with open_bnc(path) as texts:
        return [
            _look_up(target, list(read_text(text, tagged=True)))
            if (text := texts.get(target["bnc_text"]))
            else Lookup(target_id=target["target_id"])
            for target in dissertation.targets()
        ]


def _look_up(target: Mapping[str, Any], sentences: Sequence[BncSentence]) -> Lookup:
    """The printed number may count from 0 or from 1, or be `s/@n`, so the words decide."""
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

"""Recognise a test novel or its Wikipedia page in any text, without having their text.

`probes.json` holds hashes of a few short phrases, called probes, from all through each test text.
Every novel that a task tests has them, in whichever language, and so has every development novel.
The training novels of `eltec` have none.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from unicodedata import normalize

from aficionados.core.language import LANGUAGES, get_language
from aficionados.dataset.catalog import read_catalog

PROBES = Path(__file__).with_name("probes.json")
PROBES_PER_TEXT = 32
ENOUGH = 3  # one or two may be quotations
PHRASE_WORDS = 8


def words(text: str) -> list[str]:
    """Split a text into lower-case runs of letters, as the word-level baselines also do."""
    return re.findall(r"[^\W\d_]+", normalize("NFC", text).lower())


def phrases(text: Sequence[str]) -> list[str]:
    """Hash the phrases that begin with any language's probe word, such as "the".

    Those are few enough that a whole corpus can be checked.
    """
    # The stored Wikipedia pages have lost their one-letter words.
    kept = [word for word in text if len(word) > 1]
    probe_words = _probe_words()
    starts = (i for i, word in enumerate(kept[: 1 - PHRASE_WORDS]) if word in probe_words)
    found = (" ".join(kept[start : start + PHRASE_WORDS]).encode() for start in starts)
    return [hashlib.blake2b(phrase, digest_size=6).hexdigest() for phrase in found]


def choose_probes(texts: Mapping[str, str]) -> dict[str, str]:
    """Choose, for each named text, evenly spread phrases that none of the others has."""
    found = {name: list(dict.fromkeys(phrases(words(text)))) for name, text in texts.items()}
    owners = Counter(phrase for own in found.values() for phrase in own)
    probes = {}
    for name, candidates in found.items():
        own = [phrase for phrase in candidates if owners[phrase] == 1]
        count = min(PROBES_PER_TEXT, len(own))
        probes[name] = " ".join(own[i * len(own) // count] for i in range(count))
    return probes


@cache
def _probe_words() -> frozenset[str]:
    return frozenset(get_language(code).probe_word for code in LANGUAGES)


@cache
def _owners() -> dict[str, str]:
    stored = json.loads(PROBES.read_text(encoding="utf-8"))
    return {probe: name for name, probes in stored.items() for probe in probes.split()}


@cache
def _titles() -> dict[tuple[str, ...], str]:
    return {tuple(words(e.info.wikipedia_title)): e.info.title for e in read_catalog()}


def probes_in(text: Sequence[str]) -> set[str]:
    """Return the probes that occur in a text, given as its `words`."""
    return _owners().keys() & set(phrases(text))


def held_out_text(title: str, probes: set[str]) -> str | None:
    """Name the test text that a document is or holds, or return None if there is none.

    Args:
        title: The document's title, or "" if it has none.
        probes: What `probes_in` found in the document.
    """
    for name, count in sorted(Counter(_owners()[probe] for probe in probes).items()):
        if count >= ENOUGH:
            return name
    # A page that has been rewritten since is still known by its title.
    return _titles().get(tuple(words(title)))

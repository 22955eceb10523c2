"""Counts the parts of speech within two words of the Doppelgänger test's entities."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from aficionados.annotate.tagging import Tagged, tag
from aficionados.core.context import Context
from aficionados.core.protocols import Protocol
from aficionados.core.records import Mention, Work
from aficionados.core.selection import matchings
from aficionados.plumbing.errors import AficionadosError
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.settings import PAPER, STANDARD, Tagging
from aficionados.replication.sources import works_for

WINDOW = 2
# The tagger's four layers see four tokens each way, so words further off change no tag here.
REACH = WINDOW + 4

# The paper plots the first six, but scales its counts over all eight.
PENN_TAGS = {
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "DET": "DT PDT WDT",
    "NOUN": "NN NNS",
    "PRON": "PRP PRP$ WP WP$ EX",
    "VERB": "VB VBD VBG VBN VBP VBZ MD",
    "CCONJ": "CC",
    "PROPN": "NNP NNPS",
}
_UNIVERSAL = {penn: name for name, tags in PENN_TAGS.items() for penn in tags.split()}


def count_neighbours(
    settings: Tagging, data: Path | None = None, protocols: Sequence[Protocol] = (PAPER, STANDARD)
) -> pd.DataFrame:
    """Count the parts of speech within two words of a sample of each entity's mentions.

    Args:
        settings: The sample, and the works.
        data: A dataset, or a folder of them. The default is `./dataset`.
        protocols: The protocols whose entities are counted.

    Returns:
        A row for each protocol, work and entity, with a column for each tag. `save_table` stores it
        for `analyze`.

    Raises:
        AficionadosError: The data holds none of the works, or the `build` extra is missing.
    """
    rows = [
        {"protocol": protocol.name, "work_id": work.info.work_id, **row}
        for protocol in protocols
        for work in works_for(protocol, data, settings.works, "Parts of speech")
        for row in _rows(work, protocol, settings)
    ]
    if not rows:
        raise AficionadosError("The data holds none of the works to tag.")
    return stored.with_settings(pd.DataFrame(rows), stored.NEIGHBOURS, settings)


def _rows(work: Work, protocol: Protocol, settings: Tagging) -> Iterator[dict[str, Any]]:
    mentions = defaultdict(list)
    for sentence in work.novel:
        for mention in sentence.mentions:
            mentions[mention.category, mention.label].append((sentence.text, mention))
    random = np.random.RandomState([settings.seed, work.info.work_id])
    samples = {}
    for test in matchings(work, protocol, ["doppelganger"]):
        for label in test.labels:
            found = mentions[test.category, label]
            drawn = random.permutation(len(found))[: settings.mentions]
            samples[test.category, label] = [excerpt(*found[number]) for number in drawn]
    tagged = iter(tag([context.text for sample in samples.values() for context in sample]))
    for (category, label), sample in samples.items():
        counts = Counter(name for context in sample for name in around(next(tagged), context))
        yield {"category": category, "label": label, **{name: counts[name] for name in PENN_TAGS}}


def excerpt(text: str, mention: Mention) -> Context:
    """Cut a sentence down to the words that can affect the tags beside a mention."""
    before = " ".join(text[: mention.start].split(" ")[-REACH - 1 :])
    after = " ".join(text[mention.end :].split(" ")[: REACH + 1])
    end = len(before) + mention.end - mention.start
    return Context(before + text[mention.start : mention.end] + after, len(before), end)


def around(sentence: Tagged, span: Context) -> list[str]:
    """List the tags of the words beside a span, skipping punctuation and a possessive 's."""
    words = [
        (start, _UNIVERSAL.get(penn, "other"))
        for word, start, penn in zip(sentence.words, sentence.starts, sentence.tags, strict=True)
        if penn != "POS" and any(map(str.isalnum, word))
    ]
    before = [name for start, name in words if start < span.start]
    after = [name for start, name in words if start >= span.end]
    return before[-WINDOW:] + after[:WINDOW]

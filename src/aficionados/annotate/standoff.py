"""Store an annotated work as offsets and labels, without the book's text."""

import hashlib
import json
import lzma
from dataclasses import astuple
from itertools import islice
from typing import Any

from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.plumbing.errors import AficionadosError
from aficionados.text import sentence_text

_FORMAT = 1


def pack(work: Work) -> bytes:
    """Compress a work's annotation, without its text. Offsets are stored as differences."""
    codes: dict[tuple[str, str], int] = {("person", ""): 0}
    codes |= {(e.category, e.label): code for code, e in enumerate(work.entities, 1)}
    record = {
        "format": _FORMAT,
        "entities": [astuple(entity) for entity in work.entities],
        "novel": _columns(work.novel, codes),
        "wikipedia": _columns(work.wikipedia, codes),
    }
    return lzma.compress(json.dumps(record, separators=(",", ":")).encode())


def unpack(packed: bytes, info: WorkInfo, novel_source: str, page_source: str) -> Work:
    """Join a packed annotation to the texts that it was made from.

    Raises:
        AficionadosError: If a text is not the one that was annotated, or the format is newer.
    """
    record = json.loads(lzma.decompress(packed))
    if record["format"] != _FORMAT:
        raise AficionadosError(f"The annotation of {info.title} needs a newer aficionados.")
    entities = [Entity(*fields) for fields in record["entities"]]
    kinds = [("person", ""), *((entity.category, entity.label) for entity in entities)]
    parts = []
    for part, source in (("novel", novel_source), ("wikipedia", page_source)):
        parts.append(_sentences(record[part], source, kinds))
        if _digest(parts[-1]) != record[part]["sha256"]:
            raise AficionadosError(
                f"The {part} text of {info.title} is not the one that was annotated."
            )
    return Work(info, entities, *parts)


def _digest(sentences: list[Sentence]) -> str:
    return hashlib.sha256("\n".join(s.text for s in sentences).encode()).hexdigest()


def _columns(sentences: list[Sentence], codes: dict[tuple[str, str], int]) -> dict[str, Any]:
    gaps, lengths, counts, mention_gaps, mention_kinds = [], [], [], [], []
    done = 0
    for sentence in sentences:
        gaps.append(sentence.start - done)
        lengths.append(sentence.end - sentence.start)
        counts.append(len(sentence.mentions))
        done, within = sentence.end, 0
        for mention in sentence.mentions:
            mention_gaps.append(mention.start - within)
            # Side by side, because a label all but fixes the length.
            mention_kinds += [codes[mention.category, mention.label], mention.end - mention.start]
            within = mention.end
    return {
        "sha256": _digest(sentences),
        "gaps": gaps,
        "lengths": lengths,
        "counts": counts,
        "mention_gaps": mention_gaps,
        "mention_codes_and_lengths": mention_kinds,
    }


def _sentences(columns: dict[str, Any], source: str, kinds: list[Any]) -> list[Sentence]:
    pairs = columns["mention_codes_and_lengths"]
    marks = zip(columns["mention_gaps"], pairs[::2], pairs[1::2], strict=True)
    sentences, end = [], 0
    for gap, length, count in zip(
        columns["gaps"], columns["lengths"], columns["counts"], strict=True
    ):
        start, end = end + gap, end + gap + length
        mentions, within = [], 0
        for mention_gap, code, size in islice(marks, count):
            within += mention_gap + size
            mentions.append(Mention(within - size, within, *kinds[code]))
        sentences.append(Sentence(sentence_text(source, start, end), start, end, tuple(mentions)))
    return sentences

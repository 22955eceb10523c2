"""The frozen annotation: offsets and labels that, joined to the raw texts, give the same works
on every machine.

A dataset's file is a zip with one member a work, `<work_id>.json.xz`. It holds no text of the book
but names and nouns.
"""

import hashlib
import json
import lzma
import zipfile
from collections.abc import Iterable
from dataclasses import astuple
from itertools import islice
from pathlib import Path
from typing import Any

from aficionados.dataset.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.dataset.text import sentence_text
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.files import atomic_file

VERSION = "1"
NAMES = ("novel_aficionados", "sample", "eltec", "austen_alike")
FOLDER = Path(__file__).parent / "data"
_FORMAT = 1


def frozen_path(name: str) -> Path:
    if name not in NAMES:
        raise unknown("frozen dataset", name, NAMES)
    return FOLDER / f"{name}-{VERSION}.zip"


def freeze(name: str, works: Iterable[Work]) -> Path:
    """Replace the package's frozen annotation of a dataset. The same works give the same bytes."""
    path = frozen_path(name)
    with atomic_file(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for work in works:
            member = zipfile.ZipInfo(f"{work.info.work_id}.json.xz")
            member.create_system = 3  # otherwise it is the platform's
            archive.writestr(member, pack(work))
    return path


def thaw(name: str, info: WorkInfo, novel_source: str, page_source: str = "") -> Work:
    """Join a work's frozen annotation to its texts, as `read_text` gives them."""
    path = frozen_path(name)
    try:
        with zipfile.ZipFile(path) as archive:
            packed = archive.read(f"{info.work_id}.json.xz")
    except KeyError:
        raise AficionadosError(
            f"Version {VERSION} of {name} has no work {info.work_id} ({info.title})."
        ) from None
    except (OSError, zipfile.BadZipFile) as error:
        raise AficionadosError(f"{path} is missing or damaged. Reinstall the package.") from error
    return unpack(packed, info, novel_source, page_source)


def drift(fresh: Work, frozen: Work) -> dict[str, int]:
    """How many sentences, mentions and entities are in only one of two annotations of a work."""

    def items(work: Work) -> dict[str, set[Any]]:
        parts = [(part, s) for part in ("novel", "wikipedia") for s in getattr(work, part)]
        return {
            "sentences": {(part, s.start, s.end, s.text) for part, s in parts},
            "mentions": {(part, s.start, m) for part, s in parts for m in s.mentions},
            "entities": {(e.category, e.label, e.frequency_matched) for e in work.entities},
        }

    theirs = items(frozen)
    return {kind: len(ours ^ theirs[kind]) for kind, ours in items(fresh).items()}


def pack(work: Work) -> bytes:
    """A work without its text. Offsets are stored as differences, which compress well."""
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

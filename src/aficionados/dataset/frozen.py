"""Frozen annotation: offsets and labels that give the same works on every machine.

A tagger's output can differ between processors and releases. So each dataset of novels keeps its
annotation in the package, and a build joins it to the raw texts. The file is a zip with one member
for each work, `<work_id>.json.xz`. It holds no text of the books except names and nouns.
"""

import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from aficionados.annotate.standoff import pack, unpack
from aficionados.core.records import Work, WorkInfo
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_file


def freeze(path: Path, works: Iterable[Work]) -> Path:
    """Write the annotation of some works to a zip file. The same works give the same bytes."""
    with atomic_file(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for work in works:
            member = zipfile.ZipInfo(f"{work.info.work_id}.json.xz")
            member.create_system = 3  # otherwise it is the platform's
            archive.writestr(member, pack(work))
    return path


def thaw(path: Path, info: WorkInfo, novel_source: str, page_source: str = "") -> Work:
    """Join one work's frozen annotation to its texts.

    Args:
        path: The dataset's zip file of frozen annotation.
        info: The work to read.
        novel_source: The text that was annotated.
        page_source: The text of the work's Wikipedia page, if it has one.

    Raises:
        AficionadosError: If the file lacks the work, or a text is not the one that was annotated.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            packed = archive.read(f"{info.work_id}.json.xz")
    except KeyError:
        raise AficionadosError(
            f"The frozen annotation {path.stem} has no work {info.work_id} ({info.title})."
        ) from None
    except (OSError, zipfile.BadZipFile) as error:
        raise AficionadosError(f"{path} is missing or damaged. Reinstall the package.") from error
    return unpack(packed, info, novel_source, page_source)


def drift(fresh: Work, frozen: Work) -> dict[str, int]:
    """Count the sentences, mentions and entities that are in only one of two annotations."""

    def items(work: Work) -> dict[str, set[Any]]:
        parts = [(part, s) for part in ("novel", "wikipedia") for s in getattr(work, part)]
        return {
            "sentences": {(part, s.start, s.end, s.text) for part, s in parts},
            "mentions": {(part, s.start, m) for part, s in parts for m in s.mentions},
            "entities": {(e.category, e.label, e.frequency_matched) for e in work.entities},
        }

    theirs = items(frozen)
    return {kind: len(ours ^ theirs[kind]) for kind, ours in items(fresh).items()}

"""The frozen annotation: offsets and labels that, joined to the raw texts, give the same works
on every machine.

A dataset's file is a zip with one member a work, `<work_id>.json.xz`. It holds no text of the book
but names and nouns.
"""

import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from aficionados.annotate.standoff import pack, unpack
from aficionados.core.records import Work, WorkInfo
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.files import atomic_file

VERSION = "1"
NAMES = ("novel_aficionados", "sample", "eltec", "austen_alike")
FOLDER = Path(__file__).parent / "data"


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

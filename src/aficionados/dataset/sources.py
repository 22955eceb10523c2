"""Fetch the raw texts: files on GitHub at pinned commits, and the sample in NLTK's data."""

import os
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from aficionados.core.records import WorkInfo
from aficionados.corpora.download import download, is_url
from aficionados.corpora.resources import nltk_corpus
from aficionados.dataset.catalog import CatalogEntry, read_catalog
from aficionados.dataset.declaration import RemoteFile
from aficionados.plumbing.files import atomic_folder, cache_dir, read_text, sha256
from aficionados.plumbing.progress import progress

GITHUB = "https://raw.githubusercontent.com"
RELEASE = (
    f"{GITHUB}/andreabruera/novel_aficionados_dataset/ca960f7c5a9096a7af0940f34324625c35e34375"
)
SAMPLE = {
    11: "carroll-alice.txt",
    105: "austen-persuasion.txt",
    158: "austen-emma.txt",
    161: "austen-sense.txt",
    2701: "melville-moby_dick.txt",
}


class Texts(NamedTuple):
    """A work's texts as `read_text` gives them. `page` is empty if it has none."""

    info: WorkInfo
    novel: str
    page: str


def fetch(file: RemoteFile, mirror: str | Path | None = None) -> Path:
    """Return a raw file's place in the user's cache, downloading it if it is missing or damaged."""
    root, path = str(mirror or os.environ.get("AFICIONADOS_MIRROR") or ""), file.in_mirror
    if not root:
        root = f"{GITHUB}/{file.repository}/{file.commit}" if file.repository else RELEASE
        path = file.path
    source = (
        f"{root.rstrip('/')}/{quote(path)}" if is_url(root) else str(Path(root).expanduser() / path)
    )
    held = (
        f"a copy of the GitHub repository {file.repository} under that name"
        if file.repository
        else "a whole copy of the authors' repository, novel_aficionados_dataset"
    )
    return download(
        source,
        cache_dir() / "raw" / f"{file.sha256}.txt",
        file.sha256,
        f"Set AFICIONADOS_MIRROR to a folder or URL that holds {held}.",
    )


def lay_out(files: Iterable[RemoteFile], folder: Path) -> None:
    """Make a folder a mirror of these files."""
    with atomic_folder(folder) as scratch:
        for file in progress(files, "Fetching", unit="file"):
            (scratch / file.in_mirror).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fetch(file), scratch / file.in_mirror)


def release_sources(
    entries: Iterable[CatalogEntry] | None = None, mirror: str | Path | None = None
) -> Iterator[Texts]:
    """Fetch the text and the page of the given works, by default all 59."""
    for entry in progress(read_catalog() if entries is None else entries, "Reading", unit="work"):
        novel, page = (read_text(fetch(entry.files[role], mirror)) for role in ("novel", "page"))
        yield Texts(entry.info, novel, page)


def sample_sources() -> Iterator[Texts]:
    """Read the five novels from NLTK's data, whose editions differ from the catalogue's."""
    for entry in read_catalog():
        if name := SAMPLE.get(entry.info.work_id):
            path = nltk_corpus("gutenberg") / name
            info = replace(entry.info, sha256=sha256(path), wikipedia_title="", wikipedia_sha256="")
            yield Texts(info, read_text(path), "")

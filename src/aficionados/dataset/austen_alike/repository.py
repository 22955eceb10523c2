"""The files of Yang and Anderson's AustenAlike repository, at a pinned commit."""

from collections.abc import Iterator
from pathlib import Path

from aficionados.core.records import WorkInfo
from aficionados.dataset.declaration import RemoteFile
from aficionados.dataset.sources import Texts, fetch
from aficionados.plumbing.files import read_text
from aficionados.plumbing.sheets import read_sheet

REPOSITORY = "Wellesley-EASEL-lab/AustenAlike"
COMMIT = "a733cde8e2eed96bd66d00ba4181425f0a3ae85d"
TABLES = Path(__file__).parent / "data"

LICENCE = "LICENSE"
ALIASES = "character_map.tsv"
PAIR_COUNTS = "expert_benchmark/expert-benchmark.csv"
PAPER_RESULTS = "expert_benchmark/results/all_results.csv"
ROLES = "role_benchmark/austen-roles.tsv"
SOCIAL_FACTS = "social_benchmark/austen-social.tsv"


def files() -> list[RemoteFile]:
    """List the raw files that a build fetches."""
    rows = read_sheet(TABLES / "checksums.tsv", ["path", "sha256"])
    return [RemoteFile(row["path"], row["sha256"], REPOSITORY, COMMIT) for _, row in rows]


def fetched(path: str, mirror: str | Path | None = None) -> Path:
    """Fetch one of the repository's files, and return its place in the cache."""
    return fetch(_file(path), mirror)


def novel_texts(mirror: str | Path | None = None) -> Iterator[Texts]:
    """Fetch the six novels, under their Gutenberg ids. None has a Wikipedia page."""
    for _, row in read_sheet(TABLES / "novels.tsv", ["work_id", "title", "path", "note"]):
        file = _file(row["path"])
        info = WorkInfo(
            int(row["work_id"]), row["title"], "Jane Austen", sha256=file.sha256, note=row["note"]
        )
        yield Texts(info, read_text(fetch(file, mirror)), "")


def _file(path: str) -> RemoteFile:
    return next(file for file in files() if file.path == path)

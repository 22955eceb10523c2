"""The catalogue of the paper's 59 works, which several datasets are made from."""

from dataclasses import dataclass, replace
from pathlib import Path

from aficionados.core.records import WorkInfo
from aficionados.dataset.declaration import RemoteFile
from aficionados.plumbing.sheets import read_sheet

DATA = Path(__file__).parent / "data"

_PATHS = {
    "novel": "original_files/original_novel/{}.txt",
    "page": "original_files/original_wikipedia_page/{}.txt",
    "marked_novel": "test_files/novel/unmatched_{}_ready_for_replication.txt",
    "marked_page": "test_files/wikipedia_page/unmatched_{}_ready_for_replication.txt",
    "characters": "test_files/characters_list_{}.txt",
    "nouns": "test_files/unmatched_common_nouns_list_{}.txt",
}


@dataclass(frozen=True)
class CatalogEntry:
    """One work, with its raw files by role, such as `novel` and `page`."""

    info: WorkInfo
    files: dict[str, RemoteFile]


def read_catalog(folder: Path = DATA) -> list[CatalogEntry]:
    """Read `catalog.tsv` and `checksums.tsv`. The `form` column is model-labelled."""
    checksums = {
        row["path"]: row["sha256"]
        for _, row in read_sheet(folder / "checksums.tsv", ["path", "sha256"])
    }
    entries = []
    for _, row in read_sheet(folder / "catalog.tsv", ["work_id", "folder"]):
        paths = file_paths(row["folder"], int(row["work_id"]))
        files = {role: RemoteFile(path, checksums[path]) for role, path in paths.items()}
        info = replace(
            _info(row), sha256=files["novel"].sha256, wikipedia_sha256=files["page"].sha256
        )
        entries.append(CatalogEntry(info, files))
    return entries


def catalog_files(folder: Path = DATA) -> list[RemoteFile]:
    """List every raw file of every work in the catalogue."""
    return [file for entry in read_catalog(folder) for file in entry.files.values()]


def file_paths(folder: str, work_id: int) -> dict[str, str]:
    """Give the path of each of a work's files in the authors' repository, by role."""
    return {role: f"novels/{folder}/{path.format(work_id)}" for role, path in _PATHS.items()}


def _info(row: dict[str, str]) -> WorkInfo:
    return WorkInfo(
        work_id=int(row["work_id"]),
        title=row["title"],
        author=row["author"],
        form=row["form"],
        duplicate_of=int(row["duplicate_of"]) if row["duplicate_of"] else None,
        copyrighted=row["copyrighted"] == "1",
        wikipedia_title=row["wikipedia_title"],
        wikipedia_language=row["wikipedia_language"],
        note=row["note"],
    )

"""The novels, their splits and their files. `benchmark/eltec/catalog.py` writes the table."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from aficionados.core.records import WorkInfo
from aficionados.dataset.declaration import RemoteFile
from aficionados.plumbing.sheets import read_sheet

DATA = Path(__file__).parent / "data"
CATALOG = DATA / "catalog.tsv"
SPLITS = ("train", "development", "test")
COMMITS = {
    "COST-ELTeC/ELTeC-eng": "3db3b6738a836f0e1b276b6c9703e42f4297f978",
    "COST-ELTeC/ELTeC-eng-ext": "fbe1a6d208e4ab6b4fdd59470d9389082ee74b4a",
}


@dataclass(frozen=True)
class EltecNovel:
    """The `works` config describes these facts."""

    info: WorkInfo
    split: str
    file: RemoteFile
    year: int
    author_gender: str
    reprint_count: str
    source: str
    cites_gutenberg: bool
    author_in_novel_aficionados: bool

    @property
    def eltec_name(self) -> str:
        return PurePosixPath(self.file.path).stem


def read_catalog() -> list[EltecNovel]:
    """The 102 novels, in the order of their file names and so of their ids."""
    return [_novel(row) for _, row in read_sheet(CATALOG, ["work_id", "split"])]


def files() -> list[RemoteFile]:
    return [novel.file for novel in read_catalog()]


def _novel(row: dict[str, str]) -> EltecNovel:
    repository, checksum = row["repository"], row["sha256"]
    return EltecNovel(
        WorkInfo(
            int(row["work_id"]), row["title"], row["author"], sha256=checksum, note=row["note"]
        ),
        split=row["split"],
        file=RemoteFile(row["path"], checksum, repository, COMMITS[repository]),
        year=int(row["year"]),
        author_gender=row["author_gender"],
        reprint_count=row["reprint_count"],
        source=row["source"],
        cites_gutenberg=row["cites_gutenberg"] == "1",
        author_in_novel_aficionados=row["author_in_novel_aficionados"] == "1",
    )

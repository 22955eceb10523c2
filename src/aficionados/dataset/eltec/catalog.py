"""Read a catalogue of ELTeC's novels. Scripts in `benchmark/eltec/` write the catalogues."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.core.records import WorkInfo
from aficionados.dataset.declaration import RemoteFile
from aficionados.plumbing.sheets import read_sheet

DATA = Path(__file__).parent / "data"
CATALOG = DATA / "catalog.tsv"
SPLITS = ("train", "development", "test")
COMMITS = {
    "COST-ELTeC/ELTeC-eng": "3db3b6738a836f0e1b276b6c9703e42f4297f978",
    "COST-ELTeC/ELTeC-eng-ext": "fbe1a6d208e4ab6b4fdd59470d9389082ee74b4a",
    "COST-ELTeC/ELTeC-fra": "83f0a43fdb967cd1db646027a1a237307e4924a1",
    "COST-ELTeC/ELTeC-deu": "d1eed488bd579ee95151b1a291a0056a90c36fa4",
    "COST-ELTeC/ELTeC-spa": "83e2a22d5ef66f96e59f47f7ef810358c4236322",
    "COST-ELTeC/ELTeC-por": "8886868916311001a8a8dd99aa6f18f6a2c68408",
}


@dataclass(frozen=True)
class EltecNovel:
    """One novel, with its split, its TEI file, and the facts that `schema.FACTS` describes."""

    info: WorkInfo
    split: str
    file: RemoteFile
    year: int | None
    author_gender: str
    reprint_count: str
    source: str
    cites_gutenberg: bool
    author_in_novel_aficionados: bool

    @property
    def eltec_name(self) -> str:
        """The name of the TEI file, without its ending."""
        return PurePosixPath(self.file.path).stem


def read_catalog(table: Path = CATALOG) -> list[EltecNovel]:
    """Read the novels of a catalogue, by default the English one, in the order of their ids."""
    return [_novel(row) for _, row in read_sheet(table, ["work_id", "split"])]


def files() -> list[RemoteFile]:
    """List the English novels' TEI files."""
    return [novel.file for novel in read_catalog()]


def _novel(row: dict[str, str]) -> EltecNovel:
    repository, checksum = row["repository"], row["sha256"]
    return EltecNovel(
        WorkInfo(
            int(row["work_id"]),
            row["title"],
            row["author"],
            sha256=checksum,
            note=row["note"],
            language=row.get("language", DEFAULT_LANGUAGE),
        ),
        split=row["split"],
        file=RemoteFile(row["path"], checksum, repository, COMMITS[repository]),
        year=int(row["year"]) if row["year"] else None,
        author_gender=row["author_gender"],
        reprint_count=row["reprint_count"],
        source=row["source"],
        cites_gutenberg=row["cites_gutenberg"] == "1",
        author_in_novel_aficionados=row["author_in_novel_aficionados"] == "1",
    )

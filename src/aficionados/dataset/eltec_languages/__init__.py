"""The datasets `eltec_fr`, `eltec_de`, `eltec_es` and `eltec_pt`: ELTeC's novels in four languages.

They have the configs of `eltec`, and are read and written by its code.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aficionados.annotate import Book
from aficionados.core.language import get_language
from aficionados.core.records import Work
from aficionados.dataset import schema
from aficionados.dataset.declaration import Dataset, Mirror, RemoteFile
from aficionados.dataset.eltec.catalog import EltecNovel, read_catalog
from aficionados.dataset.eltec.novels import book, story
from aficionados.dataset.eltec.schema import configs
from aficionados.dataset.eltec.tables import write_splits
from aficionados.dataset.frozen import thaw
from aficionados.plumbing.progress import progress

DATA = Path(__file__).parent / "data"
CATALOG = DATA / "catalog.tsv"
CORRECTIONS = DATA / "cast_corrections.tsv"
_CARD = "eltec_languages"  # the subpackage whose card.md serves all four


@dataclass(frozen=True)
class Collection:
    """ELTeC's novels in one language.

    Attributes:
        language: The language's code.
        version: The version of the frozen annotation.
        size: The number of novels.
        credit: Who made the collection, in Markdown, as its README asks.
    """

    language: str
    version: str
    size: int
    credit: str

    @property
    def name(self) -> str:
        """The dataset's name."""
        return f"eltec_{self.language}"

    @property
    def annotation(self) -> Path:
        """The file of the frozen annotation."""
        return DATA / f"{self.name}-{self.version}.zip"

    def novels(self) -> list[EltecNovel]:
        """Read the collection's rows of the catalogue."""
        return [novel for novel in read_catalog(CATALOG) if novel.info.language == self.language]

    def files(self) -> list[RemoteFile]:
        """List the novels' TEI files."""
        return [novel.file for novel in self.novels()]

    def books(self, mirror: Mirror = None) -> list[Book]:
        """Give every novel as the annotator takes it, with its corrections."""
        novels = progress(self.novels(), "Reading", unit="work")
        return [book(novel, mirror, CORRECTIONS) for novel in novels]

    def frozen_work(self, novel: EltecNovel, mirror: Mirror = None) -> Work:
        """Join one novel's story to its frozen annotation."""
        return thaw(self.annotation, novel.info, story(novel, mirror))

    def write(self, folder: Path, mirror: Mirror = None) -> None:
        """Write the dataset in place of any earlier one, fetching the files that are not cached."""
        novels = self.novels()
        columns = configs(
            schema.WORKS_WITH_LANGUAGE,
            work_id=f"From {novels[0].info.work_id:,}, in the order of ELTeC's file names.",
            tasks="Always `doppelganger`.",
            year="Of the first edition, or else of the printed source. Null if ELTeC has neither.",
            eltec_name="The name of its TEI file.",
        )
        values = {"language": get_language(self.language), "novels": novels, "credit": self.credit}
        annotated = partial(self.frozen_work, mirror=mirror)
        write_splits(folder, self.name, self.version, novels, annotated, columns, _CARD, values)

    def declare(self) -> Dataset:
        """Make the dataset's declaration."""
        language = get_language(self.language).name
        return Dataset(
            name=self.name,
            version=self.version,
            title=f"ELTeC, {language}",
            about=f"{language} novels from the European Literary Text Collection, with characters "
            "and nouns marked, in development and test splits.",
            size=f"{self.size} novels",
            terms="The novels are public domain. ELTeC's markup and the annotation are CC BY 4.0.",
            config="sentences",
            write=self.write,
            files=self.files,
            books=self.books,
            annotation=self.annotation,
            card=_CARD,
        )


COLLECTIONS = {
    collection.language: collection
    for collection in (
        Collection(
            "fr",
            version="1",
            size=36,
            credit="*French Novel Corpus (ELTeC-fra)*, edited by Christof Schöch and Lou Burnard. "
            "Version 1.0.1, April 2021, <https://doi.org/10.5281/zenodo.4662433>",
        ),
        Collection(
            "de",
            version="1",
            size=34,
            credit="*ELTeC-deu*, edited by Fotis Jannidis, Leo Konle and Carolin Odebrecht. "
            "Version 1.0.0, April 2021, <https://doi.org/10.5281/zenodo.4662482>",
        ),
        Collection(
            "es",
            version="1",
            size=28,
            credit="*ELTeC-spa*, edited by Borja Navarro Colorado. "
            "Version 0.9.1, April 2021, <https://doi.org/10.5281/zenodo.4662603>",
        ),
        Collection(
            "pt",
            version="1",
            size=36,
            credit="*Portuguese Novel Collection (ELTeC-por)*, edited by Diana Santos. "
            "Version 2.0.0, April 2021, <https://doi.org/10.5281/zenodo.4288235>",
        ),
    )
}
FRENCH, GERMAN, SPANISH, PORTUGUESE = (collection.declare() for collection in COLLECTIONS.values())

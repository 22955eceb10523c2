"""The dataset `lineup_multilingual`: line-ups in four more languages, made by the same code."""

from functools import partial
from pathlib import Path

from aficionados.dataset.declaration import Dataset, Mirror, RemoteFile
from aficionados.dataset.eltec_languages import COLLECTIONS
from aficionados.dataset.lineup.tables import write_lineups

NAME, VERSION = "lineup_multilingual", "1"
FROZEN = Path(__file__).parent / "data" / f"{NAME}-{VERSION}.jsonl"


def files() -> list[RemoteFile]:
    """List the TEI files of all four collections."""
    return [file for collection in COLLECTIONS.values() for file in collection.files()]


def titles() -> dict[int, str]:
    """Give the title of each novel, by its id."""
    novels = (novel for collection in COLLECTIONS.values() for novel in collection.novels())
    return {novel.info.work_id: novel.info.title for novel in novels}


def write(folder: Path, mirror: Mirror = None) -> None:
    """Write the dataset in place of any earlier one, fetching the novels that are not cached."""
    openers = {
        novel.info.work_id: partial(collection.frozen_work, novel, mirror)
        for collection in COLLECTIONS.values()
        for novel in collection.novels()
    }
    credits = [collection.credit for collection in COLLECTIONS.values()]
    write_lineups(folder, NAME, VERSION, FROZEN, lambda n: openers[n](), {"credits": credits})


DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="The line-up in other languages",
    about="Line-up questions from French, German, Spanish and Portuguese novels.",
    size="about 500 full test questions in each of four languages",
    terms="The novels are public domain. ELTeC's markup and the questions are CC BY 4.0.",
    config="questions",
    write=write,
    files=files,
)

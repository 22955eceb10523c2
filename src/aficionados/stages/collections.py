"""The stages that fetch, write, audit and mine the collections of `dataset/datasets.yaml`."""

from aficionados.dataset import get_dataset
from aficionados.dataset.audit import audit
from aficionados.dataset.covert_event_2.items import FROZEN, NAME, read_items, write_items
from aficionados.dataset.covert_event_2.mining import mining
from aficionados.dataset.covert_event_2.mining.labels import read_labels
from aficionados.dataset.covert_event_2.training_objects import TRAINING_OBJECTS, write_objects
from aficionados.dataset.novels import read_works
from aficionados.dataset.sources import lay_out
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_folder, write_text
from aficionados.plumbing.progress import progress
from aficionados.stages import (
    DATASETS,
    MINED,
    NOVELS,
    SOURCES,
    STATISTICS,
    write_metrics,
    write_statistics,
)
from aficionados.stages.params import Params


def fetch(_params: Params, name: str) -> None:
    """Copy a dataset's raw files into a folder of its own. A missing file fails the stage."""
    lay_out(get_dataset(name).files(), SOURCES / name)


def write(_params: Params, name: str) -> None:
    """Build a dataset from its fetched files and its frozen items."""
    get_dataset(name).write(DATASETS / name, SOURCES / name)
    write_statistics(DATASETS / name)


def check(_params: Params, name: str) -> None:
    """Audit a dataset of novels as it was written."""
    if not (books := get_dataset(name).books):
        raise AficionadosError(f"{name} is not a dataset of annotated novels.")
    texts = {book.info.work_id: book.novel for book in books(SOURCES / name)}
    works = progress(read_works(DATASETS / name), "Audit", len(texts), "work")
    counts = audit((work, texts[work.info.work_id], "") for work in works)
    write_metrics(STATISTICS / f"{name}_audit.json", counts)


def mine_covert_events(params: Params) -> None:
    """Mine `covert_event_2` afresh, and report how the result differs from the frozen items."""
    novels = mining.split_novels(read_works(NOVELS), SOURCES / "eltec")
    found, labels = mining.find(novels, params.metonymy.covert.parser), read_labels()
    items, funnel = mining.choose(found, labels)
    with atomic_folder(MINED / NAME) as folder:
        write_items(folder / FROZEN.name, items)
        verbs = {item.noun: found.training_objects.verbs_of(item.noun) for item in items}
        write_objects(folder / TRAINING_OBJECTS.name, verbs)
        write_text(folder / "unread.tsv", mining.unread_sheet(found, labels))
    write_metrics(
        STATISTICS / f"{NAME}_mining.json",
        {
            "funnel": funnel,
            "test": mining.describe(found, items, labels),
            "drift": mining.drift(items, read_items()),
        },
    )

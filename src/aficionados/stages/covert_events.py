"""The stage that mines `covert_event_2` afresh, and compares it with the frozen items."""

from aficionados.dataset.covert_event_2.items import FROZEN, NAME, read_items, write_items
from aficionados.dataset.covert_event_2.mining import mining
from aficionados.dataset.covert_event_2.mining.labels import read_labels
from aficionados.dataset.covert_event_2.training_objects import TRAINING_OBJECTS, write_objects
from aficionados.dataset.metonymy.mining.mining import drift
from aficionados.dataset.novels import read_works
from aficionados.plumbing.files import atomic_folder, write_text
from aficionados.stages import MINED, NOVELS, SOURCES, STATISTICS, write_metrics
from aficionados.stages.params import Params


def mine(params: Params) -> None:
    """If ELTeC was not fetched, its items count as lost."""
    mirror = SOURCES / "eltec"
    fetched = mirror.is_dir() and any(mirror.iterdir())
    novels = mining.split_novels(read_works(NOVELS), mirror if fetched else None)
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
            "drift": drift(items, read_items()),
        },
    )

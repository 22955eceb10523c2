"""The dataset `covert_event_2`: sentences that leave an event unsaid, each with ten candidates."""

from aficionados.dataset.covert_event_2.items import NAME, VERSION
from aficionados.dataset.covert_event_2.sources import files
from aficionados.dataset.covert_event_2.tables import write
from aficionados.dataset.declaration import Dataset

DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="Covert events 2",
    about='Sentences such as "she began the letter", whose writer spelt the event out, each with '
    "ten candidate verbs, in three splits.",
    size="1,561 items",
    terms="The sentences are public domain in the United States. The items and labels are MIT.",
    config="covert_events",
    write=write,
    files=files,
)

"""Build `covert_event_2` from the frozen items and the raw texts, with no parser."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from aficionados.dataset.covert_event_2 import blind
from aficionados.dataset.covert_event_2.items import (
    NAME,
    SPLITS,
    VERSION,
    RivalledEvent,
    read_items,
)
from aficionados.dataset.covert_event_2.sources import with_sentences
from aficionados.dataset.metonymy.covert_items import to_row
from aficionados.dataset.metonymy.write import COVERT_EVENTS as FIRST_EDITION
from aficionados.dataset.tables import Column, Config, Manifest, claim_dataset_folder, write_dataset

_WORK = Column("work_id", pa.int32(), "The id in `eltec`, from 1000001, or else the Gutenberg id.")
COVERT_EVENTS = Config(
    FIRST_EDITION.name,
    "One row for each sentence whose writer spelt the event out. No work is in two splits.",
    (
        *(_WORK if column.name == _WORK.name else column for column in FIRST_EDITION.columns),
        Column(
            "kind", pa.string(), "The kind of `verb`, such as `aspect`, `attitude` or `errand`."
        ),
        Column("aspectual", pa.bool_(), "Whether `verb` is begin, finish, enjoy or the like."),
        Column("rival_set", pa.string(), "Such as `letter: read/write`. Null if it is in none."),
        Column(
            "rivals",
            pa.list_(pa.int32()),
            "The indices in `candidates` of its set's verbs, the answer among them. May be empty.",
        ),
    ),
)


def write(folder: Path, mirror: str | Path | None = None) -> None:
    """Build the dataset, fetching the files that are not cached."""
    output = claim_dataset_folder(folder)
    items = read_items()
    rows: dict[str, list[dict[str, Any]]] = {split: [] for split in SPLITS}
    for item, sentence in with_sentences(items, mirror):
        rows[item.split].append(_row(item, sentence))
    statistics: dict[str, int] = {}
    for split, own in rows.items():
        statistics |= {
            f"{split}_items": len(own),
            f"{split}_aspectual_items": sum(row["aspectual"] for row in own),
            f"{split}_items_in_rival_sets": sum(bool(row["rivals"]) for row in own),
            f"{split}_works": len({row["work_id"] for row in own}),
        }
    write_dataset(
        output,
        Manifest(name=NAME, kind="covert_events", version=VERSION, statistics=statistics),
        {COVERT_EVENTS: {split: COVERT_EVENTS.table(own) for split, own in rows.items()}},
        card=NAME,
        note=blind.report(items),
    )


def _row(item: RivalledEvent, sentence: str) -> dict[str, Any]:
    return to_row(item, sentence) | {
        "kind": item.kind,
        "aspectual": item.aspectual,
        "rival_set": item.rival_set,
        "rivals": [n for n, (verb, _) in enumerate(item.candidates) if verb in item.rivals],
    }

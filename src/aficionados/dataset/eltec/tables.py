"""Write an ELTeC dataset from its TEI files and its frozen annotation. No tagger is needed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.core.selection import PARTS, Selector, pick
from aficionados.dataset.eltec.catalog import SPLITS, EltecNovel, read_catalog
from aficionados.dataset.eltec.novels import NAME, VERSION, frozen_work
from aficionados.dataset.eltec.schema import CONFIGS, FACTS
from aficionados.dataset.novels import Rows, context_rows, work_rows, work_statistics
from aficionados.dataset.tables import Config, Manifest, claim_dataset_folder, write_dataset
from aficionados.plumbing.progress import progress

_COUNTED_BY_SPLIT = ("works", "words", "characters", "contexts")
_TEST = "doppelganger"


def write(folder: Path, mirror: str | Path | None = None) -> None:
    """Write `eltec` in place of any earlier dataset, fetching the files that are not cached."""
    annotated = partial(frozen_work, mirror=mirror)
    write_splits(folder, NAME, VERSION, read_catalog(), annotated, CONFIGS, card=NAME)


def write_splits(
    folder: Path,
    name: str,
    version: str,
    novels: Sequence[EltecNovel],
    annotated: Callable[[EltecNovel], Work],
    configs: Sequence[Config],
    card: str,
    card_values: Mapping[str, Any] | None = None,
) -> None:
    """Write novels as a dataset, each in its own split.

    Args:
        folder: Where to write it.
        name: The dataset's name.
        version: The version of its frozen annotation.
        novels: Its catalogue.
        annotated: Gives a novel's annotated work.
        configs: Its four configs.
        card: The subpackage whose `card.md` is the card's template.
        card_values: Further variables for that template.
    """
    output = claim_dataset_folder(folder)
    splits = [split for split in SPLITS if any(novel.split == split for novel in novels)]
    chunks = {config: {split: [config.table([])] for split in splits} for config in configs}
    counts: dict[str, Counter[str]] = {split: Counter() for split in splits}
    for novel in progress(novels, f"Building {name}", unit="work"):
        work = annotated(novel)
        rows = _rows(novel, work)
        for config in configs:
            chunks[config][novel.split].append(config.table(rows[config.name]))
        counts[novel.split].update(work_statistics(work, rows))
    statistics = dict(sum(counts.values(), Counter[str]())) | {
        f"{split}_{what}": counts[split][what] for split in splits for what in _COUNTED_BY_SPLIT
    }
    write_dataset(
        output,
        Manifest(name=name, kind="novels", version=version, statistics=statistics),
        {
            config: {split: pa.concat_tables(tables) for split, tables in by_split.items()}
            for config, by_split in chunks.items()
        },
        card=card,
        card_values=card_values,
    )


def _rows(novel: EltecNovel, work: Work) -> dict[str, Rows]:
    selector = Selector(work)
    contexts = context_rows(selector, Protocol())
    if novel.split == "train":
        tested = {row["label"] for row in contexts if row["category"] == "proper"}
        nouns = [row for row in contexts if row["category"] == "common"]
        contexts = [*_every_character_context(selector, tested), *nouns]
    rows = work_rows(work, contexts)
    rows["works"][0] |= {fact.name: getattr(novel, fact.name) for fact in FACTS}
    return rows


def _every_character_context(selector: Selector, tested: set[str]) -> Iterator[dict[str, Any]]:
    """Each sentence that names a character, even one who is in only one half and so not tested."""
    standard, unlimited = Protocol(), Protocol.named("standard", "all")
    cast = [entity.label for entity in selector.work.entities if entity.category == "proper"]
    for part in PARTS[_TEST]:
        sentences = selector.mentions(part, unlimited)
        for label in cast:
            numbers = sentences["proper", label]
            shown = set(pick(numbers.tolist(), standard) if label in tested else ())
            contexts = selector.contexts(("proper", label), numbers, unlimited)
            for number, context in zip(numbers.tolist(), contexts, strict=True):
                yield {
                    "work_id": selector.work.info.work_id,
                    "category": "proper",
                    "label": label,
                    "part": part,
                    "tasks": [_TEST] if number in shown else [],
                    "text": context.text,
                    "start": context.start,
                    "end": context.end,
                }

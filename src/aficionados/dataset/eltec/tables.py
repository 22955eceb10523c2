"""The dataset, from the TEI files and the frozen annotation. Needs no tagger."""

from collections import Counter
from collections.abc import Iterator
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
from aficionados.dataset.tables import Manifest, check_output, write_dataset
from aficionados.plumbing.progress import progress

_COUNTED_BY_SPLIT = ("works", "words", "characters", "contexts")
_TEST = "doppelganger"


def write(folder: Path, mirror: str | Path | None = None) -> None:
    """Write version 1 in place of any earlier dataset, fetching the files that are not cached."""
    output = check_output(folder)
    chunks = {config: {split: [config.table([])] for split in SPLITS} for config in CONFIGS}
    counts: dict[str, Counter[str]] = {split: Counter() for split in SPLITS}
    for novel in progress(read_catalog(), "Building eltec", unit="work"):
        work = frozen_work(novel, mirror)
        rows = _rows(novel, work)
        for config in CONFIGS:
            chunks[config][novel.split].append(config.table(rows[config.name]))
        counts[novel.split].update(work_statistics(work, rows))
    statistics = dict(sum(counts.values(), Counter[str]())) | {
        f"{split}_{name}": counts[split][name] for split in SPLITS for name in _COUNTED_BY_SPLIT
    }
    write_dataset(
        output,
        Manifest(name=NAME, kind="novels", version=VERSION, statistics=statistics),
        {
            config: {split: pa.concat_tables(tables) for split, tables in splits.items()}
            for config, splits in chunks.items()
        },
        card=NAME,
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

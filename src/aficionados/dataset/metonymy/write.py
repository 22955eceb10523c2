"""Writes the metonymy dataset, and datasets of the same shape from other judges' labels."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from aficionados.core.records import Work
from aficionados.dataset.metonymy import dissertation
from aficionados.dataset.metonymy.covert_items import join, read_items
from aficionados.dataset.tables import Column, Config, Manifest, claim_dataset_folder, write_dataset

NAME, VERSION = "metonymy", "1"
_WITHOUT_NOVELS = (
    "This copy was built without the novels, so it has no `covert_events`. "
    "`aficionados build` adds them."
)
Rows = Sequence[Mapping[str, Any]]
_TEXT, _NUMBER = pa.string(), pa.int32()

TARGETS = Config(
    "targets",
    "One row for each metonymic phrase.",
    (
        Column("target_id", _TEXT, "The key that candidates refer to."),
        Column("verb", _TEXT, "The metonymic verb."),
        Column("noun", _TEXT, "The head of its object."),
        Column("phrase", _TEXT, "What a model is shown: `finish the whisky`."),
        Column("corpus", _TEXT, "The corpus in which the target was found."),
        Column("bnc_genre", _TEXT, "The dissertation's targets only: the part of BNC Baby."),
        Column("bnc_text", _TEXT, "The dissertation's targets only: the BNC text's id."),
        Column("bnc_sentence", _NUMBER, "The dissertation's targets only: the number as printed."),
    ),
)
CANDIDATES = Config(
    "candidates",
    "One row for each judged paraphrase of a target.",
    (
        Column("target_id", _TEXT, "The target that it paraphrases."),
        Column("candidate", _TEXT, "What a model is shown: `drink the whisky`."),
        Column("published_score", pa.float64(), "The dissertation's cosine, if it prints one."),
        Column("valid", pa.bool_(), "Whether it was judged a right paraphrase."),
        Column("judges", pa.list_(_TEXT), "Who judged it."),
        Column("printed_as", _TEXT, "The dissertation's own wording, if it is from there."),
        Column("starred", pa.bool_(), "Whether the dissertation marks its score as wrong."),
        Column("note", _TEXT, "Any doubt about the row."),
    ),
)
_SENTENCE = [("verb", _TEXT), ("text", _TEXT), ("start", _NUMBER), ("end", _NUMBER)]
COVERT_EVENTS = Config(
    "covert_events",
    "One row for each sentence whose writer spelt the event out. No work is in both splits.",
    (
        Column("item_id", _TEXT, "The work and the place in it."),
        Column("work_id", _NUMBER, "The Gutenberg id."),
        Column("verb", _TEXT, "The word that selects an event: `finish`, `wait for`."),
        Column("noun", _TEXT, "The lemma of its object's head."),
        Column("text", _TEXT, "The sentence, or its clause, with the event's verb dropped."),
        Column("start", _NUMBER, "Where in `text` the phrase, `finished the letter`, starts."),
        Column("end", _NUMBER, "Where it ends."),
        Column(
            "candidates",
            pa.list_(pa.struct(_SENTENCE)),
            "Ten sentences in random order, each with one `verb` in the writer's frame "
            "(`finished reading the letter`) as `text`, and that phrase's `start` and `end`.",
        ),
        Column("answer", _NUMBER, "The index in `candidates` of the writer's verb."),
    ),
)


def write_metonymy(folder: Path, works: Iterable[Work] | None = None) -> None:
    """Write the dissertation's judgements and, given the frozen novels, the covert events."""
    output = claim_dataset_folder(folder)
    tables, statistics = _judged(dissertation.targets(), dissertation.candidates())
    if works is not None:
        splits = join(read_items(), works)
        tables[COVERT_EVENTS] = {name: COVERT_EVENTS.table(rows) for name, rows in splits.items()}
        for name, rows in splits.items():
            statistics[f"covert_events_for_{name}"] = len(rows)
            statistics[f"works_for_{name}"] = len({row["work_id"] for row in rows})
    manifest = Manifest(name=NAME, kind="metonymy", version=VERSION, statistics=statistics)
    write_dataset(output, manifest, tables, NAME, note=_WITHOUT_NOVELS if works is None else "")


def write_judged(folder: Path, targets: Rows, candidates: Rows, note: str) -> None:
    """Write a dataset of a user's own judged paraphrases. It has no version."""
    tables, statistics = _judged(targets, candidates)
    manifest = Manifest(name=folder.resolve().name, kind="metonymy", statistics=statistics)
    write_dataset(folder, manifest, tables, "metonymy_judged", note=note)


def _judged(
    targets: Rows, candidates: Rows
) -> tuple[dict[Config, dict[str, pa.Table]], dict[str, int]]:
    tables = {
        CANDIDATES: {"test": CANDIDATES.table(candidates)},
        TARGETS: {"test": TARGETS.table(targets)},
    }
    statistics = {
        "targets": len(targets),
        "candidates": len(candidates),
        "valid_candidates": sum(row["valid"] for row in candidates),
    }
    return tables, statistics

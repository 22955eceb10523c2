"""Writing a dataset of line-ups, from its frozen items and the annotated novels."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from aficionados.core.records import Work
from aficionados.dataset.lineup.frozen import read_frozen
from aficionados.dataset.lineup.questions import Row, lineup_rows
from aficionados.dataset.lineup.schema import CHARACTERS, CONFIGS, QUESTIONS
from aficionados.dataset.tables import Config, Manifest, claim_dataset_folder, write_dataset
from aficionados.plumbing.progress import progress

KIND = "lineups"
SPLITS = ("train", "development", "test")


def write_lineups(
    folder: Path,
    name: str,
    version: str,
    frozen: Path,
    open_novel: Callable[[int], Work],
    card_values: Mapping[str, Any] | None = None,
) -> None:
    """Write a dataset of line-ups, in place of any earlier one.

    Args:
        folder: Where to write it.
        name: The dataset's name, which is also the subpackage that holds its card.
        version: The version of its frozen items.
        frozen: The file of those items.
        open_novel: Gives an annotated novel by its id.
        card_values: Further variables for the card, beside the Markdown table `counts`.
    """
    output = claim_dataset_folder(folder)
    novels = sorted(read_frozen(frozen), key=lambda novel: SPLITS.index(novel.split))
    chunks: dict[Config, dict[str, list[pa.Table]]] = {c: defaultdict(list) for c in CONFIGS}
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for novel in progress(novels, f"Building {name}", unit="work"):
        work = open_novel(novel.work_id)
        rows = lineup_rows(work, novel.thaw(work))
        for config in CONFIGS:
            chunks[config][novel.split].append(config.table(rows[config.name]))
        counts[novel.split, work.info.language].update(_count(rows))
    statistics: Counter[str] = Counter()
    for (split, _), own in counts.items():
        statistics.update({f"{split}_{what}": count for what, count in own.items()})
    write_dataset(
        output,
        Manifest(name=name, kind=KIND, version=version, statistics=dict(statistics)),
        {
            config: {split: pa.concat_tables(tables) for split, tables in splits.items()}
            for config, splits in chunks.items()
        },
        card=name,
        card_values={"counts": _markdown(counts), **(card_values or {})},
    )


def _count(rows: Mapping[str, list[Row]]) -> dict[str, int]:
    questions = rows[QUESTIONS.name]
    with_one = sum(len(row["clue"]) == 1 for row in questions)
    return {
        "novels": 1,
        "characters": len(rows[CHARACTERS.name]),
        "eight_sentence_clues": len(questions) - with_one,
        "one_sentence_clues": with_one,
        "distinct_sentences": len({text for row in questions for text in row["clue"]}),
    }


def _markdown(counts: Mapping[tuple[str, str], Counter[str]]) -> str:
    lines = [
        "| Split | Language | Novels | Characters | Questions, clue of eight sentences "
        "| Questions, clue of one | Distinct masked sentences |",
        "|---|---|--:|--:|--:|--:|--:|",
    ]
    for (split, language), own in counts.items():
        cells = [f"`{split}`", f"`{language}`", *(f"{count:,}" for count in own.values())]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)

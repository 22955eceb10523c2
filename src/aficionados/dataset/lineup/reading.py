"""Reading the questions of a built dataset, or making them from a user's own annotated novels."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from aficionados.core.records import WorkInfo
from aficionados.dataset.lineup.questions import Row, lineup_rows
from aficionados.dataset.lineup.sampling import sample_lineups, what_it_lacks
from aficionados.dataset.lineup.schema import CHARACTERS, QUESTIONS
from aficionados.dataset.lineup.tables import KIND
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import read_manifest, read_table
from aficionados.plumbing.progress import notice, progress


class NovelRows(NamedTuple):
    """One novel's rows in the configs `questions` and `characters`, the most mentioned first."""

    questions: list[Row]
    characters: list[Row]


def read_lineups(
    folder: Path,
    split: str = "test",
    works: Sequence[int] | None = None,
    language: str | None = None,
) -> Iterator[NovelRows]:
    """Yield the questions of each novel that has any, in the order of the novels' ids.

    Args:
        folder: A dataset of line-ups, or one of annotated novels. From the latter, line-ups are
            drawn with seed 0, and a notice says what each novel without any lacks.
        split: The split to read.
        works: Only these novels.
        language: Only the novels in this language.
    """
    infos = [
        info
        for info in sorted(read_infos(folder, split), key=lambda info: info.work_id)
        if (not works or info.work_id in works) and language in (None, info.language)
    ]
    if read_manifest(folder).kind != KIND:
        yield from _draw(folder, infos)
        return
    for info in infos:
        tables = (
            read_table(folder, config.name, split, work_id=info.work_id)
            for config in (QUESTIONS, CHARACTERS)
        )
        yield NovelRows(*(table.to_pylist() for table in tables))


def _draw(folder: Path, infos: Sequence[WorkInfo]) -> Iterator[NovelRows]:
    for work in progress(read_works(folder, infos), "Drawing line-ups", len(infos), "work"):
        if lineups := sample_lineups(work):
            rows = lineup_rows(work, lineups)
            yield NovelRows(rows[QUESTIONS.name], rows[CHARACTERS.name])
        else:
            notice(what_it_lacks(work))

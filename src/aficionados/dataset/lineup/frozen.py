"""Frozen line-ups: characters and the indices of their sentences, with no text of any book.

The file is JSON lines: a header with the format, and then one line for each novel.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from aficionados.core.records import Work
from aficionados.dataset.lineup.questions import digest
from aficionados.dataset.lineup.sampling import Lineup
from aficionados.dataset.lineup.suspects import LineupCharacter, masked
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, write_text
from aficionados.plumbing.record import Record

_HEADER = json.dumps({"format": 1})
Indices = tuple[tuple[tuple[int, ...], ...], ...]


class FrozenNovel(Record):
    """The line-ups of one novel.

    Attributes:
        work_id: The novel's id.
        split: The split that it belongs to.
        checksum: A hash of every masked sentence.
        characters: All who stand in a line-up.
        lineups: For each line-up, its four labels and its `Lineup.indices`.
    """

    work_id: int
    split: str
    checksum: str
    characters: list[LineupCharacter]
    lineups: list[tuple[tuple[str, ...], Indices]]

    @classmethod
    def of(cls, work_id: int, split: str, lineups: Sequence[Lineup]) -> "FrozenNovel":
        """Reduce a novel's line-ups to what is stored of them."""
        return cls(
            work_id=work_id,
            split=split,
            checksum=_checksum(lineups),
            characters=sorted({character for lineup in lineups for character in lineup.characters}),
            lineups=[(lineup.labels, lineup.indices) for lineup in lineups],
        )

    def thaw(self, work: Work) -> list[Lineup]:
        """Join the stored line-ups to their annotated novel.

        Raises:
            AficionadosError: If the masked sentences are not the ones that were frozen.
        """
        by_label = {character.label: character for character in self.characters}
        lineups = []
        for labels, indices in self.lineups:
            halves = tuple(
                tuple(
                    tuple(masked(work, index, label) for index in own)
                    for label, own in zip(labels, half, strict=True)
                )
                for half in indices
            )
            lineups.append(Lineup(tuple(by_label[label] for label in labels), halves, indices))
        if _checksum(lineups) != self.checksum:
            raise AficionadosError(
                f"The sentences of {work.info.title} are not the ones that its line-ups were "
                "frozen with. Reinstall the package."
            )
        return lineups


def write_frozen(path: Path, novels: Iterable[FrozenNovel]) -> None:
    """Store the line-ups of a dataset. The same line-ups give the same bytes."""
    lines = [_HEADER, *(novel.model_dump_json() for novel in novels)]
    write_text(path, "".join(f"{line}\n" for line in lines))


def read_frozen(path: Path) -> list[FrozenNovel]:
    """Read the file that `write_frozen` wrote."""
    header, *lines = read_text(path).splitlines() or [""]
    if header != _HEADER:
        raise AficionadosError(f"{path} does not hold line-ups in format 1.")
    return [FrozenNovel.model_validate_json(line) for line in lines]


def _checksum(lineups: Sequence[Lineup]) -> str:
    return digest([c.text for each in lineups for half in each.halves for own in half for c in own])

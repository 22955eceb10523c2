"""Covert events stored as offsets, and joined to the novels' sentences when a dataset is built."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aficionados.core.records import Work
from aficionados.dataset.metonymy.dissertation import DATA
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text

FORMAT = 1
FROZEN = DATA / "covert_events.jsonl"
SPLITS = ("development", "test")


@dataclass(frozen=True)
class CovertEvent:
    """One sentence whose writer spelt an event out, stored without its text.

    `source_start` and `source_end` find the sentence in the novel. The other offsets are into the
    sentence, of which `left:right` is shown:

          She | began  | to  | read  | the letter | aloud.
        left  start    cut   event   rest         end     right
    """

    work_id: int
    source_start: int
    source_end: int
    checksum: int
    left: int
    start: int
    cut: int
    event: int
    rest: int
    end: int
    right: int
    verb: str  # as the shortened sentence has it: "begin", "wait for"
    link: str  # the word that takes the event's place: "", "for"
    noun: str
    answer: str
    split: str = ""
    candidates: tuple[tuple[str, str], ...] = ()  # lemma and form

    @property
    def place(self) -> tuple[int, int, int]:
        """The work, the sentence and the phrase, by which items are sorted."""
        return self.work_id, self.source_start, self.start

    @property
    def item_id(self) -> str:
        """The item's id in the dataset."""
        return "-".join(map(str, self.place))


def checksum(text: str) -> int:
    """Hash a sentence, to tell whether an item's offsets still find it."""
    return zlib.crc32(text.encode())


def read_items(path: Path = FROZEN) -> list[CovertEvent]:
    """Read a file of items, by default the package's frozen ones."""
    header, *rows = map(json.loads, read_text(path).splitlines())
    if header != {"format": FORMAT}:
        raise AficionadosError(f"{path} is not a list of covert events in format {FORMAT}.")
    return [
        CovertEvent(**{**row, "candidates": tuple(map(tuple, row["candidates"]))}) for row in rows
    ]


def join(items: Sequence[CovertEvent], works: Iterable[Work]) -> dict[str, list[dict[str, Any]]]:
    """Make the rows of `covert_events`, by split. Refuse works that lack an item's sentence."""
    wanted = defaultdict(set)
    for item in items:
        wanted[item.work_id].add((item.source_start, item.source_end))
    texts = {
        (work.info.work_id, sentence.start, sentence.end): sentence.text
        for work in works
        for sentence in work.novel
        if (sentence.start, sentence.end) in wanted[work.info.work_id]
    }
    rows: dict[str, list[dict[str, Any]]] = {split: [] for split in SPLITS}
    for item in items:
        text = texts.get((item.work_id, item.source_start, item.source_end))
        if text is None or checksum(text) != item.checksum:
            raise AficionadosError(
                f"Work {item.work_id} lacks the sentence of covert event {item.item_id}. "
                "The items fit only the frozen novels, all of them: run `aficionados build`."
            )
        rows[item.split].append(to_row(item, text))
    return rows


def to_row(item: CovertEvent, sentence: str) -> dict[str, Any]:
    """Make an item's row: the sentence without its event, and with each candidate in turn."""

    def fill(gap: int, words: str) -> dict[str, Any]:
        head = sentence[item.left : gap] + f"{words} ".lstrip()
        return {
            "text": head + sentence[item.rest : item.right],
            "start": item.start - item.left,
            "end": len(head) + item.end - item.rest,
        }

    return {
        "item_id": item.item_id,
        "work_id": item.work_id,
        "verb": item.verb,
        "noun": item.noun,
        **fill(item.cut, item.link),
        "candidates": [{"verb": verb, **fill(item.event, form)} for verb, form in item.candidates],
        "answer": [verb for verb, _ in item.candidates].index(item.answer),
    }

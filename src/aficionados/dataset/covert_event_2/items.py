"""The frozen items: offsets into the raw texts, checksums and verbs."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path

from aficionados.dataset.metonymy.covert_items import CovertEvent
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, write_text

NAME, VERSION = "covert_event_2", "1"
FOLDER = Path(__file__).parent / "data"
FROZEN = FOLDER / f"items-{VERSION}.jsonl"
SPLITS = ("train", "development", "test")


@dataclass(frozen=True)
class RivalledEvent(CovertEvent):
    """A covert event with the kind of its selecting word, and the verbs of its rival set."""

    kind: str = ""
    rivals: tuple[str, ...] = ()  # in order, with the answer among them; empty if it is in no set

    @property
    def aspectual(self) -> bool:
        """Whether the selecting word is begin, finish, enjoy or the like."""
        return self.kind == "aspect"

    @property
    def rival_set(self) -> str | None:
        """The name of the item's rival set, such as `letter: read/write`, or None."""
        return f"{self.noun}: {'/'.join(self.rivals)}" if self.rivals else None


_HEADER = {"format": 1, "fields": [field.name for field in fields(RivalledEvent)]}


def write_items(path: Path, items: Iterable[RivalledEvent]) -> None:
    """Write items as JSON lines, after a header that gives the format and the fields."""
    lines = [_HEADER, *map(astuple, items)]
    write_text(path, "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


def read_items(path: Path = FROZEN) -> list[RivalledEvent]:
    """Read a file of items, by default the package's frozen ones."""
    try:
        header, *rows = map(json.loads, read_text(path).splitlines())
    except ValueError:
        header = None
    if header != _HEADER:
        raise AficionadosError(f"{path} is not a list of the items of {NAME} in format 1.")
    items = (RivalledEvent(*row) for row in rows)
    return [  # JSON has no tuples
        replace(item, candidates=tuple((v, f) for v, f in item.candidates), rivals=(*item.rivals,))
        for item in items
    ]

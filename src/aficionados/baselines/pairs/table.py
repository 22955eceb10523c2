"""The table of counts that ships with the package. `counting.py` makes it."""

import hashlib
import json
import lzma
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_file

FORMAT = 1
DATA = Path(__file__).parent / "data"
SHIPPED = DATA / "event_counts.json.xz"
BACKGROUND = "ELTeC's training novels and open"

ByWord = dict[str, dict[str, int]]  # by word, and then by event


@dataclass(frozen=True)
class EventCounts:
    """How often each event occurs, alone and with other words.

    An event is a verb's base form, with any particle or preposition: "eat", "listen to".

    Attributes:
        words: How many words were read.
        events: Each event's count.
        progressive: Each event's count in the progressive: "was eating".
        selectors: The counts with each selecting word: "began to eat", "fond of eating".
        objects: The counts with each object: "ate the pear".
        subjects: The counts with each subject: "the goat ate".
        neighbours: The counts with other nearby nouns, where those are far above chance.
        verb_forms: The base form of each inflected verb: "eat" for "ate".
        plurals: The singular of each plural that needs a rule: "loaf" for "loaves".
    """

    words: int
    events: dict[str, int]
    progressive: dict[str, int]
    selectors: ByWord
    objects: ByWord
    subjects: ByWord
    neighbours: ByWord
    verb_forms: dict[str, str]
    plurals: dict[str, str]

    def verb(self, word: str) -> str:
        """Give the base form of a word that is used as a verb, so "see" for "saw"."""
        return self.verb_forms.get(word, word)

    def noun(self, word: str) -> str:
        """Give the singular of a noun."""
        singular = word.removesuffix("s")
        guess = singular if word not in self.objects and singular in self.objects else word
        return self.plurals.get(word, guess)

    def event(self, words: str) -> str:
        """Find the longest known event that the words start with, or else their verb."""
        first, *rest = words.lower().split() or [""]
        verb = first if first in self.events and not first.endswith("ing") else self.verb(first)
        phrases = (" ".join([verb, *rest[:length]]) for length in (2, 1))
        return next((phrase for phrase in phrases if phrase in self.events), verb)

    def size(self) -> int:
        """Count the numbers in the table."""
        tables = (self.selectors, self.objects, self.subjects, self.neighbours)
        return len(self.events) + len(self.progressive) + sum(map(entries, tables))


def entries(table: ByWord) -> int:
    """Count the numbers in one table by word and event."""
    return sum(map(len, table.values()))


def write_counts(counts: EventCounts, path: Path) -> None:
    """Write a table as compressed JSON."""
    text = json.dumps({"format": FORMAT, **asdict(counts)}, sort_keys=True, separators=(",", ":"))
    with atomic_file(path) as scratch:
        scratch.write_bytes(lzma.compress(text.encode()))


def read_counts(path: Path | None = None) -> tuple[EventCounts, str]:
    """Read a table, by default the package's own, and give it with the SHA-256 of its file."""
    return _read(path.expanduser()) if path else _shipped()


@cache
def _shipped() -> tuple[EventCounts, str]:
    return _read(SHIPPED)


def _read(path: Path) -> tuple[EventCounts, str]:
    try:
        packed = path.read_bytes()
        fields = dict(json.loads(lzma.decompress(packed)))
        if fields.pop("format", None) != FORMAT:
            raise ValueError("it states another format")
        return EventCounts(**fields), hashlib.sha256(packed).hexdigest()
    except (OSError, ValueError, TypeError, lzma.LZMAError) as error:
        raise AficionadosError(
            f"Cannot read {path} as a table of event counts in format {FORMAT}: {error}"
        ) from error

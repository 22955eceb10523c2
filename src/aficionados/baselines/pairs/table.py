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
    """An event is a verb's base form, with any particle or preposition: "eat", "listen to"."""

    words: int  # read in all
    events: dict[str, int]  # f(e)
    progressive: dict[str, int]  # "was eating"
    selectors: ByWord  # f(v, e): "began to eat", "fond of eating"
    objects: ByWord  # f(o, e): "ate the pear"
    subjects: ByWord  # "the goat ate"
    neighbours: ByWord  # other nouns near the verb, if far more often than by chance
    verb_forms: dict[str, str]  # "ate": "eat"
    plurals: dict[str, str]  # "loaves": "loaf"

    def verb(self, word: str) -> str:
        """The base form of a word after the subject, where "saw" is more likely to be "see"."""
        return self.verb_forms.get(word, word)

    def noun(self, word: str) -> str:
        singular = word.removesuffix("s")
        guess = singular if word not in self.objects and singular in self.objects else word
        return self.plurals.get(word, guess)

    def event(self, words: str) -> str:
        """The longest known event that the words start with, or else their verb."""
        first, *rest = words.lower().split() or [""]
        verb = first if first in self.events and not first.endswith("ing") else self.verb(first)
        phrases = (" ".join([verb, *rest[:length]]) for length in (2, 1))
        return next((phrase for phrase in phrases if phrase in self.events), verb)

    def size(self) -> int:
        tables = (self.selectors, self.objects, self.subjects, self.neighbours)
        return len(self.events) + len(self.progressive) + sum(map(entries, tables))


def entries(table: ByWord) -> int:
    return sum(map(len, table.values()))


def write_counts(counts: EventCounts, path: Path) -> None:
    text = json.dumps({"format": FORMAT, **asdict(counts)}, sort_keys=True, separators=(",", ":"))
    with atomic_file(path) as scratch:
        scratch.write_bytes(lzma.compress(text.encode()))


def read_counts(path: Path | None = None) -> tuple[EventCounts, str]:
    """The table, and the SHA-256 of its file."""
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

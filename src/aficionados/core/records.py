"""An annotated work in memory: what annotators produce and the novel datasets store."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Category = Literal["proper", "common"]
CATEGORIES: tuple[Category, ...] = ("proper", "common")


class Mention(NamedTuple):
    """A span of a sentence's `text`. A sentence's mentions are in order and never overlap.

    The category `person` is a name that is no listed entity: minor, ambiguous or a family's.
    Its label is empty, and it is kept so that the standard protocol can hide it.
    """

    start: int
    end: int
    category: Literal["proper", "common", "person"]
    label: str = ""


class Sentence(NamedTuple):
    """`start` and `end` are character offsets into the source file as `read_text` gives it."""

    text: str
    start: int
    end: int
    mentions: tuple[Mention, ...] = ()
    marked: str | None = None  # None: derived from the text and mentions when written


@dataclass(frozen=True)
class Entity:
    """A character or noun. Within a work, (category, label) is unique."""

    label: str  # as in the marked text, without markers: mr_darcy, hound
    category: Category
    aliases: dict[str, int]  # wording -> count in the novel, commonest first
    mentions: int  # in the novel
    frequency_matched: bool = False  # a noun of the set that is as frequent as the characters


@dataclass(frozen=True)
class WorkInfo:
    work_id: int
    title: str
    author: str = ""
    form: str = "novel"
    duplicate_of: int | None = None
    copyrighted: bool = False
    sha256: str = ""
    wikipedia_title: str = ""
    wikipedia_language: str = "en"
    wikipedia_revision: int | None = None
    wikipedia_sha256: str = ""
    note: str = ""
    language: str = "en"  # of the novel, as an ISO 639-1 code


@dataclass(frozen=True)
class Work:
    """Within a category, `entities` run from the most mentioned to the least."""

    info: WorkInfo
    entities: list[Entity]
    novel: list[Sentence]
    wikipedia: list[Sentence]

"""The records of an annotated work, which the annotator makes and the datasets of novels store."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from aficionados.core.context import DEFAULT_LANGUAGE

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
    """One sentence of a work, with its mentions of characters and nouns.

    `start` and `end` are character offsets into the source file as `read_text` gives it.
    """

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
    """The facts about one work. Only its id and title are required.

    Attributes:
        work_id: The Project Gutenberg id, or any number that is unique within the dataset.
        title: The work's title.
        author: Its author.
        form: Such as `novel`, `play` or `short stories`.
        duplicate_of: The id of another edition of the same work, if the dataset has one.
        copyrighted: Whether the source file's header claims copyright.
        sha256: The hash of the source file.
        wikipedia_title: The title of the work's page, or empty if it has none.
        wikipedia_language: The language of that page.
        wikipedia_revision: The page's revision, where it is known.
        wikipedia_sha256: The hash of the page's file.
        note: Anything unusual about the work or its page.
        language: The language of the work, as an ISO 639-1 code such as `en` or `fr`.
    """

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
    language: str = DEFAULT_LANGUAGE


@dataclass(frozen=True)
class Work:
    """An annotated work: its entities, and the sentences of the novel and of its Wikipedia page.

    Within a category, `entities` run from the most mentioned to the least.
    """

    info: WorkInfo
    entities: list[Entity]
    novel: list[Sentence]
    wikipedia: list[Sentence]

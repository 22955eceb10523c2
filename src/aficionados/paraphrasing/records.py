"""The records that mining and ranking write: targets, with their sentences and candidates."""

from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ValidationError

from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import OutputFile, read_text

FOLDER = Path("dataset/mined")
INDEX, TARGETS, RANKED = "corpus.sqlite", "targets.json", "ranked.json"


class Passage(NamedTuple):
    """One sentence of a corpus, and its place there."""

    source: str  # a BNC text's id, or gutenberg/ID, brown/FILE, masc/FILE
    position: int  # of the sentence in its source, from 0
    text: str


class Example(BaseModel):
    """A quotation from the corpus, as it is stored. Its fields are those of `Passage`."""

    source: str
    position: int
    text: str

    @classmethod
    def of(cls, passage: Passage) -> Self:
        """Quote a passage."""
        return cls(**passage._asdict())


class Candidate(BaseModel):
    """A paraphrase that spells out one event, such as "drink the whisky"."""

    verb: str  # with its particle or preposition: "toss back"
    phrase: str
    count: int  # among the clauses parsed
    evidence: list[Example]
    score: float | None = None  # None before ranking, and if the model cannot score it
    verdict: Literal["viable", "possible", "rejected", "unscored"] = "unscored"


class Target(BaseModel):
    """A metonymic verb with its noun, such as "finish the whisky".

    Attributes:
        event_noun: True if the noun names an event itself, so that none may be hidden.
        sentences: Where the corpus uses the target.
        candidates: Its paraphrases. Once they are ranked, the best is first.
    """

    verb: str
    noun: str
    phrase: str
    event_noun: bool
    sentences: list[Example] = []
    candidates: list[Candidate] = []
    synonyms: list[str] = []  # verbs that were set aside


class Lookup(BaseModel):
    """Where one of the dissertation's targets stands in a BNC, if it was found."""

    target_id: str
    found_by: Literal["position", "number", "position from 1", "search"] | None = None
    sentence: Example | None = None


class Mined(BaseModel):
    """The contents of `targets.json`, or with scores and their model, of `ranked.json`."""

    format: Literal[1] = 1
    corpus: str
    model: str | None = None
    background: str | None = None
    targets: list[Target]
    dissertation: list[Lookup] = []

    def save(self, output: OutputFile) -> None:
        """Write the record as JSON."""
        output.write_text(self.model_dump_json(indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a file that `save` wrote."""
        if not path.is_file():
            raise AficionadosError(
                f"There is no {path}. Run `aficionados mine`, or name its folder with --mined."
            )
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise invalid(path, error) from error

"""What mining and ranking write: targets, each with its sentences and its candidates."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from aficionados.paraphrasing.corpora import Passage
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import OutputFile, read_text

FOLDER = Path("dataset/mined")
INDEX, TARGETS, RANKED = "corpus.sqlite", "targets.json", "ranked.json"


class Example(BaseModel):
    source: str
    position: int
    text: str

    @classmethod
    def of(cls, passage: Passage) -> Self:
        return cls(**passage._asdict())


class Candidate(BaseModel):
    verb: str  # with its particle or preposition: "toss back"
    phrase: str
    count: int  # among the clauses parsed
    evidence: list[Example]
    score: float | None = None  # None before ranking, and if the model cannot score it
    verdict: Literal["viable", "possible", "rejected", "unscored"] = "unscored"


class Target(BaseModel):
    verb: str
    noun: str
    phrase: str
    event_noun: bool
    sentences: list[Example] = []
    candidates: list[Candidate] = []
    synonyms: list[str] = []  # verbs that were set aside


class Lookup(BaseModel):
    """Where one of the dissertation's targets stands in a BNC."""

    target_id: str
    found_by: Literal["position", "number", "position from 1", "search"] | None = None
    sentence: Example | None = None


class Mined(BaseModel):
    format: Literal[1] = 1
    corpus: str
    model: str | None = None
    background: str | None = None
    targets: list[Target]
    dissertation: list[Lookup] = []

    def save(self, output: OutputFile) -> None:
        output.write_text(self.model_dump_json(indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.is_file():
            raise AficionadosError(
                f"There is no {path}. Run `aficionados mine`, or name its folder with --mined."
            )
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise invalid(path, error) from error

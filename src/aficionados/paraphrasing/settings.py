"""The `metonymy` section of params.yaml."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from aficionados.corpora.parsing import ParserName
from aficionados.dataset.covert_event_2.mining.settings import Covert
from aficionados.plumbing.record import Record

Verb = Annotated[str, Field(pattern=r"^[a-z]+$")]


class Mining(Record):
    """The settings for finding targets and their candidates in a corpus."""

    bnc: Path | None = Field(default=None, description="A BNC or BNC Baby; null for open text.")
    verbs: tuple[Verb, ...] = Field(default=("begin", "enjoy", "finish"), min_length=1)
    parser: ParserName = "spacy"
    clauses: int = Field(default=150, ge=1, description="The most that are parsed for one noun.")
    candidates: int = Field(default=5, ge=1, description="The most that are kept for one target.")
    seed: int = Field(default=0, ge=0)


class Ranking(Record):
    """The model that scores candidates, and the cosines at which their verdicts change."""

    model: str = "skipgram"
    options: dict[str, JsonValue] = Field(default={}, description="The model's options.")
    reject_below: float = Field(default=0.2, ge=-1, le=1)
    viable_above: float = Field(default=0.5, ge=-1, le=1)

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.reject_below > self.viable_above:
            raise ValueError("reject_below must not exceed viable_above")
        return self


class Metonymy(Record):
    """The settings of all the metonymy stages."""

    mining: Mining = Mining()
    ranking: Ranking = Ranking()
    covert: Covert = Covert()

"""The settings of mining covert events."""

from pydantic import Field

from aficionados.corpora.parsing import ParserName
from aficionados.plumbing.record import Record


class Covert(Record):
    parser: ParserName = "spacy"
    development: float = Field(default=0.15, ge=0, lt=1, description="The share of the works.")
    seed: int = Field(default=0, ge=0)

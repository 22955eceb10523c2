"""The settings of mining covert events."""

from typing import Any

from pydantic import model_validator

from aficionados.corpora.parsing import ParserName
from aficionados.plumbing.record import Record


class Covert(Record):
    """The section `metonymy.covert` of params.yaml."""

    parser: ParserName = "spacy"

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, given: Any) -> Any:
        """Open a params.yaml of release 0.1, which also set how the first items were split."""
        if isinstance(given, dict):
            return {
                key: value for key, value in given.items() if key not in ("development", "seed")
            }
        return given

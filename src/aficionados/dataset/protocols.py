"""The protocols: which works, entities and contexts a test uses."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from aficionados.dataset.records import WorkInfo
from aficionados.plumbing.errors import invalid, unknown

DEFAULT_CONTEXTS = {"standard": 20, "names-visible": 20, "paper": 50}


class Protocol(BaseModel):
    """A named protocol and its options. Build one with `Protocol.named`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Literal["standard", "names-visible", "paper"] = "standard"
    contexts: int | None = Field(default=20, ge=1, description="Per entity and part; null for all.")
    nouns: Literal["frequent", "matched"] = "frequent"
    split_seed: int | None = Field(
        default=None, ge=0, description="Null splits at the middle sentence."
    )
    balanced: bool = Field(
        default=False,
        description="Keep only entities with the full number of contexts in both parts.",
    )

    @model_validator(mode="before")
    @classmethod
    def _own_number_of_contexts(cls, given: Any) -> Any:
        if isinstance(given, dict) and (name := str(given.get("name"))) in DEFAULT_CONTEXTS:
            return {"contexts": DEFAULT_CONTEXTS[name]} | given
        return given

    @classmethod
    def named(
        cls, name: str = "standard", contexts: int | str | None = None, **options: object
    ) -> "Protocol":
        """`contexts` is a number, "all", or None for the protocol's own number."""
        if name not in DEFAULT_CONTEXTS:
            raise unknown("protocol", name, DEFAULT_CONTEXTS)
        if contexts is None:
            contexts = DEFAULT_CONTEXTS[name]
        try:
            return cls.model_validate(
                {"name": name, "contexts": None if contexts == "all" else contexts, **options}
            )
        except ValidationError as error:
            raise invalid("The protocol", error) from error

    @property
    def is_default(self) -> bool:
        """True if no option departs from the named protocol."""
        return self == Protocol.named(self.name)

    @property
    def dataset(self) -> str:
        return "novel_aficionados_2020" if self.name == "paper" else "novel_aficionados"

    def uses(self, work: WorkInfo) -> bool:
        return self.name == "paper" or not (work.duplicate_of or work.copyrighted)

    def uses_page(self, work: WorkInfo) -> bool:
        return self.name == "paper" or work.wikipedia_language == "en"

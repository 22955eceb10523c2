"""What a result says of its model."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, JsonValue, NonNegativeInt, ValidationError

from aficionados.plumbing.credentials import hide, scrub
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.record import Record

# YAML reads a bare yes or no as a boolean.
Disclosure = Annotated[
    Literal["yes", "no", "unknown"],
    BeforeValidator(lambda said: ("no", "yes")[said] if isinstance(said, bool) else said),
]


class ModelInfo(Record):
    """A model's description, which a result records.

    A model gives one as its `info` attribute, and a submission file or `submit` adds to it. Only
    `name` is required.
    """

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str = Field(min_length=1, max_length=200)
    revision: str | None = Field(
        default=None, description="Pins the weights, and turns the cache on."
    )
    dtype: str | None = Field(default=None, description="The precision that it ran in.")
    parameters: NonNegativeInt | None = Field(default=None, description="The number of weights.")
    background: str | None = Field(
        default=None, description="The corpus behind the model's vectors."
    )
    control: bool = Field(
        default=False, description="True if it shows what scores without meaning."
    )
    settings: dict[str, JsonValue] = Field(
        default={}, description="All else that changes the vectors."
    )
    whiten: bool = Field(
        default=False,
        exclude_if=lambda whiten: not whiten,
        description="True if the harness whitens its vectors within each part.",
    )
    about: str | None = Field(
        default=None,
        exclude_if=lambda about: about is None,
        description="What it is, in one line for the page.",
    )
    licence: str | None = None
    code_url: str | None = None
    trained_on_works: Disclosure | None = Field(
        default=None, description="Trained on the test works?"
    )
    spec: str | None = Field(
        default=None, description="The MODEL argument that loads it, if any does."
    )
    options: dict[str, JsonValue] = Field(default={}, description="The options given with `spec`.")
    source_sha256: str | None = Field(
        default=None,
        exclude_if=lambda source: source is None,
        description="A hash of a user's own source code, which the harness fills in.",
    )
    ceiling: bool = Field(
        default=False,
        exclude_if=lambda ceiling: not ceiling,
        description="True if it shows how well the questions can be answered, and is not ranked.",
    )

    def described(self, **facts: object) -> "ModelInfo":
        """Return a copy with more fields filled in, and with every credential hidden.

        Args:
            **facts: New values of fields. None leaves a field as it is.

        Raises:
            AficionadosError: A value is not valid, or would change a stated revision.
        """
        facts = {name: value for name, value in facts.items() if value is not None}
        try:
            info = ModelInfo.model_validate(_without_credentials(self.model_dump() | facts))
        except ValidationError as error:
            raise invalid("The model's description", error) from None
        if self.revision not in (None, info.revision):
            raise AficionadosError(
                f"{self.name} is of revision {self.revision}, not {info.revision}."
            )
        return info


def _without_credentials(facts: dict[str, Any]) -> dict[str, Any]:
    facts |= {name: hide(facts[name]) for name in ("options", "settings")}
    return {name: scrub(fact) if isinstance(fact, str) else fact for name, fact in facts.items()}

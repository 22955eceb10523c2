"""The protocols: which works, entities and contexts a test uses."""

from typing import Any, Literal, NamedTuple

from pydantic import Field, ValidationError, model_validator

from aficionados.core.records import WorkInfo
from aficionados.plumbing.errors import invalid, unknown
from aficionados.plumbing.record import Record


class Rules(NamedTuple):
    """The fixed rules that tell one named protocol from another."""

    about: str
    hides_names: bool
    dataset: str = "novel_aficionados"  # the markup of the 59 works that it was made for
    contexts: int = 20
    spreads_contexts: bool = True  # or else takes the first
    least_mentions: int = 11  # of a character
    keeps_every_work: bool = False  # duplicates, copyright claims and other languages too
    equalises_first: bool = False  # cuts the nouns to the cast's size before dropping the absent


PROTOCOLS = {
    "standard": Rules("Other people’s names are hidden, since they give the answer away.", True),
    "names-visible": Rules(
        "Other people’s names are left in. See what the controls make of them.", False
    ),
    "paper": Rules(
        "The authors’ 2020 markup and their choice of contexts, for replication.",
        hides_names=False,
        dataset="novel_aficionados_2020",
        contexts=50,
        spreads_contexts=False,
        least_mentions=10,
        keeps_every_work=True,
        equalises_first=True,
    ),
}


class Protocol(Record):
    """Which works, entities and contexts the tests on novels show a model.

    Make one with `Protocol.named`. Only a named protocol with its default options is ranked.

    Attributes:
        name: `standard`, `names-visible` or `paper`.
        contexts: The most sentences shown for each entity in each part, or None for all.
        nouns: `frequent` tests a work's commonest nouns. `matched` tests nouns that are as
            frequent as its characters.
        split_seed: None cuts a novel at its middle sentence. A number draws the halves at random.
        balanced: Whether to test only entities with the full number of contexts in both parts.
    """

    name: Literal[*PROTOCOLS] = "standard"  # type: ignore[valid-type]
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
        if isinstance(given, dict) and (name := str(given.get("name"))) in PROTOCOLS:
            return {"contexts": PROTOCOLS[name].contexts} | given
        return given

    @classmethod
    def named(
        cls, name: str = "standard", contexts: int | str | None = None, **options: object
    ) -> "Protocol":
        """Make a protocol from its name, with any options changed.

        Args:
            name: `standard`, `names-visible` or `paper`.
            contexts: A number, "all", or None for the protocol's own number.
            **options: `nouns`, `split_seed` or `balanced`, as the class describes them.

        Raises:
            AficionadosError: If the name or an option is not valid.
        """
        if name not in PROTOCOLS:
            raise unknown("protocol", name, PROTOCOLS)
        if contexts is None:
            contexts = PROTOCOLS[name].contexts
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
    def rules(self) -> Rules:
        """The fixed rules of the named protocol."""
        return PROTOCOLS[self.name]

    @property
    def dataset(self) -> str:
        """The name of the dataset of the 59 works that this protocol is scored on."""
        return self.rules.dataset

    def uses(self, work: WorkInfo) -> bool:
        """Tell whether a work is tested. Most protocols skip duplicates and copyright claims."""
        return self.rules.keeps_every_work or not (work.duplicate_of or work.copyrighted)

    def uses_page(self, work: WorkInfo) -> bool:
        """Tell whether a work's Wikipedia page is tested. Most protocols take only English ones."""
        return self.rules.keeps_every_work or work.wikipedia_language == "en"

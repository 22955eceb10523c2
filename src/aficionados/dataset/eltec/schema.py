"""The four configs of a novel dataset, with ELTeC's facts and what differs in their meaning."""

import pyarrow as pa

from aficionados.dataset import schema
from aficionados.dataset.tables import Column, Config

FACTS = (
    Column("eltec_name", pa.string(), "The name of its TEI file, such as `ENG18400_Trollope`."),
    Column("year", pa.int64(), "Of the first edition by ELTeC's header, or else by its file name."),
    Column("author_gender", pa.string(), "`F` or `M`."),
    Column("reprint_count", pa.string(), "ELTeC's class: `low`, `high` or `unspecified`."),
    Column("source", pa.string(), "Where ELTeC took the text from. Empty if it does not say."),
    Column("cites_gutenberg", pa.bool_(), "Whether ELTeC names Project Gutenberg as a source."),
    Column(
        "author_in_novel_aficionados",
        pa.bool_(),
        "Whether the author also wrote one of the 59 works of `novel_aficionados`.",
    ),
)
_MEANINGS = {"form": "Always `novel`.", "sha256": "The hash of the TEI file."}


def _adapted(config: Config, more: tuple[Column, ...] = (), **meanings: str) -> Config:
    meanings = _MEANINGS | meanings
    columns = (c._replace(doc=meanings.get(c.name, c.doc)) for c in config.columns)
    return Config(config.name, config.doc, (*columns, *more))


def configs(works: Config, work_id: str, tasks: str, **facts: str) -> tuple[Config, ...]:
    """Make the four configs of one ELTeC dataset.

    Args:
        works: The plain `works` config, to which ELTeC's facts are added.
        work_id: What the column `work_id` holds.
        tasks: What the column `tasks` holds.
        facts: Other descriptions for columns of `FACTS`, by name.
    """
    start = "Its first character in the story's plain text, as `read_tei` gives it."
    return (
        _adapted(schema.SENTENCES, work_id=work_id, source="Always `novel`.", start=start),
        _adapted(works, FACTS, work_id=work_id, **facts),
        _adapted(schema.ENTITIES, work_id=work_id),
        _adapted(
            schema.CONTEXTS, work_id=work_id, part="`first_half` or `second_half`.", tasks=tasks
        ),
    )


CONFIGS = configs(
    schema.WORKS,
    work_id="From 1,000,001, in the order of ELTeC's file names.",
    tasks="`doppelganger` if the `standard` protocol shows it. Empty for the rest of `train`.",
)

"""The columns of the tables that `austen_alike` has beside those of every dataset of novels."""

import pyarrow as pa

from aficionados.dataset.tables import Column, Config

_TEXT, _NUMBER = pa.string(), pa.int64()
_WORK_ID = Column("work_id", _NUMBER, "The novel, as in `works`.")

CHARACTERS = Config(
    "characters",
    "One row per name in the critics' counts. The columns from `roles` on are Yang and "
    "Anderson's, and are empty where their files say nothing.",
    (
        Column("character", _TEXT, "The name, as their table of pair counts has it."),
        _WORK_ID,
        Column("label", _TEXT, "Its label in `entities` (model-labelled), or null if unlinked."),
        Column("tested_as", _TEXT, "Its name in the task, or null. One person has two rows."),
        Column("mentions", _NUMBER, "The entity's mentions by name, or null if unlinked."),
        Column("note", _TEXT, "Why there is no link, or what to know of it (model-labelled)."),
        Column(
            "roles",
            pa.list_(_TEXT),
            "Of `heroine`, `hero`, `deceiver`, `rival`, `wooer`, `parent` and `sibling`.",
        ),
        Column("aliases", pa.list_(_TEXT), "The wordings that their character map lists."),
        Column("gender", _TEXT, "`F` or `M`."),
        Column("age", _NUMBER, "Their `age`."),
        Column("estimated_age", _NUMBER, "Their `estAge`, which is given for more characters."),
        Column("rank", _TEXT, "Social rank, such as `gentry` or `clergy`."),
        Column("marital_status", _TEXT, "Their code: `S`, `M`, `W` or `C`."),
        Column("start_income", _NUMBER, "Their `startIncome`."),
        Column("end_income", _NUMBER, "Their `endIncome`."),
    ),
)
PAIR_COUNTS = Config(
    "pair_counts",
    "Yang and Anderson's counts: one row per ordered pair of names, within and across novels.",
    (
        Column("character", _TEXT, "A name in `characters`."),
        Column("partner", _TEXT, "Another."),
        Column("count", _NUMBER, "How often critics pair the two. It is the same both ways."),
    ),
)
CHARACTER_CONTEXTS = Config(
    "character_contexts",
    "What the task `austen-alike` shows a model, one row per context.",
    (
        Column("character", _TEXT, "A `tested_as` of `characters`."),
        _WORK_ID,
        Column(
            "text",
            _TEXT,
            'The sentence, with `[MASK]` for the character and "someone" for other people.',
        ),
        Column("start", _NUMBER, "The first mask's first character."),
        Column("end", _NUMBER, "One past its last character."),
    ),
)
PAPER_RESULTS = Config(
    "paper_results",
    "The paper's figures, not ours: means of the scores in Yang and Anderson's `all_results.csv`.",
    (
        Column("system", _TEXT, "Their name for the representation."),
        Column("measure", _TEXT, "`Top10success`, `Jaccard` or `KendallTau`."),
        Column("across_novels", pa.bool_(), "Whether a character's own novel was left out."),
        Column("characters", _NUMBER, "How many characters the system has."),
        Column("mean", pa.float64(), "The mean over them."),
    ),
)

"""The columns of the novel datasets. The cards are made from these descriptions."""

import pyarrow as pa

from aficionados.dataset.tables import Column, Config

_TEXT, _NUMBER = pa.string(), pa.int64()
_WORK_ID = Column("work_id", _NUMBER, "The Gutenberg id. A user's own books count from 1.")
_CATEGORY = Column("category", _TEXT, "`proper` for a character, `common` for a noun.")
_LABEL = Column("label", _TEXT, "The entity's name in `marked`, such as `mr_darcy` or `hound`.")

WORKS = Config(
    "works",
    "One row per work.",
    (
        _WORK_ID,
        Column("title", _TEXT, "The title in English."),
        Column("author", _TEXT, "The author."),
        Column(
            "form", _TEXT, "Novel, novella, play, poem, short stories or memoir (model-labelled)."
        ),
        Column("words", _NUMBER, "Words in the work's sentences, counted at spaces."),
        Column("duplicate_of", _NUMBER, "The id of another edition of the same work, or null."),
        Column("copyrighted", pa.bool_(), "Whether the source file's header claims copyright."),
        Column("sha256", _TEXT, "The hash of the work's raw file."),
        Column("wikipedia_title", _TEXT, "The page's title. Empty if there is no page."),
        Column("wikipedia_language", _TEXT, "The language of the stored page."),
        Column("wikipedia_revision", _NUMBER, "The page's revision, where it is known."),
        Column("wikipedia_sha256", _TEXT, "The hash of the page's raw file."),
        Column("note", _TEXT, "Anything unusual about the work or its page."),
    ),
)
# A dataset has this column only if one of its works is not in English.
WORKS_WITH_LANGUAGE = Config(
    WORKS.name,
    WORKS.doc,
    (*WORKS.columns, Column("language", _TEXT, "The work's language, as an ISO 639-1 code.")),
)
ENTITIES = Config(
    "entities",
    "One row per character or noun of a work.",
    (
        _WORK_ID,
        _LABEL,
        _CATEGORY,
        Column("aliases", pa.list_(_TEXT), "The wordings that refer to it."),
        Column("alias_counts", pa.list_(_NUMBER), "How often each alias occurs; 0 if unknown."),
        Column("mentions", _NUMBER, "Its mentions in the work, without the page."),
        Column(
            "frequency_matched", pa.bool_(), "A noun listed for being as frequent as a character."
        ),
    ),
)
SENTENCES = Config(
    "sentences",
    "One row per sentence, in order.",
    (
        _WORK_ID,
        Column("source", _TEXT, "`novel` or `wikipedia`."),
        Column("index", _NUMBER, "The position in that source, from 0."),
        Column("text", _TEXT, "The natural sentence."),
        Column("marked", _TEXT, "Lower case with no punctuation, `$characters$` and `#nouns#`."),
        Column(
            "start",
            _NUMBER,
            "Its first character in the source file, read with no BOM and `\\n` as line end.",
        ),
        Column("end", _NUMBER, "One past its last character there."),
        Column(
            "mentions",
            pa.list_(
                pa.struct({"start": _NUMBER, "end": _NUMBER, "category": _TEXT, "label": _TEXT})
            ),
            "Spans of `text`, each with `start`, `end`, `category` and `label`. The category "
            "`person`, with an empty label, is a name that is minor or ambiguous.",
        ),
    ),
)
CONTEXTS = Config(
    "contexts",
    "What a model is shown under this dataset's protocol, one row per context.",
    (
        _WORK_ID,
        _CATEGORY,
        _LABEL,
        Column("part", _TEXT, "`first_half`, `second_half` or `wikipedia`."),
        Column("tasks", pa.list_(_TEXT), "The tests that use it: `doppelganger`, `quality`."),
        Column("text", _TEXT, "The sentence, with `[MASK]` for each mention of the entity."),
        Column("start", _NUMBER, "The first mask's first character."),
        Column("end", _NUMBER, "One past its last character."),
    ),
)

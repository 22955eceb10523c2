"""The configs of a dataset of line-ups. The cards are made from these descriptions."""

import pyarrow as pa

from aficionados.dataset.tables import Column, Config

_TEXT, _NUMBER = pa.string(), pa.int64()
_WORK_ID = Column("work_id", _NUMBER, "The novel's id, as in `works`.")
_LANGUAGE = Column("language", _TEXT, "The novel's language, as an ISO 639-1 code.")

QUESTIONS = Config(
    "questions",
    "One row per question. A clue has eight sentences or, in the harder set, one.",
    (
        Column("question_id", _TEXT, "`q` and a hash of the clue and the candidates."),
        Column(
            "lineup_id",
            _TEXT,
            "Shared by the questions that have the same candidates. It ends in `a` if those come "
            "from the novel's first half, and in `b` if from its second.",
        ),
        _WORK_ID,
        _LANGUAGE,
        Column("clue", pa.list_(_TEXT), "Masked sentences about one of the four characters."),
        Column(
            "candidates",
            pa.list_(pa.list_(_TEXT)),
            "For each of the four, eight masked sentences from the other half.",
        ),
        Column("answer", _NUMBER, "The index in `candidates` of the clue's character."),
        Column("labels", pa.list_(_TEXT), "The candidates' labels. Never show them to a model."),
    ),
)
TRIPLETS = Config(
    "triplets",
    "One row per sentence of each eight-sentence clue, for training with a contrastive loss.",
    (
        Column("anchor", _TEXT, "A masked sentence of the clue."),
        Column("positive", _TEXT, "A sentence about the same character, from the other half."),
        Column("negative", _TEXT, "A sentence about another of the four, from that other half."),
    ),
)
CHARACTERS = Config(
    "characters",
    "One row per character who stands in a line-up.",
    (
        _WORK_ID,
        Column("label", _TEXT, "The character's label in the annotated novel."),
        Column("gender", _TEXT, "`m` or `f`, as titles, pronouns and agreement show it."),
        Column("mentions", _NUMBER, "How often the novel names the character."),
        Column("names", pa.list_(_TEXT), "The words of their names, lower-cased and unaccented."),
    ),
)
WORKS = Config(
    "works",
    "One row per novel that gives a line-up.",
    (
        _WORK_ID._replace(doc="The novel's id in the dataset of annotated novels."),
        Column("title", _TEXT, "The title."),
        Column("author", _TEXT, "The author."),
        _LANGUAGE,
        Column("words", _NUMBER, "Words in the novel's sentences, counted at spaces."),
    ),
)
CONFIGS = (QUESTIONS, TRIPLETS, CHARACTERS, WORKS)

"""From a novel's line-ups to the rows of its questions, triplets and characters."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from aficionados.core.records import Work
from aficionados.dataset.lineup.sampling import CANDIDATES, Lineup
from aficionados.dataset.lineup.schema import CHARACTERS, QUESTIONS, TRIPLETS, WORKS
from aficionados.dataset.lineup.suspects import SENTENCES

Row = dict[str, Any]
DIRECTIONS = "ab"  # the last letter of a line-up's id: the half that gives its candidates


def lineup_rows(work: Work, lineups: Sequence[Lineup]) -> dict[str, list[Row]]:
    """Make one novel's rows in each config of a dataset of line-ups, by the config's name."""
    questions = [row for n, lineup in enumerate(lineups) for row in _questions(work, n, lineup)]
    characters = sorted(
        {character for lineup in lineups for character in lineup.characters},
        key=lambda character: (-character.mentions, character.label),
    )
    words = sum(len(sentence.text.split()) for sentence in work.novel)
    return {
        QUESTIONS.name: questions,
        TRIPLETS.name: [triplet for row in questions for triplet in _triplets(row)],
        CHARACTERS.name: [{"work_id": work.info.work_id, **c._asdict()} for c in characters],
        WORKS.name: [{**asdict(work.info), "words": words}],
    }


def digest(value: object) -> str:
    """Hash anything that JSON can hold into 12 hexadecimal digits."""
    return hashlib.blake2b(json.dumps(value).encode(), digest_size=6).hexdigest()


def _questions(work: Work, number: int, lineup: Lineup) -> Iterator[Row]:
    """Yield four questions in each direction, and four with one sentence in one of the two.

    Candidates and questions are both in the order of their hashes, which says nothing of an answer.
    Each of the four is the answer once, so answers are balanced over the positions.
    """
    texts = [[[context.text for context in own] for own in half] for half in lineup.halves]
    for half, direction in enumerate(DIRECTIONS):
        order = sorted(range(CANDIDATES), key=[*map(digest, texts[half])].__getitem__)
        candidates = [texts[half][character] for character in order]
        clues = [texts[1 - half][character] for character in order]
        clue_sets = [clues]
        if half == number % 2:
            clue_sets.append([[max(clue, key=len)] for clue in clues])
        for clue_set in clue_sets:
            rows: list[Row] = [
                {
                    "question_id": f"q{digest([clue, candidates])}",
                    "lineup_id": f"{work.info.work_id}-{number + 1}{direction}",
                    "work_id": work.info.work_id,
                    "language": work.info.language,
                    "clue": clue,
                    "candidates": candidates,
                    "answer": answer,
                    "labels": [lineup.labels[character] for character in order],
                }
                for answer, clue in enumerate(clue_set)
            ]
            yield from sorted(rows, key=lambda row: row["question_id"])


def _triplets(question: Row) -> Iterator[Row]:
    """Pair each sentence of a full clue with one of the answer's, and with each rival in turn."""
    if len(question["clue"]) == SENTENCES:
        rivals = list(question["candidates"])
        right = rivals.pop(question["answer"])
        for place, anchor in enumerate(question["clue"]):
            rival = rivals[place % len(rivals)]
            yield {"anchor": anchor, "positive": right[place], "negative": rival[place]}

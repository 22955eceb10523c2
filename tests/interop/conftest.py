import random

import pytest

from aficionados.dataset.lineup.questions import digest
from aficionados.dataset.lineup.schema import CHARACTERS, QUESTIONS, WORKS
from aficionados.dataset.lineup.tables import KIND
from aficionados.dataset.tables import Manifest, check_output, write_dataset

WORDS = "the a miller ferry lantern orchard quietly mended sold under and".split()


def novel_rows(work_id, language):
    """Two line-ups of four people, each of whom has a favourite word."""
    rng, labels, questions = random.Random(work_id), ["ada", "bo", "cy", "di"], []

    def sentences(word):
        drawn = (rng.choices([*WORDS, word, word], k=2) for _ in range(8))
        return [f"{first} [MASK] {second}." for first, second in drawn]

    for number in range(2):
        favourites = rng.sample(WORDS, 4)
        candidates = list(map(sentences, favourites))
        for answer, word in enumerate(favourites):
            for clue in (sentences(word), [f"- {word}, “[MASK]” {{{{ {answer} }}}}"]):
                questions.append(
                    {
                        "question_id": "q" + digest([clue, candidates]),
                        "lineup_id": f"{work_id}-{number}a",
                        "work_id": work_id,
                        "language": language,
                        "clue": clue,
                        "candidates": candidates,
                        "answer": answer,
                        "labels": labels,
                    }
                )
    person = {"work_id": work_id, "gender": "f", "mentions": 50}
    work = {"work_id": work_id, "title": "Tides", "author": "", "language": language, "words": 9}
    people = [{**person, "label": label, "names": [label]} for label in labels]
    return {QUESTIONS: questions, CHARACTERS: people, WORKS: [work]}


def write(folder, languages):
    novels = [novel_rows(n, language) for n, language in enumerate(languages, 1)]
    tables = {
        config: {"test": config.table([row for novel in novels for row in novel[config]])}
        for config in novels[0]
    }
    manifest = Manifest(name=folder.name, kind=KIND, version=None)
    write_dataset(check_output(folder), manifest, tables, card="novel_aficionados_2020")


@pytest.fixture(scope="session")
def lineups(tmp_path_factory):
    """Datasets of 24 English questions of each clue size, and 8 in two other languages."""
    root = tmp_path_factory.mktemp("lineups")
    write(root / "lineup", ["en"] * 3)
    write(root / "lineup_multilingual", ["fr", "de"])
    return root

import random

import pytest

from aficionados.dataset.covert_event_2.tables import COVERT_EVENTS
from aficionados.dataset.lineup.questions import digest
from aficionados.dataset.lineup.schema import CHARACTERS, QUESTIONS, WORKS
from aficionados.dataset.lineup.tables import KIND
from aficionados.dataset.tables import Manifest, claim_dataset_folder, write_dataset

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


def event_rows():
    """Twelve covert events, with ten candidates each."""
    rows = []

    def phrase(span):
        return {
            "text": f"{span} under {WORDS[len(rows) % 11]} {len(rows)}.",
            "start": 0,
            "end": len(span),
        }

    for number in range(12):
        candidates = [{"verb": w, **phrase(f"began to {w} the ferry")} for w in WORDS[:10]]
        row = {"item_id": f"1-{number}", "work_id": number % 3, "verb": "begin", "noun": "ferry"}
        row |= {"kind": "aspect", "aspectual": True, "rival_set": None, "rivals": []}
        rows.append(
            row | phrase("began the ferry") | {"candidates": candidates, "answer": number % 10}
        )
    return {COVERT_EVENTS: rows}


def write(folder, kind, parts):
    tables = {
        config: {"test": config.table([row for part in parts for row in part[config]])}
        for config in parts[0]
    }
    manifest = Manifest(name=folder.name, kind=kind, version=None)
    write_dataset(claim_dataset_folder(folder), manifest, tables, card="novel_aficionados_2020")


@pytest.fixture(scope="session")
def lineups(tmp_path_factory):
    """Datasets of 24 English questions of each clue size, 8 in two languages, and covert events."""
    root = tmp_path_factory.mktemp("lineups")
    write(root / "lineup", KIND, [novel_rows(n, "en") for n in (1, 2, 3)])
    write(root / "lineup_multilingual", KIND, [novel_rows(4, "fr"), novel_rows(5, "de")])
    write(root / "covert_event_2", "covert_events", [event_rows()])
    return root

"""Report a model-labelled sample of the German, Spanish and Portuguese development novels.

Usage: python benchmark/annotation/language_sample.py [--show]

The frozen development novels have no corrections, so they show what the rules alone do. From each
language's sentences of 6 to 30 words, the script draws 60 that name a character and 60 others.
`--show` prints them with their marks. A model read them, and `language_sample.tsv` lists each fault
that it saw:

- wrong: a character's mention that is no person, is another person, or is cut short.
- not_a_name: something hidden as a minor person that is no person's name.
- missed: a person's name that is not marked at all.

One sentence cannot show that a person is listed twice, so that fault is not counted.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from aficionados.core.records import Sentence
from aficionados.dataset.eltec_languages import COLLECTIONS
from aficionados.plumbing.sheets import read_sheet

LABELS = Path(__file__).with_suffix(".tsv")
DRAWN = 60


def draw(language: str) -> dict[str, Sentence]:
    """Draw one language's sample, keyed by work and sentence number."""
    collection = COLLECTIONS[language]
    naming, others = [], []
    for novel in collection.novels():
        sentences = collection.frozen_work(novel).novel if novel.split == "development" else []
        for number, sentence in enumerate(sentences):
            if 6 <= len(sentence.text.split()) <= 30:
                named = any(mention.category == "proper" for mention in sentence.mentions)
                (naming if named else others).append((f"{novel.info.work_id}:{number}", sentence))
    chance = random.Random(0)
    return dict(chance.sample(naming, DRAWN) + chance.sample(others, DRAWN))


def marked(sentence: Sentence) -> str:
    """Write a sentence with its names in braces, each with its label."""
    text = sentence.text
    for start, end, category, label in reversed(sentence.mentions):
        if category != "common":
            text = f"{text[:start]}{{{text[start:end]}={label}}}{text[end:]}"
    return text


def main() -> None:
    """Print each language's counts, or with `--show` its sentences."""
    labels = [row for _, row in read_sheet(LABELS, ["sentence", "fault"])]
    for language in ("de", "es", "pt"):
        sample = draw(language)
        if "--show" in sys.argv:
            print(*(f"{key} {marked(sentence)}" for key, sentence in sample.items()), sep="\n")
            continue
        marks = Counter(m.category for sentence in sample.values() for m in sentence.mentions)
        faults = Counter(row["fault"] for row in labels if row["sentence"] in sample)
        print(
            f"{language}: {faults['wrong']} of {marks['proper']} characters' mentions are wrong; "
            f"{faults['not_a_name']} of {marks['person']} other names are none; "
            f"{faults['missed']} names are missed in {len(sample)} sentences"
        )


if __name__ == "__main__":
    main()

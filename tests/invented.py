"""Invented books and datasets. Each character keeps to one trade, which tells them apart."""

import random
import re
from collections import Counter

from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.dataset.metonymy.write import write_metonymy
from aficionados.dataset.novels import write_novels

CAST = {
    "Mr. Quillon": ("polished", "lantern"),
    "Mrs. Tarrow": ("mended", "basket"),
    "Captain Vessey": ("steered", "boat"),
    "Miss Ormerod": ("painted", "picture"),
}
ENDINGS = ["at dawn", "with care", "once more", "in silence", "before supper", "very slowly"]
LABELS = {name: re.sub(r"\W+", "_", name.lower()) for name in CAST}
NOUNS = [noun for _, noun in CAST.values()]


def lines(count, seed=0):
    rng = random.Random(seed)
    for index in range(count):
        name = list(CAST)[index % len(CAST)]
        verb, noun = CAST[name]
        other = rng.choice([other for other in CAST if other != name])
        yield rng.choice(
            [
                f"{name} {verb} the {noun} {rng.choice(ENDINGS)}.",
                f"Then {name} {verb} a {noun} for {other} {rng.choice(ENDINGS)}.",
                f'"I have {verb} the {noun} {rng.choice(ENDINGS)}," said {name}.',
            ]
        )


def book(count=160, seed=0):
    return "\n\n".join(lines(count, seed)) + "\n"


def sentence(text):
    mentions = [
        Mention(*found.span(), "proper", LABELS[found[0]])
        if found[0] in CAST
        else Mention(*found.span(), "common", found[0])
        for found in re.finditer("|".join(map(re.escape, [*CAST, *NOUNS])), text)
    ]
    return Sentence(text, 0, len(text), tuple(mentions))


def work(work_id=1, count=160, **info):
    novel = [sentence(line) for line in lines(count, work_id)]
    counts = Counter((m.category, m.label, s.text[m.start : m.end]) for s in novel for m in s[3])
    entities = [
        Entity(label, category, {alias: n}, n)
        for (category, label, alias), n in counts.most_common()
    ]
    page = [sentence(line) for line in lines(12, -work_id - 1)]
    return Work(WorkInfo(work_id, f"Harbour Tales {work_id}", **info), entities, novel, page)


def write_datasets(root, works=3, first=1):
    for name in ("novel_aficionados", "novel_aficionados_2020"):
        tales = [work(work_id) for work_id in range(first, first + works)]
        write_novels(root / name, tales, name, card="novel_aficionados_2020")
    write_metonymy(root / "metonymy")
    return root

"""Invented novels with casts large enough for line-ups. Each character keeps to one trade."""

import random
import re
import zlib
from collections import Counter

import numpy as np

from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.dataset.lineup.frozen import FrozenNovel, write_frozen
from aficionados.dataset.lineup.sampling import Sampling, sample_lineups
from aficionados.dataset.lineup.tables import write_lineups

MEN = ["Mr. Ambry", "Mr. Brack", "Mr. Corvin", "Mr. Dunlin", "Mr. Elvet"]
WOMEN = ["Mrs. Fennel", "Mrs. Garth", "Mrs. Hollin", "Mrs. Ivory"]
TRADES = ["nets", "loaves", "clocks", "boots", "barrels", "quilts", "bees", "geese", "maps"]
WORDS = ["quiet", "grey", "early", "long", "wet", "cold", "bright", "late", "still", "windy"]
SHAPES = [
    "{name} saw to the {trade} on a {} and {} and {} day.",
    "“The {trade} must wait for a {}, {}, {} day,” said {name}.",
    "One {} and {} and {} day, {name} showed the {trade} to {other}.",
]


def label(name):
    return re.sub(r"\W+", "_", name.lower())


def annotated(lines, names, work_id=1, **info):
    """Make a work of some lines. `names` maps each wording to its label, or lists the wordings."""
    labels = names if isinstance(names, dict) else {name: label(name) for name in names}
    pattern = re.compile("|".join(map(re.escape, sorted(labels, key=len, reverse=True))))
    novel, aliases = [], {own: Counter() for own in labels.values()}
    for line in lines:
        found = [m for m in pattern.finditer(line) if not line[m.end() : m.end() + 1].islower()]
        mentions = tuple(Mention(*m.span(), "proper", labels[m[0]]) for m in found)
        novel.append(Sentence(line, 0, len(line), mentions))
        for match in found:
            aliases[labels[match[0]]][match[0]] += 1
    entities = [Entity(n, "proper", dict(a.most_common()), a.total()) for n, a in aliases.items()]
    entities.sort(key=lambda entity: -entity.mentions)
    return Work(WorkInfo(work_id, f"Village Tales {work_id}", **info), entities, novel, [])


def lines(cast, rounds=40, seed=0, shapes=SHAPES):
    draws = random.Random(seed)
    return [
        draws.choice(shapes).format(
            *draws.sample(WORDS, 3),
            name=name,
            trade=trade,
            other=draws.choice([other for other in cast if other != name]),
        )
        for _ in range(rounds)
        for name, trade in zip(cast, TRADES, strict=False)
    ]


def novel(work_id=1, cast=(*MEN, *WOMEN), **info):
    return annotated(lines(cast, seed=work_id), cast, work_id, **info)


def write(root, name, splits):
    """Freeze and build a dataset of line-ups from the novels of each split."""
    works = {work.info.work_id: work for some in splits.values() for work in some}
    frozen = [
        FrozenNovel.of(work.info.work_id, split, sample_lineups(work, 0, Sampling(most=3)))
        for split, some in splits.items()
        for work in some
    ]
    path, values = root.parent / f"{name}.jsonl", {"credits": []}
    write_frozen(path, frozen)
    write_lineups(root / name, name, "0", path, works.__getitem__, values)


def bag_of_words(texts):
    """Count words into a few columns, so that trades collide and some answers are wrong."""
    rows = np.zeros((len(texts), 24))
    for row, text in zip(rows, texts, strict=True):
        for word in re.findall(r"\w+", text):
            row[zlib.crc32(word.encode()) % len(row)] += 1
    return rows


def embed(contexts):
    return bag_of_words([context.text for context in contexts])

"""From the novels to the items, with the counts and checks that go with them."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.corpora.wordnet import load_wordnet
from aficionados.dataset.catalog import DATA
from aficionados.dataset.metonymy.covert_items import SPLITS, CovertEvent, read_items, write_items
from aficionados.dataset.metonymy.mining.distractors import add_distractors, frequency
from aficionados.dataset.metonymy.mining.frames import KINDS, find_frames
from aficionados.dataset.metonymy.mining.natural import is_natural
from aficionados.dataset.metonymy.mining.settings import Covert
from aficionados.dataset.metonymy.mining.usage import count_usage
from aficionados.plumbing.sheets import read_sheet

SAMPLE = DATA / "covert_events_sample.tsv"


def mine_covert_events(works: Iterable[Work], output: Path, settings: Covert) -> dict[str, Any]:
    """Write fresh items to `output`. Return the funnel, and how they differ from the frozen."""
    wordnet = load_wordnet()
    novels = {work.info.work_id: work.novel for work in works if Protocol().uses(work.info)}
    searched, framed = find_frames(novels, wordnet, settings.parser)
    order = random.Random(settings.seed).sample(sorted(novels), len(novels))
    development = order[: round(len(order) * settings.development)]
    natural = [
        replace(item, split="development" if item.work_id in development else "test")
        for item in sorted(framed, key=lambda item: item.place)
        if is_natural(item, wordnet)
    ]
    texts = (sentence.text for sentences in novels.values() for sentence in sentences)
    usage = count_usage(texts, {item.noun for item in natural}, wordnet)
    items = add_distractors(natural, usage, wordnet, settings.seed)
    write_items(output, items)
    test = [item for item in items if item.split == "test"]
    answers = Counter(item.answer for item in items)
    cues: dict[str, Callable[[str], float]] = {
        "frequency": lambda verb: frequency(verb, usage, wordnet),
        "rarity": lambda verb: -frequency(verb, usage, wordnet),
        "length": len,
        "shortness": lambda verb: -len(verb),
        "usual_answer": answers.__getitem__,
    }
    return {
        "works": len(novels),
        "rough_search": searched,
        "grammatical": len(framed),
        "natural": len(natural),
        "items": len(items),
        "splits": {split: sum(item.split == split for item in items) for split in SPLITS},
        "kinds": dict(sorted(Counter(KINDS[item.verb] for item in items).items())),
        "answer_verbs": len(answers),
        "test_mrr_from_the_verb_alone": {name: cue_mrr(test, cues[name]) for name in cues if test},
        "drift": drift(items, read_items()),
        "model_labelled_sample": sample_counts(),
    }


def sample_counts() -> dict[str, int]:
    """Of 100 frozen items drawn at random, how many a language model found natural when shortened,
    and how many of those still suggested the writer's event. The labels removed no item."""
    labels = ("natural", "same_event")
    rows = [row for _, row in read_sheet(SAMPLE, labels)]
    return {"items": len(rows), **{name: sum(row[name] == "1" for row in rows) for name in labels}}


def cue_mrr(items: Sequence[CovertEvent], cue: Callable[[str], float]) -> float:
    """The MRR of ranking by `cue`, with ties in random order."""
    reciprocals = []
    for item in items:
        values, answer = [cue(verb) for verb, _ in item.candidates], cue(item.answer)
        first = 1 + sum(value > answer for value in values)
        reciprocals.append(fmean(1 / rank for rank in range(first, first + values.count(answer))))
    return round(fmean(reciprocals), 3)


def drift(fresh: Sequence[CovertEvent], frozen: Sequence[CovertEvent]) -> dict[str, int]:
    new, old = ({item.item_id: item for item in items} for items in (fresh, frozen))
    return {
        "added": len(new.keys() - old.keys()),
        "lost": len(old.keys() - new.keys()),
        "changed": sum(new[key] != old[key] for key in new.keys() & old.keys()),
    }

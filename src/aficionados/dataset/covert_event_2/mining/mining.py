"""Mine covert events from the novels, and count how many each step keeps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from aficionados.core.protocols import Protocol
from aficionados.core.records import Sentence, Work
from aficionados.corpora.parsing import ParserName, parse_all
from aficionados.corpora.wordnet import load_wordnet
from aficionados.dataset import eltec
from aficionados.dataset.covert_event_2.items import SPLITS, RivalledEvent
from aficionados.dataset.covert_event_2.mining.distractors import (
    DISTRACTORS,
    add_distractors,
    draw,
    offer,
)
from aficionados.dataset.covert_event_2.mining.frames import Lead, search, to_item
from aficionados.dataset.covert_event_2.mining.labels import Label
from aficionados.dataset.covert_event_2.mining.objects import ObjectCounts
from aficionados.dataset.covert_event_2.mining.rivals import add_rivals
from aficionados.dataset.covert_event_2.mining.selectors import has_plain_object
from aficionados.dataset.eltec.novels import story
from aficionados.dataset.metonymy.covert_items import to_row
from aficionados.plumbing.progress import progress
from aficionados.text.story import split_paragraphs

# Otherwise "without saying a word" and its variants would be over a tenth of the items.
MOST_OF_A_PHRASE = 3
Funnel = dict[str, dict[str, int]]  # by step, and then by split


class SplitNovel(NamedTuple):
    """A novel's sentences, and the split that its items go to."""

    work_id: int
    split: str
    sentences: Sequence[Sentence]


@dataclass(frozen=True)
class Found:
    """The possible items and the counts that rules alone can find."""

    items: list[RivalledEvent]  # to be read
    sentences: dict[str, str]  # by the item's id
    objects: ObjectCounts
    training_objects: ObjectCounts
    funnel: Funnel


def split_novels(works: Iterable[Work], eltec_mirror: Path) -> Iterator[SplitNovel]:
    """Give the paper's works, which are all for testing, and then ELTeC's novels."""
    for work in works:
        if Protocol().uses(work.info):
            yield SplitNovel(work.info.work_id, "test", work.novel)
    for novel in eltec.read_catalog():
        sentences = split_paragraphs(story(novel, eltec_mirror))
        yield SplitNovel(novel.info.work_id, novel.split, sentences)


def find(novels: Iterable[SplitNovel], parser: ParserName = "spacy") -> Found:
    """Find the possible items by rules alone, and count which verbs go with which nouns."""
    wordnet = load_wordnet()
    objects, training_objects = ObjectCounts(wordnet), ObjectCounts(wordnet)
    leads: list[Lead] = []
    splits = {}
    words = dict.fromkeys(SPLITS, 0)
    for novel in progress(novels, "Searching", unit="work"):
        texts = [sentence.text for sentence in novel.sentences]
        splits[novel.work_id] = novel.split
        words[novel.split] += sum(text.count(" ") + 1 for text in texts)
        leads += search(novel.work_id, novel.sentences, wordnet)
        objects.add(texts)
        if novel.split == "train":
            training_objects.add(texts)
    parses = parse_all((lead.clause for lead in leads), parser)
    framed = {
        replace(item, split=splits[lead.work_id]): lead.sentence.text
        for lead in leads
        if (item := to_item(lead, parses[lead.clause]))
    }
    items = worth_reading(framed)
    funnel = {
        "works": _by_split(splits.values()),
        "words": words,
        "rough_search": _by_split(splits[lead.work_id] for lead in leads),
        "grammatical": _count(framed),
        "worth_reading": _count(items),
    }
    sentences = {item.item_id: framed[item] for item in items}
    return Found(items, sentences, objects, training_objects, funnel)


def worth_reading(items: Iterable[RivalledEvent]) -> list[RivalledEvent]:
    """Keep the items with a plain object, and only a few of each set phrase."""
    seen: Counter[tuple[str, str, str]] = Counter()
    chosen = []
    for item in sorted(items, key=draw):
        phrase = item.split, item.answer, item.noun
        seen[phrase] += item.verb == "without"
        if item.verb != "without" or seen[phrase] <= MOST_OF_A_PHRASE:
            chosen.append(item)
    return sorted((i for i in chosen if has_plain_object(i, load_wordnet())), key=lambda i: i.place)


def choose(found: Found, labels: Mapping[str, Label]) -> tuple[list[RivalledEvent], Funnel]:
    """Keep the items that the labels keep, and add rivals and distractors. Skip unread items."""
    read = [item for item in found.items if item.item_id in labels]
    kept = [item for item in read if labels[item.item_id].kept]
    first: dict[str, RivalledEvent] = {}
    for item in sorted(kept, key=lambda item: -SPLITS.index(item.split)):  # test first
        first.setdefault(found.sentences[item.item_id], item)
    training = [item for item in first.values() if item.split == "train"]
    passed = {name: list(label.passed) for name, label in labels.items()}
    passed |= offer(training, found.objects)  # their distractors were not read
    enough = [item for item in first.values() if len(passed[item.item_id]) >= DISTRACTORS]
    items = []
    for split in SPLITS:
        own = add_rivals([item for item in enough if item.split == split], passed)
        items += add_distractors(own, passed, found.objects, load_wordnet())
    return items, found.funnel | {
        "read": _count(read),
        "kept": _count(kept),
        "distinct_sentences": _count(first.values()),
        "items": _count(items),
        "aspectual": _count(item for item in items if item.aspectual),
        "in_rival_sets": _count(item for item in items if item.rivals),
    }


def describe(
    found: Found, items: Sequence[RivalledEvent], labels: Mapping[str, Label]
) -> dict[str, Any]:
    """Count what the test items are made of."""
    test = [item for item in items if item.split == "test"]
    return {
        "kinds": dict(Counter(item.kind for item in test).most_common()),
        "answer_verbs": len({item.answer for item in test}),
        "rival_sets": len({item.rival_set for item in test if item.rivals}),
        "verbs_passed": sum(len(labels[item.item_id].passed) for item in test),
        "verbs_struck": sum(len(labels[item.item_id].struck) for item in test),
        "distractors_seen_with_the_noun": sum(
            verb != item.answer and found.objects.verbs_of(item.noun)[verb] > 0
            for item in test
            for verb, _ in item.candidates
        ),
    }


def unread_sheet(found: Found, labels: Mapping[str, Label]) -> str:
    """List the items that have no label yet, each with the verbs to read as its distractors."""
    unread = [item for item in found.items if item.item_id not in labels]
    kept = [item for item in found.items if item.item_id in labels and labels[item.item_id].kept]
    offered = offer([*kept, *unread], found.objects)
    lines = ["item_id\ttext\tanswer\toffered"]
    for item in unread:
        alone = replace(item, candidates=((item.answer, ""),))
        text = to_row(alone, found.sentences[item.item_id])["text"]
        lines.append("\t".join([item.item_id, text, item.answer, " ".join(offered[item.item_id])]))
    return "\n".join(lines) + "\n"


def drift(fresh: Sequence[RivalledEvent], frozen: Sequence[RivalledEvent]) -> dict[str, int]:
    """Count the items that fresh mining adds, loses or changes."""
    new, old = ({item.item_id: item for item in items} for items in (fresh, frozen))
    return {
        "added": len(new.keys() - old.keys()),
        "lost": len(old.keys() - new.keys()),
        "changed": sum(new[key] != old[key] for key in new.keys() & old.keys()),
    }


def _count(items: Iterable[RivalledEvent]) -> dict[str, int]:
    return _by_split(item.split for item in items)


def _by_split(splits: Iterable[str]) -> dict[str, int]:
    counts = Counter(splits)
    return {split: counts[split] for split in SPLITS}

"""Score a cast against a character list of the Project Dialogism Novel Corpus (PDNC).

PDNC gives each character's aliases, but does not say where they occur. So both lists are looked
up in the novel, longest alias first, and each gold mention is paired with the predicted alias that
covers most of it. Case, full stops, possessive endings and a leading article are ignored.

- precision, recall, f1: B-cubed. Precision is over the gold mentions that the cast labels. Recall
  is over gold characters with more than 10 mentions, and an unlabelled mention scores 0.
- link_recall: recall over pairs of mentions that are worded differently. A cast that keeps every
  wording apart has a fair F1, and 0 here.
- unmatched_share: predicted characters that hold no gold mention. PDNC has gaps, so they do not
  lower precision.
- split, missed: gold characters of which several predicted characters, or none, hold 3 mentions.
"""

import ast
import csv
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

MAJOR_ABOVE = 10  # mentions
LEAST_PIECE = 3  # mentions of a gold character that count as a piece of it
LONGEST_ALIAS = 8  # words
ROUNDING = 1e-6  # shares of a mention need not add up to exactly 1

_POSSESSIVE = re.compile(r"(?<=\w) ?['’][sS]\b")
_GAP_AND_WORD = re.compile(r"([\W_]*)([^\W_]+)")
_ABBREVIATION = re.compile(r"mrs?|ms|dr|st|mme|mlle|[^i]")
_TITLES_OF_THE_OTHER_GENDER = {
    "F": ("mr", "sir", "lord", "master", "monsieur"),
    "M": ("mrs", "miss", "lady", "madame", "mademoiselle"),
}

Alias = tuple[str, ...]


class Word(NamedTuple):
    """One word of a novel, in lower case, with whether it had a capital."""

    text: str
    capital: bool
    continues: bool  # no punctuation or blank line parts it from the word before


class Person(NamedTuple):
    """One character of the gold list."""

    aliases: frozenset[Alias]
    gender: str


class Mention(NamedTuple):
    """The words of one gold alias in the novel, and whose alias it is."""

    places: range
    person: Person | None  # None where the gold does not settle who is meant


def read_gold(path: Path) -> list[Person]:
    """Read a character_info.csv. Some repeat a row, and some have placeholders such as "_group"."""
    people: dict[frozenset[Alias], Person] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            wordings = (row["Main Name"], *ast.literal_eval(row["Aliases"]))
            if aliases := frozenset(_alias(w) for w in wordings if not w.startswith("_")):
                people.setdefault(aliases, Person(aliases, row["Gender"]))
    return list(people.values())


def score(
    novel: str, gold: Sequence[Person], cast: Sequence[Mapping[str, int]]
) -> dict[str, float]:
    """`cast` holds, for each predicted character, how often it has each wording."""
    words = _words(novel)
    shares = _shares(cast)
    covering = {place: (places, a) for places, a in _search(words, shares) for place in places}
    held: Counter[int] = Counter()
    wordings: dict[Person, Counter[Alias]] = defaultdict(Counter)
    given: dict[tuple[Person, int], Counter[Alias]] = defaultdict(Counter)
    for places, person in _gold_mentions(words, gold):
        wording = tuple(words[place].text for place in places)
        if person:
            wordings[person][wording] += 1
        # Backwards, so that a tie goes to the later alias, which is usually the surname.
        overlaps = Counter(covering[place] for place in places[::-1] if place in covering)
        if overlaps:
            _, alias = max(overlaps, key=overlaps.__getitem__)
            for character, share in shares[alias].items():
                held[character] += share
                if person:
                    given[person, character][wording] += share
    major = {person: counts for person, counts in wordings.items() if counts.total() > MAJOR_ABOVE}
    if not major:
        raise ValueError(f"No gold character has more than {MAJOR_ABOVE} mentions.")

    sizes = {pair: counts.total() for pair, counts in given.items()}
    precision, recall = _precision(sizes), _recall(sizes, major)
    pieces = Counter(person for (person, _), size in sizes.items() if size >= LEAST_PIECE)
    unmatched = sum(held[character] < 1 - ROUNDING for character in range(len(cast)))
    return {
        "precision": precision,
        "recall": recall,
        "f1": 2 * precision * recall / (precision + recall) if recall else 0.0,
        "link_recall": _link_recall(given, major),
        "unmatched_share": unmatched / len(cast) if cast else 0.0,
        "split": sum(pieces[person] > 1 for person in major),
        "missed": sum(pieces[person] == 0 for person in major),
    }


def _words(text: str) -> list[Word]:
    words: list[Word] = []
    for gap, word in _GAP_AND_WORD.findall(_POSSESSIVE.sub("", text)):
        if words and _ABBREVIATION.fullmatch(words[-1].text):
            gap = gap.removeprefix(".")
        close = gap.count("\n") < 2 if not gap.strip() else gap in ("-", "'", "’")
        words.append(Word(word.casefold(), word[0].isupper(), close and bool(words)))
    return words


def _alias(wording: str) -> Alias:
    alias = tuple(word.text for word in _words(wording))
    return alias[1:] if alias[1:] and alias[0] in ("the", "a", "an") else alias


def _search(words: Sequence[Word], aliases: Collection[Alias]) -> Iterator[tuple[range, Alias]]:
    """Find aliases from left to right, without overlaps. A match must end in a capitalised word."""
    longest_first = defaultdict(list)
    for alias in sorted(aliases, key=len, reverse=True):
        if 0 < len(alias) <= LONGEST_ALIAS:
            longest_first[alias[0]].append(alias)
    free = 0
    for start, word in enumerate(words):
        for alias in longest_first.get(word.text, ()) if start >= free else ():
            run = words[start : start + len(alias)]
            unbroken = all(later.continues for later in run[1:])
            if tuple(w.text for w in run) == alias and unbroken and run[-1].capital:
                free = start + len(alias)
                yield range(start, free), alias
                break


def _gold_mentions(words: Sequence[Word], gold: Sequence[Person]) -> list[Mention]:
    """Nobody gets a shared alias, two people's aliases run together, or "Mrs." before a man's."""
    owners: dict[Alias, Person | None] = {}
    for owner in gold:
        owners |= {alias: None if alias in owners else owner for alias in owner.aliases}
    mentions: list[Mention] = []
    for places, alias in _search(words, owners):
        person, continues = owners[alias], words[places.start].continues
        if continues and mentions and mentions[-1].places.stop == places.start:
            earlier = mentions.pop()
            places = range(earlier.places.start, places.stop)
            person = person if person == earlier.person else None
        elif continues and person:
            wrong = _TITLES_OF_THE_OTHER_GENDER.get(person.gender, ())
            person = None if words[places.start - 1].text in wrong else person
        mentions.append(Mention(places, person))
    return mentions


def _shares(cast: Sequence[Mapping[str, int]]) -> dict[Alias, dict[int, float]]:
    """Characters that share an alias divide each of its mentions, in proportion to their counts."""
    counts: dict[Alias, Counter[int]] = defaultdict(Counter)
    for character, wordings in enumerate(cast):
        for wording, count in wordings.items():
            if count:
                counts[_alias(wording)][character] += count
    return {alias: {c: n / row.total() for c, n in row.items()} for alias, row in counts.items()}


def _precision(sizes: Mapping[tuple[Person, int], float]) -> float:
    labelled: Counter[int] = Counter()
    for (_, character), size in sizes.items():
        labelled[character] += size
    right = sum(size**2 / labelled[character] for (_, character), size in sizes.items())
    return right / labelled.total() if labelled else 0.0


def _recall(
    sizes: Mapping[tuple[Person, int], float], major: Mapping[Person, Counter[Alias]]
) -> float:
    totals = {person: counts.total() for person, counts in major.items()}
    found = sum(size**2 / totals[person] for (person, _), size in sizes.items() if person in major)
    return found / sum(totals.values())


def _link_recall(
    given: Mapping[tuple[Person, int], Counter[Alias]], major: Mapping[Person, Counter[Alias]]
) -> float:
    """For a mention, the share of its person's other wordings that went to the same character."""
    varied = {person: counts for person, counts in major.items() if len(counts) > 1}
    linked = sum(
        count * (counts.total() - count) / (varied[person].total() - varied[person][wording])
        for (person, _), counts in given.items()
        if person in varied
        for wording, count in counts.items()
    )
    return linked / sum(counts.total() for counts in varied.values()) if varied else 1.0

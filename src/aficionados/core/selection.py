"""Choose the entities and the masked sentences of one work that a protocol shows a model."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass

import numpy as np

from aficionados.core.context import DEFAULT_LANGUAGE, MASK, Context
from aficionados.core.language import Language, language_or_english
from aficionados.core.protocols import Protocol
from aficionados.core.records import CATEGORIES, Category, Entity, Sentence, Work

# The two parts that each test compares.
PARTS = {"doppelganger": ("first_half", "second_half"), "quality": ("first_half", "wikipedia")}
_LAST_WORD = re.compile(r"(?<![^\W_])(?:([^\W_]+['’]) ?|([^\W_]+) )\Z")
_ENDING = re.compile(r"['’]s?(?![^\W_])|[^\W_]+")

Key = tuple[str, str]  # category and label


@dataclass(frozen=True)
class Matching:
    """One test: match each entity's contexts in one part of a work to those in another.

    Attributes:
        task: `doppelganger` or `quality`.
        work_id: The work.
        category: `proper` for characters, or `common` for nouns.
        labels: The entities.
        a: Each entity's contexts in the first part.
        b: Each entity's contexts in the second part.
    """

    task: str
    work_id: int
    category: Category
    labels: list[str]
    a: list[list[Context]]
    b: list[list[Context]]

    @property
    def sizes(self) -> tuple[list[int], list[int]]:
        """How many contexts each entity has in each of the two parts."""
        return list(map(len, self.a)), list(map(len, self.b))


class Selector:
    """Chooses a work's test items. It masks each sentence once, however often it is asked."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.sentences = work.novel + work.wikipedia
        numbers = defaultdict(list)
        for number, sentence in enumerate(self.sentences):
            for key in {(mention.category, mention.label) for mention in sentence.mentions}:
                numbers[key].append(number)
        self._numbers: dict[Key, np.ndarray] = {k: np.array(n) for k, n in numbers.items()}
        self._made: dict[tuple[Key, bool], dict[int, Context]] = defaultdict(dict)

    def matchings(self, protocol: Protocol, tasks: Iterable[str] = PARTS) -> list[Matching]:
        """Return the work's tests. Each has at least two entities, all present in both parts."""
        info, found = self.work.info, []
        for task in tasks if protocol.uses(info) else ():
            a, b = (self.mentions(part, protocol) for part in PARTS[task])
            chosen = choose(self.work.entities, a, b, protocol)
            for category, entities in zip(CATEGORIES, chosen, strict=True):
                keys = [(category, entity.label) for entity in entities]
                if len(keys) >= 2:
                    sides = ([self.contexts(k, part[k], protocol) for k in keys] for part in (a, b))
                    labels = [entity.label for entity in entities]
                    found.append(Matching(task, info.work_id, category, labels, *sides))
        return found

    def mentions(self, part: str, protocol: Protocol) -> dict[Key, np.ndarray]:
        """Return, for each entity, the numbers of the sentences in one part that mention it.

        Args:
            part: `first_half`, `second_half`, `novel` or `wikipedia`.
            protocol: Decides how the novel is halved, and whether its page is used.
        """
        within = np.zeros(len(self.sentences), dtype=bool)
        if part == "wikipedia":
            within[len(self.work.novel) :] = protocol.uses_page(self.work.info)
        elif part == "novel":
            within[: len(self.work.novel)] = True
        else:
            within[halves(self.work, protocol.split_seed)[part == "second_half"]] = True
        return {key: numbers[within[numbers]] for key, numbers in self._numbers.items()}

    def contexts(self, key: Key, numbers: np.ndarray, protocol: Protocol) -> list[Context]:
        """Pick from an entity's numbered sentences those that a model is shown, and mask them."""
        hide, picked = protocol.rules.hides_names, pick(numbers.tolist(), protocol)
        made = self._made[key, hide]
        language = self.work.info.language
        made |= {n: mask(self.sentences[n], key, hide, language) for n in picked if n not in made}
        return [made[number] for number in picked]


def matchings(work: Work, protocol: Protocol, tasks: Iterable[str] = PARTS) -> list[Matching]:
    """Return one work's tests under a protocol: for each task, its characters and its nouns."""
    return Selector(work).matchings(protocol, tasks)


def halves(work: Work, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Return the numbers of each half's sentences. With a seed, the halves are drawn at random."""
    order, middle = np.arange(len(work.novel)), len(work.novel) // 2
    if seed is not None:
        # RandomState's streams are fixed for ever, as items must be. Generator's are not.
        order = np.random.RandomState([seed % 2**32, work.info.work_id]).permutation(order)
    return np.sort(order[:middle]), np.sort(order[middle:])


def mask(
    sentence: Sentence, key: Key, hide_names: bool, language: str = DEFAULT_LANGUAGE
) -> Context:
    """Replace every mention of one entity with `[MASK]`, and put the span on the first.

    A word whose form would hint at a hidden name gets its plain form, so that French "d'Emma"
    reads "de [MASK]", as "de Jeanne" does.

    Args:
        sentence: A sentence that mentions the entity.
        key: The entity's category and label.
        hide_names: Whether to replace other people's names with the word for "someone".
        language: The code of the sentence's language.
    """
    rules = language_or_english(language)
    text, done, start = "", 0, -1
    for mention in sentence.mentions:
        is_target, is_name = (mention.category, mention.label) == key, mention.category != "common"
        if not (is_target or (hide_names and is_name)):
            continue
        before = sentence.text[done : mention.start]
        text += _with_plain_last_word(before, rules) if is_name else before
        if is_target and start < 0:
            start = len(text)
        text += MASK if is_target else rules.someone
        done = mention.end
        ending = _ENDING.match(sentence.text, done) if is_name and rules.after_a_name else None
        if ending and (form := ending[0].replace("’", "'")) in rules.after_a_name:
            text, done = text + rules.after_a_name[form], ending.end()
    return Context(text + sentence.text[done:], start, start + len(MASK), True, language)


def _with_plain_last_word(text: str, language: Language) -> str:
    last = _LAST_WORD.search(text, max(len(text) - 20, 0)) if language.before_a_name else None
    if last is None:
        return text
    word = last[1] or last[2]
    plain = language.before_a_name.get(word.lower().replace("’", "'"))
    if plain is None:
        return text
    return f"{text[: last.start()]}{plain.capitalize() if word[0].isupper() else plain} "


def pick(sentences: Sequence[int], protocol: Protocol) -> Sequence[int]:
    """Keep as many of an entity's sentence numbers as the protocol shows a model."""
    limit = protocol.contexts
    if limit is None or len(sentences) <= limit:
        return sentences
    if not protocol.rules.spreads_contexts:
        return sentences[:limit]
    return [sentences[(2 * i + 1) * len(sentences) // (2 * limit)] for i in range(limit)]


def choose(
    entities: list[Entity], a: Mapping[Key, Sized], b: Mapping[Key, Sized], protocol: Protocol
) -> tuple[list[Entity], list[Entity]]:
    """Choose the characters and the nouns to test, given their sentences in parts `a` and `b`."""
    least = (protocol.contexts or 1) if protocol.balanced else 1

    def present(listed: list[Entity]) -> list[Entity]:
        return [
            e for e in listed if all(len(p.get((e.category, e.label), ())) >= least for p in (a, b))
        ]

    threshold = protocol.rules.least_mentions
    characters = [e for e in entities if e.category == "proper" and e.mentions >= threshold]
    nouns = [e for e in entities if e.category == "common"]
    if not protocol.rules.equalises_first or protocol.balanced:
        characters, nouns = present(characters), present(nouns)
    if protocol.balanced:
        characters = characters[: len(nouns)]
    if protocol.nouns == "matched":
        nouns = _match_frequency(characters, nouns)
    return present(characters), present(nouns[: len(characters)])


def _match_frequency(characters: list[Entity], nouns: list[Entity]) -> list[Entity]:
    free, matched = list(nouns), []
    for character in characters[: len(nouns)]:
        gaps = [abs(math.log(max(noun.mentions, 1) / character.mentions)) for noun in free]
        matched.append(free.pop(gaps.index(min(gaps))))
    return matched

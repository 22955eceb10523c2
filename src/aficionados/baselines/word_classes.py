"""Guessing which words are people's names and which are nouns, from their neighbours.

A model is given no labels, so the controls have to find the names as any cheating model would.
A word is a name if it follows a title or acts as people do ("said Orla"), and seldom stands as a
place does ("in Harbury"). The word lists are English.
"""

import re
from collections import Counter
from collections.abc import Iterable

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from aficionados import MASK
from aficionados.models.words import DETERMINERS, WORD

_TOKEN = re.compile(rf"{re.escape(MASK)}|{WORD.pattern}|[^\w\s.]")


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _set(
    "mr mrs ms miss dr sir lady lord madame mme mlle mademoiselle monsieur captain colonel major "
    "general professor doctor aunt uncle count countess prince princess don father king queen"
)
SPEECH = _set(
    "said says asked asks cried replied replies answered exclaimed continued added whispered "
    "muttered observed remarked repeated shouted told tells"
)
# What only a person is likely to do, in a story's past tense and a summary's present.
DEEDS = SPEECH | _set(
    "who looked smiled laughed sat felt knew thought saw heard spoke went took turned walked "
    "learns finds meets marries decides agrees refuses returns arrives leaves takes tries "
    "believes discovers reveals visits goes sees dies loves"
)
# Weaker signs, which places show too: being a subject or an owner, or keeping company.
AFTER_A_SUBJECT = _set("was had is has did does would could will came made gave got stood ' ’")
COMPANY = _set("with and dear poor old young little")
NOT_BEFORE_A_NAME = _set("the a an in into near")
BEFORE_A_PLACE = NOT_BEFORE_A_NAME | _set("at to from of on for")
# God and Nature act like people, but they are not characters, so the standard protocol shows them.
NOT_NAMES = ENGLISH_STOP_WORDS | TITLES | DEEDS | _set("god heaven providence nature oh ah yes")


def _triples(texts: Iterable[str]) -> list[tuple[str, str, str]]:
    found: list[tuple[str, str, str]] = []
    for text in texts:
        tokens = ["", *_TOKEN.findall(text), ""]
        lower = [token.lower() for token in tokens]
        found += zip(lower, tokens[1:], lower[2:], strict=False)
    return found


def person_names(texts: Iterable[str]) -> set[str]:
    """Find, in lower case, the words that follow a title or act as people do, but not places."""
    triples = [triple for triple in _triples(texts) if triple[1].isalpha()]
    cased = any(word[0].isupper() for _, word, _ in triples)
    uses, against, balance = Counter[str](), Counter[str](), Counter[str]()
    sure, capitalised = set(), set()
    for before, word, after in triples:
        name = word.lower()
        uses[name] += 1
        if before in NOT_BEFORE_A_NAME or (cased and word[0].islower()):
            against[name] += 1
        elif before in TITLES or before in SPEECH or after in DEEDS:
            sure.add(name)
        if before in BEFORE_A_PLACE:
            balance[name] -= 1
        elif before in COMPANY or after in AFTER_A_SUBJECT or after.endswith("ed"):
            balance[name] += 1
        if word.istitle() and (before.isalpha() or before == ","):
            capitalised.add(name)
    likely = {name for name in capitalised if balance[name] > 0}
    found = (sure | likely) - NOT_NAMES
    return {name for name in found if len(name) > 1 and against[name] <= uses[name] / 5}


def nouns(texts: Iterable[str]) -> set[str]:
    """Find, in lower case, the words that often follow a determiner. `[mask]` can be one."""
    triples = _triples(texts)
    uses = Counter(word.lower() for _, word, _ in triples)
    determined = Counter(word.lower() for before, word, _ in triples if before in DETERMINERS)
    return {word for word, count in determined.items() if count > uses[word] / 3}

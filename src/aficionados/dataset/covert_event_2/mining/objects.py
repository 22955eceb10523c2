"""Which verbs go with which nouns, counted by word position and with no parser."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from aficionados.corpora.wordnet import WordNet
from aficionados.dataset.covert_event_2.mining.selectors import EVENTS

# Things that are done with things, and that no writer leaves unsaid.
_OTHER_VERBS = """
    abandon admire bear believe break bring burn carry change close conceal deny destroy doubt drop
    follow forbid forgive hide hold interrupt join leave lend lift lose mention move open pass
    praise prevent raise reach recall return save seize share show shut spare spoil steal throw
    touch turn understand waste
"""
VERBS = EVENTS | frozenset(_OTHER_VERBS.split())

# A word, a determiner, and two words of which either may be the noun: "read the long letter".
_PHRASE = re.compile(
    r" (?=([a-z]+) (?:the|an?|this|these|those|my|y?our|his|her|its|their|some|any|no|another) "
    r"([a-z]+)(?: ([a-z]+))?)"
)


class ObjectCounts:
    """How often each of `VERBS` stands before a noun's determiner."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._lemmas = {
            form: verb for verb in sorted(VERBS) for form in wordnet.forms(verb, "verb")
        }
        self._by_word: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, texts: Iterable[str]) -> None:
        """Count the verbs and objects in some sentences."""
        for word, first, second in _PHRASE.findall("\n".join(texts)):
            if verb := self._lemmas.get(word):
                self._by_word[first][verb] += 1
                self._by_word[second][verb] += 1

    def verbs_of(self, noun: str) -> Counter[str]:
        """Count the verbs that were seen before any form of a noun."""
        forms = sorted(self._wordnet.forms(noun, "noun"))
        return sum((self._by_word.get(form, Counter()) for form in forms), Counter())

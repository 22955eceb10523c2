"""Finds where a sentence hides an event, and writes the sentence with one put in."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from aficionados.baselines.pairs.cues.model import load_cues
from aficionados.baselines.pairs.cues.sentence import ASPECT, LIKING
from aficionados.core.context import Context
from aficionados.corpora.parsing import Parse, Token, children
from aficionados.corpora.senses import load_senses
from aficionados.corpora.wordnet import WordNet
from aficionados.models.pairs.reading import Reading
from aficionados.paraphrasing.candidates import is_synonym
from aficionados.paraphrasing.targets import ASPECTUAL, Use, uses

VERBS = ASPECT | LIKING | {"attempt", "try"}
# They go with almost any noun, and say nothing of what is done with it.
LIGHT_VERBS = frozenset(
    "be become bring come get go have know let need put seem think want".split()
)
_GERUND_TAKERS = VERBS - {"attempt"} | ASPECTUAL


class HiddenEvent(NamedTuple):
    """A place in a sentence where an event may be left unsaid."""

    use: Use
    reading: Reading  # with no event

    def target(self) -> Context:
        """Return the sentence as it was written, with its span on the verb and object."""
        before, lead, _, thing, after = self.reading
        span = f"{lead.split()[0]}{thing}"
        return Context(before + span + after, len(before), len(before + span))

    def candidate(self, event: str, wordnet: WordNet) -> Context:
        """Return the sentence with an event put in, as in "finished drinking the whisky"."""
        verb, *tail = event.split()
        form = wordnet.gerund(verb) if self.use.verb in _GERUND_TAKERS else verb
        text = "".join(self.reading._replace(event=" ".join([form, *tail])))
        return Context(text, len(self.reading.before), len(text) - len(self.reading.after))


def hidden_events(
    sentence: str, parse: Parse, verbs: Collection[str], wordnet: WordNet
) -> Iterator[HiddenEvent]:
    """Yield each use of the verbs in a sentence. One that hides nothing has a `use.reason`."""
    for start, use in uses(parse, verbs, wordnet):
        verb = next(token for token in parse if token.start == start)
        noun = next((t for t in children(parse, verb, "dobj") if t.i > verb.i), None)
        # Mining is stricter: to it "the musical" may be an adjective, and a burger is a judge.
        if noun and use.reason in ("no_object", "person") and _is_thing(noun):
            use = Use(use.verb, load_cues().noun(noun.text.lower()))
        end = _phrase_end(parse, noun) if noun else verb.end
        lead = f"{verb.text} " if use.verb in _GERUND_TAKERS else f"{verb.text} to "
        thing = sentence[verb.end : end]
        yield HiddenEvent(use, Reading(sentence[:start], lead, "", thing, sentence[end:]))


def _is_thing(noun: Token) -> bool:
    if noun.pos not in ("NOUN", "ADJ", "PROPN") or noun.text[0].isupper():
        return False
    classes = load_senses().categories(load_cues().noun(noun.text.lower()))
    return bool(classes) and classes.get("person", 0) < 0.5


def _phrase_end(parse: Parse, noun: Token) -> int:
    """Find the end of a noun, or of the "of wine" in "a glass of wine"."""
    of = [token for token in children(parse, noun, "prep") if token.lemma == "of"]
    return max([noun.end, *(t.end for each in of for t in children(parse, each, "pobj"))])


def can_be_hidden(event: str, verb: str, wordnet: WordNet) -> bool:
    """Tell whether an event adds to a verb: it is no light verb, and no synonym of the verb."""
    head = event.split()[0]
    return head not in LIGHT_VERBS | VERBS | ASPECTUAL and not is_synonym(event, verb, wordnet)

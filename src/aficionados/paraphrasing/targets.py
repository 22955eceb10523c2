"""Finds targets like "finished the whisky", by rule where the dissertation filtered by eye."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from aficionados.corpora.parsing import Parse, Token, children, parse_all
from aficionados.corpora.wordnet import WordNet
from aficionados.paraphrasing.index import Index
from aficionados.paraphrasing.records import Example, Target

# These can also mean "say", "kill", or have no object at all.
ASPECTUAL = frozenset(
    "begin start commence continue resume finish end complete conclude stop cease".split()
)
REASONS = {
    "no_object": "it has no noun for an object",
    "spelt_out": "the event is spelt out",
    "inverted_speech": "it reports speech, and the noun is the speaker",
    "time_phrase": "it is intransitive, and the noun says when",
    "person": "its object is a person",
}
_EVENT_CLASSES = ("act", "event", "process", "time")
_WHEN = frozenset("next last this that following previous same every each one early ago".split())
_NOT_A_NOUN_PHRASE = re.compile(
    r"(?:to|at|in|on|with|by|as|and|or|but|for|from|of|again|when|it|them|\w+sel(?:f|ves))\b|\W|$"
)
_WORDS_BEFORE, _WORDS_AFTER = 10, 12


class Use(NamedTuple):
    """One occurrence of a metonymic verb: its object, or the reason why it is no target."""

    verb: str
    noun: str = ""
    reason: str = ""


def find_targets(index: Index, wordnet: WordNet) -> tuple[list[Target], dict[str, int]]:
    """Find a corpus's targets, one for each verb and noun.

    Returns:
        The targets, and how many sentences and uses each step kept or dropped.
    """
    verbs = index.settings.verbs
    forms = sorted(form for verb in verbs for form in wordnet.forms(verb, "verb"))
    pattern = re.compile(rf"\b(?:{'|'.join(forms)})\b", re.IGNORECASE)
    numbers = index.find(forms)
    clauses = [
        (passage, *_clause(passage.text, found))
        for passage in map(index.passage, numbers)
        for found in pattern.finditer(passage.text)
        if not _NOT_A_NOUN_PHRASE.match(passage.text[found.end() :].removeprefix(" "))
    ]
    parses = parse_all((clause for _, clause, _ in clauses), index.settings.parser)
    targets: dict[Use, Target] = {}
    dropped: Counter[str] = Counter()
    for passage, clause, start in clauses:
        use = dict(uses(parses[clause], verbs, wordnet)).get(start, Use("", reason="no_object"))
        if use.reason:
            dropped[use.reason] += 1
        else:
            target = targets.setdefault(use, new_target(use, wordnet))
            target.sentences.append(Example.of(passage))
    return [targets[use] for use in sorted(targets)], {
        "sentences_with_a_verb": len(numbers),
        "uses_parsed": len(clauses),
        **{f"dropped_{reason}": dropped[reason] for reason in REASONS},
        "target_uses": len(clauses) - dropped.total(),
    }


def _clause(text: str, verb: re.Match[str]) -> tuple[str, int]:
    """Cut out enough of a sentence to parse the verb's arguments, and give the verb's offset."""
    before = " ".join(text[: verb.start()].split(" ")[-_WORDS_BEFORE - 1 :])
    return before + " ".join(text[verb.start() :].split(" ")[: _WORDS_AFTER + 1]), len(before)


def new_target(use: Use, wordnet: WordNet) -> Target:
    """Make the target for a use of a verb, with no sentences or candidates yet."""
    return Target(
        verb=use.verb,
        noun=use.noun,
        phrase=f"{use.verb} the {use.noun}",
        event_noun=wordnet.category(use.noun.lower()) in _EVENT_CLASSES,
    )


def uses(parse: Parse, verbs: Collection[str], wordnet: WordNet) -> Iterator[tuple[int, Use]]:
    """Yield each use of one of `verbs` in a parse, after its character offset."""
    lemmas = {form: verb for verb in verbs for form in wordnet.forms(verb, "verb")}
    for token in parse:
        if token.pos == "VERB" and (verb := lemmas.get(token.text.lower())):
            yield token.start, _use(parse, token, verb, wordnet)


def _use(parse: Parse, token: Token, verb: str, wordnet: WordNet) -> Use:
    if any(child.i > token.i and child.pos == "VERB" for child in children(parse, token, "xcomp")):
        return Use(verb, reason="spelt_out")
    nouns = [
        child
        for child in children(parse, token, "dobj", "nsubj", "npadvmod")
        if child.i > token.i and child.pos in ("NOUN", "PROPN") and _is_word(child.lemma)
    ]
    if not nouns:
        return Use(verb, reason="no_object")
    noun = min(nouns, key=lambda child: child.dep != "dobj")
    if reason := _reason(parse, token, noun, verb in ASPECTUAL, wordnet):
        return Use(verb, reason=reason)
    if noun.pos == "PROPN":
        return Use(verb, noun.text)
    # A lemmatiser can make "trelli" of "trellis".
    return Use(verb, noun.lemma if wordnet.has(noun.lemma, "noun") else noun.text.lower())


def _reason(parse: Parse, verb: Token, noun: Token, aspectual: bool, wordnet: WordNet) -> str:
    """Return the key in `REASONS` for why a verb and noun are no target, or "" if they are one."""
    category = wordnet.category(noun.lemma)
    if parse[verb.i + 1].text.endswith("ing") and wordnet.from_gerund(parse[verb.i + 1].text):
        return "spelt_out"  # "finished packing cases", which a parser may take for a compound
    if aspectual:
        person = category == "person" or noun.pos == "PROPN"
        has_subject = any(subject.i < verb.i for subject in children(parse, verb, "nsubj"))
        after_speech = verb.i > 0 and parse[verb.i - 1].text[-1] in "\"'”’?!"
        if noun.dep == "nsubj" or after_speech or (person and not has_subject):
            return "inverted_speech"
        if person:
            return "person"
        says_when = any(child.text.lower() in _WHEN for child in parse[verb.i : noun.i + 2])
        if category == "time" and (says_when or noun.dep == "npadvmod"):
            return "time_phrase"
    return "" if noun.dep == "dobj" else "no_object"


def _is_word(text: str) -> bool:
    return text.replace("-", "").isalpha()

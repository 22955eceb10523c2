"""Collects the other verbs that a corpus uses with a target's noun."""

import math
import random
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from aficionados.corpora.parsing import Parse, Token, children, parse_all
from aficionados.corpora.wordnet import WordNet
from aficionados.paraphrasing.index import Index
from aficionados.paraphrasing.records import Candidate, Example, Passage, Target
from aficionados.paraphrasing.targets import ASPECTUAL

MOST_QUOTATIONS = 2
# WordNet does not call all of these synonyms, but "love the view" hides what "enjoy the view" does.
_LIKING = frozenset("enjoy like love adore appreciate relish savor savour prefer".split())
_PARTICLES = "about along around aside away back down forth in off on out over through up".split()
_PREPOSITIONS = "at for in into on over through to under upon with".split()
_DETERMINERS = "the an? this that these those my y?our his her its their some any no".split()
# A word, perhaps a particle and a preposition, and the start of a noun phrase.
_LEAD = re.compile(
    rf"(?=\b([a-z]+) (?:(?:{'|'.join(_PARTICLES)}) )?(?:(?:{'|'.join(_PREPOSITIONS)}) )?"
    rf"(?:(?:{'|'.join(_DETERMINERS)}) (?:(?!of )[\w'’-]+ ){{0,2}})?$)"
)
_LEAD_CHARACTERS = 80
_BOUNDARY = re.compile(r"[;:“”\"()—]|--")
_WORDS_BEFORE, _WORDS_AFTER = 4, 3


class Collected(NamedTuple):
    """The verbs found with each noun, and how many clauses each step kept."""

    verbs: dict[str, dict[str, list[Example]]]  # by noun, then by verb
    counts: dict[str, int]


class _Clause(NamedTuple):
    text: str
    noun_start: int
    passage: Passage


def collect(nouns: Iterable[str], index: Index, wordnet: WordNet) -> Collected:
    """Find the verbs that take each noun as their object, in a seeded sample of clauses."""
    clauses, sentences = {}, set()
    for noun in sorted(set(nouns)):
        forms = wordnet.forms(noun.lower(), "noun")
        numbers = index.find(forms)
        sentences.update(numbers)
        random.Random(f"{index.settings.seed} {noun}").shuffle(numbers)
        found = _clauses(map(index.passage, numbers), forms, _verb_forms(wordnet))
        clauses[noun] = list(islice(found, index.settings.clauses))
    every = [clause for group in clauses.values() for clause in group]
    parses = parse_all((clause.text for clause in every), index.settings.parser)
    verbs: dict[str, dict[str, list[Example]]] = {noun: defaultdict(list) for noun in clauses}
    for noun, group in clauses.items():
        for text, start, passage in group:
            for token in parses[text]:
                if token.start == start and (verb := governing_verb(parses[text], token, wordnet)):
                    verbs[noun][verb].append(Example.of(passage._replace(text=text)))
    validated = sum(len(examples) for found in verbs.values() for examples in found.values())
    counts = {
        "sentences_with_a_noun": len(sentences),
        "clauses_parsed": len(every),
        "clauses_validated": validated,
    }
    return Collected(verbs, counts)


def examples_of(verb: str, noun: str, index: Index, wordnet: WordNet) -> list[Example]:
    """Find clauses with this verb and object, in a seeded sample of those with both words."""
    settings, forms = index.settings, wordnet.forms(noun.lower(), "noun")
    verb_forms = wordnet.forms(verb.split()[0], "verb")
    numbers = sorted(set(index.find(forms)) & set(index.find(verb_forms)))
    random.Random(f"{settings.seed} {noun}").shuffle(numbers)
    likely = _clauses(map(index.passage, numbers), forms, verb_forms)
    clauses = list(islice(likely, max(1, settings.clauses // settings.candidates)))
    parses = parse_all((clause.text for clause in clauses), settings.parser)
    last_word = noun.rfind(" ") + 1
    return [
        Example.of(passage._replace(text=text))
        for text, start, passage in clauses
        for token in parses[text]
        if token.start == start + last_word and governing_verb(parses[text], token, wordnet) == verb
    ]


def _clauses(
    passages: Iterable[Passage], forms: set[str], verb_forms: Container[str]
) -> Iterator[_Clause]:
    """Yield short clauses in which a noun follows a likely verb, so that few need parsing."""
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(forms)))})(?![\w-])", re.I)
    for passage in passages:
        text = passage.text
        for noun in pattern.finditer(text):
            leads = _LEAD.finditer(text, max(0, noun.start() - _LEAD_CHARACTERS), noun.start())
            if lead := next((lead for lead in leads if lead[1] in verb_forms), None):
                before = " ".join(text[: lead.start()].split(" ")[-_WORDS_BEFORE - 1 :])
                after = " ".join(text[noun.end() :].split(" ")[: _WORDS_AFTER + 1])
                head = _BOUNDARY.split(before)[-1].lstrip() + text[lead.start() : noun.start()]
                yield _Clause(head + noun[0] + _BOUNDARY.split(after)[0], len(head), passage)
                break


@cache
def _verb_forms(wordnet: WordNet) -> frozenset[str]:
    """List the word forms that are likely to be verbs.

    Nearly any noun can be a verb, so a form of both counts only if it often is one.
    """
    return frozenset(
        form
        for verb in wordnet.lemmas("verb")
        if verb != "be" and " " not in verb
        for often in [wordnet.uses(verb, "verb") * 10 >= wordnet.uses(verb, "noun")]
        for form in wordnet.forms(verb, "verb")
        if often or form.endswith(("ed", "ing"))
    )


def governing_verb(parse: Parse, noun: Token, wordnet: WordNet) -> str:
    """Return the verb whose object a noun is, such as "drink" or "listen to", or else ""."""
    verb, preposition = parse[noun.head], []
    if noun.dep == "pobj" and verb.dep == "prep" and verb.lemma in _PREPOSITIONS:
        verb, preposition = parse[verb.head], [verb]
        if children(parse, verb, "dobj", "auxpass"):
            return ""
    elif noun.dep != "dobj":
        return ""
    lemma = wordnet.from_gerund(verb.text.lower()) or verb.lemma
    if verb.pos != "VERB" or verb.i > noun.i or lemma == "be" or not wordnet.has(lemma, "verb"):
        return ""
    # A particle of direction ("tossed back") is often parsed as an adverb.
    particles = [
        child
        for child in children(parse, verb, "prt", "advmod")
        if child.lemma in _PARTICLES and child.i in (verb.i + 1, noun.i + 1)
    ][:1]
    if preposition and preposition[0].i != verb.i + 1 + len(particles):
        return ""
    return " ".join([lemma, *(token.lemma for token in particles + preposition)])


def add_candidates(
    target: Target, verbs: dict[str, list[Example]], index: Index, wordnet: WordNet
) -> Target:
    """Give a target as candidates the verbs that are most typical of its noun.

    A typical verb is common with the noun, and is not common with everything.
    """

    def typicality(verb: str) -> float:
        sentences = index.count(wordnet.forms(verb.split()[0], "verb"))
        return len(verbs[verb]) * math.log(1 + index.sentences / max(sentences, 1))

    synonyms = sorted(verb for verb in verbs if is_synonym(verb, target.verb, wordnet))
    others = sorted(verbs.keys() - set(synonyms), key=lambda verb: (-typicality(verb), verb))
    candidates = [
        Candidate(
            verb=verb,
            phrase=f"{verb} the {target.noun}",
            count=len(verbs[verb]),
            evidence=verbs[verb][:MOST_QUOTATIONS],
        )
        for verb in others[: index.settings.candidates]
    ]
    synonyms = [verb for verb in synonyms if verb != target.verb]
    return target.model_copy(update={"candidates": candidates, "synonyms": synonyms})


def is_synonym(verb: str, target: str, wordnet: WordNet) -> bool:
    """Tell whether a verb means the same as a target's verb, and so would explain nothing."""
    head = verb.split()[0]
    return (
        head == target
        or wordnet.are_synonyms(verb, target)
        or any({head, target} <= family for family in (ASPECTUAL, _LIKING))
    )

"""Finds "began to read the letter", where dropping the verb leaves a grammatical sentence."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from aficionados.core.records import Sentence
from aficionados.corpora.parsing import Parse, ParserName, Token, children, parse_all
from aficionados.corpora.wordnet import WordNet
from aficionados.dataset.metonymy.covert_items import CovertEvent, checksum

# Verbs, and a few adjectives, that take either an event or a thing. A word after + is needed only
# before the thing: "waited to hear the answer", but "waited for the answer".
_SELECTORS = {
    "aspect": "begin, start, commence, finish, continue, resume, go on+with, proceed+with, "
    "set about, leave off, give up",
    "attempt": "try, attempt, manage, risk, venture, undertake, threaten, intend, contrive, omit, "
    "propose, plan, decide+on, determine+on, resolve+on, think of",
    "errand": "come+for, go+for, return+for, send+for, stop+for, pause+for, stay+for",
    "attitude": "enjoy, like, love, hate, prefer, want, need, desire, require, demand, expect, "
    "deserve, choose, refuse, decline, afford, bear, dread, fear, avoid, remember, forget, "
    "neglect, seek, promise, offer, wish+for, long+for, hope+for, wait+for, ask+for, care+for, "
    "beg+for, prepare+for, strive+for, yearn+for, agree+to, consent+to, dream of, insist on, "
    "insist upon, anxious+for, eager+for, impatient+for, ready+for, glad+of, afraid+of, "
    "afraid of, desirous of, fond of, tired of, weary of",
}
_WRITTEN = {
    verb.partition("+")[0]: (verb.replace("+", " "), verb.partition("+")[2], kind)
    for kind, verbs in _SELECTORS.items()
    for verb in verbs.split(", ")
}
KINDS = {verb: kind for verb, _, kind in _WRITTEN.values()}
MAX_WORDS = 60

_FRAME = re.compile(
    r"(?P<particle> (?:on|upon|of|off|up|about))? "
    r"(?P<cut>to (?=[a-z])|(?=[a-z]+ing ))(?P<event>[a-z]+) (?=[a-z])"
)
BREAKS = (re.compile(r"[;:](?: |$)|—|--"), re.compile(r"[;:](?: |$)|—|--|, (?=and |but |so )"))
NOT_AN_OBJECT = re.compile(
    r"(?:it|him|them|me|us|you|\w+sel(?:f|ves)|(?:some|any|no|every)thing|what|how|whether|if|"
    r"to|of|in|on|at|for|with|from|by|into|about|as|and|or|so|up|out|off|away|back|down|together|"
    r"aloud|again|there|here|\w+ly)\b"
)
# After the object, these belong to the dropped verb: "put the book on the shelf".
_GOALS = re.compile(r"(?:in|on)?to|from|out|off|(?:up)?on|over|through|towards?|as|than")


class _Hit(NamedTuple):
    work_id: int
    sentence: Sentence
    written: str
    left: int
    right: int
    start: int
    frame: re.Match[str]

    @property
    def clause(self) -> str:
        return self.sentence.text[self.left : self.right]


def find_frames(
    novels: Mapping[int, Sequence[Sentence]], wordnet: WordNet, parser: ParserName
) -> tuple[int, list[CovertEvent]]:
    """How many clauses the rough search found, and the items among them."""
    hits = list(_search(novels, wordnet))
    parses = parse_all((hit.clause for hit in hits), parser)
    items = (_item(hit, parses[hit.clause], wordnet) for hit in hits)
    return len(hits), [item for item in items if item]


def _search(novels: Mapping[int, Sequence[Sentence]], wordnet: WordNet) -> Iterator[_Hit]:
    heads = {written.split()[0] for written in _WRITTEN}
    lemmas = {form: verb for verb in sorted(heads) for form in wordnet.forms(verb, "verb")}
    del lemmas["going"]  # "going to read" is a tense
    for work_id, sentences in novels.items():
        for sentence in sentences:
            text = sentence.text
            for frame in _FRAME.finditer(text):
                start = text.rfind(" ", 0, frame.start()) + 1
                written = lemmas.get(text[start : frame.start()], "") + (frame["particle"] or "")
                if written not in _WRITTEN or NOT_AN_OBJECT.match(text, frame.end()):
                    continue
                for breaks in BREAKS:
                    left = max((gap.end() for gap in breaks.finditer(text, 0, start)), default=0)
                    right = gap.start() if (gap := breaks.search(text, start)) else len(text)
                    if text.count(" ", left, right) < MAX_WORDS:
                        yield _Hit(work_id, sentence, written, left, right, start, frame)
                        break


def _item(hit: _Hit, parse: Parse, wordnet: WordNet) -> CovertEvent | None:
    at = {token.start + hit.left: token for token in parse}
    verb, event = at.get(hit.start), at.get(hit.frame.start("event"))
    if not verb or not event or verb.pos not in ("VERB", "ADJ") or event.pos != "VERB":
        return None
    if not verb.i <= event.head < event.i or children(parse, verb, "auxpass", "dobj"):
        return None
    if verb.tag == "VBN" and verb.dep == "acl":  # "the men required to guard the gate"
        return None
    noun = sole_object(parse, event)
    answer = event.text if hit.frame["cut"] else wordnet.from_gerund(event.text)
    if not noun or not wordnet.has(answer, "verb"):
        return None
    right = hit.right
    if has_twin(parse, verb, event):
        # "began to read the letter and to weep": the sentence can only stop at the object.
        if verb.head > verb.i or parse[noun.i + 1].text not in (",", "and"):
            return None
        right = hit.left + noun.end
    shortened, link, _ = _WRITTEN[hit.written]
    return CovertEvent(
        work_id=hit.work_id,
        source_start=hit.sentence.start,
        source_end=hit.sentence.end,
        checksum=checksum(hit.sentence.text),
        left=hit.left,
        start=hit.start,
        cut=hit.frame.start("cut"),
        event=hit.frame.start("event"),
        rest=hit.frame.end(),
        end=hit.left + noun.end,
        right=right,
        verb=shortened,
        link=link,
        noun=noun.lemma,
        answer=answer,
    )


def sole_object(parse: Parse, event: Token, harmless: Container[str] = ()) -> Token | None:
    """The event's object, if no complement but a `harmless` preposition needs the event's verb."""
    objects = children(parse, event, "dobj")
    if len(objects) != 1 or objects[0].pos != "NOUN" or objects[0].i < event.i:
        return None
    noun = objects[0]
    if any(token.pos in ("ADP", "PUNCT") for token in parse[event.i + 1 : noun.i]):
        return None
    for token in children(parse, event):
        if event.i < token.i < noun.i:
            return None
        if token.dep in ("dative", "prt", "ccomp", "xcomp", "oprd", "acomp"):
            return None
        is_goal = token.text not in harmless and _GOALS.fullmatch(token.text)
        if token.i > noun.i and parse[token.i - 1].text != "," and is_goal:
            return None
    return noun


def has_twin(parse: Parse, verb: Token, event: Token) -> bool:
    """Whether another verb shares the event's frame."""
    others = children(parse, event, "conj") + children(parse, verb, "conj")
    return any(other.i > event.i and other.tag == event.tag for other in others)

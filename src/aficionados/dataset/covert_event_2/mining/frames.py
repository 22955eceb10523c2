"""Finds "began to read the letter", "after eating his dinner" and "time to write a line"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aficionados.core.records import Sentence
from aficionados.corpora.parsing import Parse, Token, children
from aficionados.corpora.wordnet import WordNet
from aficionados.dataset.covert_event_2.items import RivalledEvent
from aficionados.dataset.covert_event_2.mining.selectors import EVENTS, SELECTORS
from aficionados.dataset.metonymy.covert_items import checksum

WHOLE_SENTENCE = 40  # words; a longer sentence is cut to the frame's clause
MAX_WORDS = 60

_FRAME = re.compile(
    r"(?P<particle> (?:on|upon|of|off|up|about|in|out|down))? "
    r"(?P<cut>to (?=[a-z])|(?=[a-z]+ing ))(?P<event>[a-z]+) (?=[A-Za-z])"
)
_BREAKS = (re.compile(r"[;:](?: |$)|—|--"), re.compile(r"[;:](?: |$)|—|--|, (?=and |but |so )"))
_NOT_AN_OBJECT = re.compile(
    r"(?:it|him|them|me|us|you|\w+sel(?:f|ves)|(?:some|any|no|every)thing|what|how|whether|if|"
    r"to|of|in|on|at|for|with|from|by|into|about|as|and|or|so|up|out|off|away|back|down|together|"
    r"aloud|again|there|here|\w+ly)\b"
)
# After the object, these belong to the dropped verb: "put the book on the shelf".
_GOALS = re.compile(r"(?:in|on)?to|from|out|off|(?:up)?on|over|through|towards?|as|than")
_LAST_WORD = re.compile(r"[A-Za-z]*$")
# These may belong to the noun as well as to the verb: "began (to write) a book on bees".
_HARMLESS = ("to", "from", "on", "upon")
_WRITTEN = {written for written, _ in SELECTORS}


class Lead(NamedTuple):
    """A place that may make an item: a selecting word, and then an event's verb."""

    work_id: int
    sentence: Sentence
    written: str
    answer: str
    left: int
    right: int
    start: int
    frame: re.Match[str]

    @property
    def clause(self) -> str:
        """The part of the sentence that is parsed and shown."""
        return self.sentence.text[self.left : self.right]


def search(work_id: int, sentences: Iterable[Sentence], wordnet: WordNet) -> Iterator[Lead]:
    """Find each place where a selecting word comes before an event's verb, with no parser."""
    heads = sorted({written.split()[0] for written in _WRITTEN})
    lemmas = {form: head for head in heads for form in wordnet.forms(head, "verb")}
    lemmas |= {head: head for head in heads}
    del lemmas["going"]  # "going to read" is a tense
    gerunds = {wordnet.gerund(verb): verb for verb in EVENTS}
    for sentence in sentences:
        text = sentence.text
        for frame in _FRAME.finditer(text):
            answer = frame["event"] if frame["cut"] else gerunds.get(frame["event"], "")
            if answer not in EVENTS or _NOT_AN_OBJECT.match(text, frame.end()):
                continue
            word = _LAST_WORD.search(text, text.rfind(" ", 0, frame.start()) + 1, frame.start())
            assert word
            lemma = lemmas.get(word[0].lower(), "")
            written = ("longing" if word[0] == "longing" else lemma) + (frame["particle"] or "")
            if written in _WRITTEN and (clause := _clause(text, word.start())):
                yield Lead(work_id, sentence, written, answer, *clause, word.start(), frame)


def _clause(text: str, start: int) -> tuple[int, int] | None:
    if text.count(" ") < WHOLE_SENTENCE:
        return 0, len(text)
    for breaks in _BREAKS:
        left = max((gap.end() for gap in breaks.finditer(text, 0, start)), default=0)
        right = gap.start() if (gap := breaks.search(text, start)) else len(text)
        if text.count(" ", left, right) < MAX_WORDS:
            return left, right
    return None


def to_item(lead: Lead, parse: Parse) -> RivalledEvent | None:
    """Make an item, if the parse of the lead's clause shows that the verb can be dropped."""
    at = {token.start + lead.left: token for token in parse}
    word, event = at.get(lead.start), at.get(lead.frame.start("event"))
    if not word or not event or event.pos != "VERB" or not _selects(parse, word, event):
        return None
    written = "long" if (lead.written, word.pos) == ("longing", "VERB") else lead.written
    selector, noun = SELECTORS.get((written, word.pos)), _sole_object(parse, event)
    if not selector or not noun or (selector.kind == "preposition" and lead.frame["cut"]):
        return None
    right = lead.right
    if _has_twin(parse, word, event):
        # "began to read the letter and to weep": the sentence can only stop at the object.
        if word.head > word.i or parse[noun.i + 1].text not in (",", "and"):
            return None
        right = lead.left + noun.end
    return RivalledEvent(
        work_id=lead.work_id,
        source_start=lead.sentence.start,
        source_end=lead.sentence.end,
        checksum=checksum(lead.sentence.text),
        left=lead.left,
        start=lead.start,
        cut=lead.frame.start() + 1 if selector.replaces else lead.frame.start("cut"),
        event=lead.frame.start("event"),
        rest=lead.frame.end(),
        end=lead.left + noun.end,
        right=right,
        verb=selector.verb,
        link=selector.link,
        noun=noun.lemma,
        answer=lead.answer,
        kind=selector.kind,
    )


def _selects(parse: Parse, word: Token, event: Token) -> bool:
    if children(parse, word, "dobj") or (word.tag == "VBN" and word.dep == "acl"):
        return False  # "the men required to guard the gate"
    return word.i <= event.head < event.i


def _sole_object(parse: Parse, event: Token) -> Token | None:
    """The event's object, if no complement but a harmless preposition needs the event's verb."""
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
        is_goal = token.text not in _HARMLESS and _GOALS.fullmatch(token.text)
        if token.i > noun.i and parse[token.i - 1].text != "," and is_goal:
            return None
    return noun


def _has_twin(parse: Parse, verb: Token, event: Token) -> bool:
    """Whether another verb shares the event's frame."""
    others = children(parse, event, "conj") + children(parse, verb, "conj")
    return any(other.i > event.i and other.tag == event.tag for other in others)

"""The words that take either an event or a thing, and the events that can go unsaid."""

from typing import NamedTuple

from aficionados.corpora.wordnet import WordNet
from aficionados.dataset.metonymy.covert_items import CovertEvent

# A word after + is needed only before the thing: "waited to hear the answer", but "waited for the
# answer". A word after = replaces the one before it: "busy in writing", but "busy with the letter".
_VERBS_AND_ADJECTIVES = {
    "aspect": "begin, start, commence, recommence, finish, done+with, complete, end, cease, stop, "
    "continue, resume, go on+with, keep on+with, proceed+with, set about, leave off, give up, "
    "enjoy, relish",
    "attempt": "try, attempt, manage, risk, venture, undertake, threaten, intend, contrive, omit, "
    "propose, plan, decide+on, determine+on, resolve+on, think of, learn, practise, postpone, "
    "defer, delay, put off, miss, escape",
    "errand": "come+for, go+for, return+for, send+for, stop+for, pause+for, stay+for, call+for, "
    "run+for, go out+for, come in+for, go in+for, come down+for, go down+for, come up+for, "
    "go up+for, go off+for, sit down+to",
    "occupation": "busy+with, busy in=with, engage in=with, occupy in=with, absorb in, "
    "employ in=on",
    "attitude": "like, love, hate, dislike, detest, prefer, want, need, desire, require, demand, "
    "expect, deserve, choose, refuse, decline, afford, bear, endure, dread, fear, avoid, remember, "
    "recollect, forget, regret, neglect, seek, promise, offer, wish+for, long+for, hope+for, "
    "wait+for, ask+for, care+for, beg+for, prepare+for, strive+for, yearn+for, agree+to, "
    "consent+to, dream of, insist on, insist upon, anxious+for, eager+for, impatient+for, "
    "ready+for, glad+of, afraid+of, afraid of, desirous of, fond of, tired of, weary of, sick of",
    "reaction": "surprised+at, astonished+at, amazed+at, shocked+at, startled+at, delighted+at, "
    "pleased+at, rejoice+at",
}
_NOUNS = {
    "attitude": "wish+for, desire+for, longing+for, hope of, chance of, prospect of",
    "means": "time+for, leisure+for, money+for",
}
_PREPOSITIONS = {"preposition": "after, before, without"}

# Only an ordinary way to deal with a thing can go unsaid. To want the letter is to want to see or
# read it, never to want to lose it. "Have" is left out since it names no event.
EVENTS = frozenset(
    """
    accept acquire act address administer answer arrange ascend ask attend bake beg behold borrow
    brew build buy carve catch chant claim clean climb collect commit compose conduct construct cook
    copy count cross cut dance darn deliver describe devour dictate dig discharge discuss do draw
    drink drive earn eat enter examine execute experience explain explore expound express feel fetch
    fight fill find fulfil gain gather get give grant hear hire hum hunt inspect iron keep kill knit
    know lead learn light make marry meet mend milk mount mutter narrate obtain offer order pack
    paint pay perform peruse pick play plough practise preach prepare procure pronounce publish
    purchase put quote read receive recite recount relate render repeat ride ring say see sell send
    serve sew shoot sign sing sip sketch smell smoke solve sort speak spend spin study swallow sweep
    take taste teach tell translate undergo unpack use utter visit wash watch wear weave whisper
    whistle win witness write
    """.split()
)
_UNFIT_NOUN_CLASSES = ("body", "quantity")  # WordNet's
_VAGUE = "bit breath deal kind lot manner one other sort".split()
_IDIOMS = {
    "catch": "hold sight".split(),
    "do": "good honour justice right".split(),
    "find": "fault way".split(),
    "get": "hold sight".split(),
    "give": "birth rise vent way".split(),
    "keep": "hold promise word".split(),
    "make": "acquaintance appearance end fool fun haste love sense use way".split(),
    "pay": "attention heed".split(),
    "put": "difficulty end mark stop".split(),
    "take": "advantage care hold leave life pain part place".split(),
}


def has_plain_object(item: CovertEvent, wordnet: WordNet) -> bool:
    """Whether the noun is no part of the body, vague word or half of an idiom."""
    category = wordnet.category(item.noun)
    if not category or category in _UNFIT_NOUN_CLASSES or item.noun in _VAGUE:
        return False
    return item.noun not in _IDIOMS.get(item.answer, ())


class SelectingWord(NamedTuple):
    """A word that takes either an event or a thing, such as "begin" or "wait"."""

    verb: str  # as the shortened sentence has it: "wait for"
    link: str  # the word that takes the event's place
    replaces: bool  # whether it takes the place of the writer's preposition too
    kind: str


def _read(table: dict[str, str], *parts_of_speech: str) -> dict[tuple[str, str], SelectingWord]:
    found = {}
    for kind, entries in table.items():
        for entry in entries.split(", "):
            written, _, link = entry.replace("=", "+").partition("+")
            kept = written.split()[0] if "=" in entry else written
            for pos in parts_of_speech:
                found[written, pos] = SelectingWord(
                    f"{kept} {link}".strip(), link, "=" in entry, kind
                )
    return found


# By the words as the writer has them, and the first one's part of speech.
SELECTORS = (
    _read(_VERBS_AND_ADJECTIVES, "VERB", "ADJ")
    | _read(_NOUNS, "NOUN")
    | _read(_PREPOSITIONS, "ADP", "SCONJ")
)

"""Rules for whether a sentence still reads naturally once its event is dropped.

Only an ordinary way to deal with a thing can go unsaid. To want the letter is to want to have,
see or read it, never to want to lose it.
"""

from aficionados.corpora.wordnet import WordNet
from aficionados.dataset.metonymy.covert_items import CovertEvent
from aficionados.dataset.metonymy.mining.frames import KINDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FETCHING = _words("""
    ask beg borrow buy claim demand fetch get hear hire obtain procure purchase receive
    seek
""")
_HAVING = _FETCHING | _words("""
    accept achieve acquire attain behold catch discover earn encounter enjoy examine experience
    find gain have incur inspect keep know learn marry meet observe possess regain
    retain secure see smell take taste use view visit watch wear win witness
""")
_CONSUMING = _words("devour drink eat peruse read sip smoke study swallow")
_MAKING = _words("bake build compose construct cook create dig knit paint play sew sketch write")
_PERFORMING = _MAKING | _words("""
    accomplish administer ask attend commit conduct dance deliver discharge do
    execute express form fulfil fulfill give grant hazard investigate issue lead make
    mutter offer pay perform practice practise prepare present pursue put quote recite relate
    render repeat say send sing solve spend strike tell try undertake utter
""")
# WordNet's classes of nouns.
_DEEDS = _words("act communication event")
_WORKS = _DEEDS | _words("artifact food")
_NEVER = _words("body quantity")

_VAGUE = _words("bit breath deal kind lot manner one other sort")
_IDIOMS = {
    "catch": _words("hold sight"),
    "do": _words("good honour justice right"),
    "find": _words("fault way"),
    "get": _words("hold sight"),
    "give": _words("birth rise vent way"),
    "keep": _words("hold promise word"),
    "make": _words("acquaintance appearance end fool fun haste love sense use way"),
    "pay": _words("attention heed"),
    "put": _words("difficulty end mark stop"),
    "take": _words("advantage care hold leave life pain part place"),
}


def has_plain_object(item: CovertEvent, wordnet: WordNet) -> bool:
    """Whether the noun is no part of the body, vague word or half of an idiom."""
    category = wordnet.category(item.noun)
    if not category or category in _NEVER or item.noun in _VAGUE:
        return False
    return item.noun not in _IDIOMS.get(item.answer, ())


def is_natural(item: CovertEvent, wordnet: WordNet) -> bool:
    if not has_plain_object(item, wordnet):
        return False
    category = wordnet.category(item.noun)
    if item.answer in _CONSUMING:
        return category in _WORKS or category in ("animal", "cognition", "plant", "substance")
    kind = KINDS[item.verb]
    if kind == "errand":
        return item.answer in _FETCHING
    return (
        (item.answer in _MAKING and category in _WORKS)
        or (item.answer in _PERFORMING and category in _DEEDS)
        or (kind == "attitude" and item.answer in _HAVING)
    )

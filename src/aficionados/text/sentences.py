"""Cutting a stretch of running text into sentences."""

import re
from collections.abc import Iterable, Iterator

from aficionados.core.records import Sentence
from aficionados.text.natural import sentence_text

Span = tuple[int, int]

TITLES = (
    "Mr Mrs Ms Messrs Mme Mmes Mlle Mlles Mdlle MM Dr Drs Prof Rev Revd Hon St Ste Mt Capt Col Gen "
    "Lt Lieut Maj Sgt Sergt Cpl Adm Gov Sen Fr Sr Sra Mgr Wm Geo Chas Thos Jas Jno"
).split()
_ABBREVIATIONS = frozenset(
    word.lower() for word in [*TITLES, *"Jr Esq Co Bros Inc Ltd etc viz vs cf Ph".split()]
)
_BEFORE_NUMBERS = frozenset(
    "no nos vol vols ch chap p pp fig art ca jan feb mar apr aug sep sept oct nov dec".split()
)
# After an initial or "etc.", only a word that is no name shows that a sentence has begun.
_OPENERS = frozenset(
    "The He She It They We You But And This That There Then In When What If His Her My As So "
    "At For Now Yet These After How Why".split()
)
_INTERJECTIONS = frozenset("o oh ah aha ha ho eh lo alas hark".split())
_SPEECH = (
    "said|says|asked|asks|cried|replied|answered|exclaimed|inquired|enquired|demanded|shouted|"
    "whispered|muttered|murmured|repeated|added|continued|called|thought|screamed|interrupted|"
    "returned|retorted|gasped|yelled|roared|snapped|observed|remarked|began|went on|broke in|"
    "ejaculated|queried|pleaded|protested|insisted|echoed|groaned|sighed|urged|declared|suggested"
)
_ATTRIBUTION = re.compile(
    rf"(?!(?:He|She|They|We|It|The|Then|And|But)\b)(?:[A-Z][\w'’-]*+\.?\s+){{1,3}}"
    rf"(?:\w+ly\s+|had\s+)?(?:{_SPEECH})\b"
)
_STOP = re.compile(
    r"""(?P<stop>[.?!…。？！](?:[.?!…]|\ \.){0,8}+)(?P<closers>["'”’»)\]_]*+)"""
    r"""(?P<gap>\s*+(?:--++|—)\s*+|\s++|(?<=[。？！]))"""
    r"""(?=(?P<openers>["'“‘«(\[_\-—]{0,6}+)(?P<next>\w{1,20}))"""
)
_LAST_WORD = re.compile(r"[^\W_]+\Z")
_CONTENT = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")

# Past this length a stretch is taken to lack punctuation, and is cut into pieces.
LONGEST_SENTENCE = 5000
_PIECE = 400


def _word_before(text: str, position: int) -> str:
    word = _LAST_WORD.search(text[max(0, position - 12) : position])
    return word[0] if word else ""


def _is_abbreviation(text: str, stop: int) -> bool:
    word = _word_before(text, stop)
    if len(word) == 1 and word.isalpha():
        before = text[max(0, stop - 2) : stop - 1]
        return before == "." or (word.isupper() and word != "I" and before not in ("'", "’"))
    return word.lower() in _ABBREVIATIONS and (word[0].isupper() or word.title() not in TITLES)


def only_seems_finished(line: str, following: str) -> bool:
    """Whether a line's last mark is an abbreviation's, or is followed by "Ann asked"."""
    if line.endswith("."):
        return _is_abbreviation(line, len(line) - 1)
    return line[-2:-1] in ("?", "!") and _ATTRIBUTION.match(following) is not None


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    following = stop["next"]
    if following[0].islower():
        return False
    quoted = stop["closers"].strip("_)]")
    if stop["stop"] == "." and not quoted:
        if _is_abbreviation(text, stop.start()):
            return following in _OPENERS or stop["openers"] in ('"', "“", "[")
        word = _word_before(text, stop.start())
        return not (following[0].isdigit() and word.lower() in _BEFORE_NUMBERS)
    if quoted:
        return stop["stop"] == "." or not _ATTRIBUTION.match(text, stop.end())
    return _word_before(text, stop.start()).lower() not in _INTERJECTIONS


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    if end - start > LONGEST_SENTENCE:
        while end - start > _PIECE:
            cuts = (text.rfind(mark, start + _PIECE // 4, start + _PIECE) for mark in ";\n ")
            cut = next((cut + 1 for cut in cuts if cut >= 0), start + _PIECE)
            yield start, cut
            start = cut
    yield start, end


def sentence_spans(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut `text[start:end]`. The spans may have white space at their edges."""
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, stop):
            yield from _pieces(text, start, stop.end("closers"))
            start = stop.end()
    yield from _pieces(text, start, end)


def to_sentences(source: str, text: str, spans: Iterable[Span]) -> list[Sentence]:
    """Trim spans of `text`, which is `source` with its asides blanked, and word them."""
    sentences = []
    for span in spans:
        if content := _CONTENT.search(text, *span):
            wording = sentence_text(source, *content.span())
            if _LETTER.search(wording):
                sentences.append(Sentence(wording, *content.span()))
    return sentences

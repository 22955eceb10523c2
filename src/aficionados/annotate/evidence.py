"""How a text uses each name, and the gender that this suggests."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from aficionados.annotate import words as closed
from aficionados.annotate.lexicon import lexicon
from aficionados.annotate.names import Name, Span, capitalised
from aficionados.annotate.tagging import Tagged

PRONOUN_WITHIN = 15  # tokens after a name
_AGES = {"old": "old", "elder": "old", "little": "little"}
_STATIVE = frozenset(("was", "is", "were", "are", "lay", "lies", "stood", "stands"))


@dataclass
class Usage:
    """The spans of one name, and how many of them show each sign.

    speaks: "said Anne"       acts: "Anne rose"          owns: "Anne's hat"    called: "Yes, Anne."
    the, a: "the Baker"       qualified: "the sly Anne"  old: "old Mr. Vere"   of: "Duke of Kent"
    place: "in Bath"          modifies: "Bath buns"      m, f: "Anne lost her hat"
    little: "little Anne"     married, child, parent: see `_kin`
    """

    spans: list[Span] = field(default_factory=list)
    signs: Counter[str] = field(default_factory=Counter)

    def share(self, *signs: str) -> float:
        return sum(self.signs[sign] for sign in signs) / len(self.spans)

    @property
    def agency(self) -> float:
        return self.share("speaks", "acts", "owns", "called")

    @property
    def descriptive(self) -> bool:
        """Whether the article belongs to the name, as in "the Baker"."""
        return self.share("the") >= 0.5


Usages = dict[Name, Usage]


def gather(sentences: Sequence[Tagged], spans: Sequence[Span]) -> Usages:
    usages: Usages = defaultdict(Usage)
    for span, following in zip(spans, [*spans[1:], None], strict=False):
        usage = usages[span.name]
        usage.spans.append(span)
        usage.signs.update(_signs(sentences[span.sentence], span))
        usage.signs[_next_pronoun(sentences, span, following)] += 1
        usage.signs[_kin(sentences[span.sentence], span, following)] += 1
    return dict(usages)


def _signs(s: Tagged, span: Span) -> list[str]:
    first, stop = span.first, span.stop
    before, after = s.word(first - 1), s.word(stop)
    signs = [_AGES[before]] if before in _AGES else []
    if after == "," and s.word(stop + 1) in ("senior", "senr", "sen"):
        signs = ["old"]
    if s.tag(first - 1) == "JJ" and s.word(first - 2) in ("the", "a", "an"):
        # In "the unhappy Anne" the article belongs to the adjective, not to the name.
        signs.append("qualified")
        first -= 2
    elif before in ("the", "a", "an"):
        signs.append("the" if before == "the" else "a")
        first -= 1
    before = s.word(first - 1)
    after_preposition = s.tag(first - 1) in ("IN", "TO") and before not in ("as", "that", "if")
    inverted = before in closed.SPEECH and not s.word(first - 2)[:1].isalpha()
    before_noun = s.tag(stop) in ("NN", "NNS") and not capitalised(s.words[stop])
    if after == "'s":
        premises = before in closed.LOCATIVES and s.tag(stop + 1)[:2] not in ("NN", "JJ")
        premises |= s.word(stop + 1) in closed.PLACE_HEADS and capitalised(s.words[stop + 1])
        signs += ["place"] if premises else ["owns"] * (s.tag(stop + 1)[:2] in ("NN", "JJ"))
    elif (inverted and not before_noun) or (after in closed.SPEECH and not after_preposition):
        signs.append("speaks")
    elif before in closed.LOCATIVES and s.word(first - 2) not in closed.LOOKS:
        signs.append("place")
    elif s.tag(stop) in ("VBD", "VBZ", "MD") and after not in _STATIVE and not after_preposition:
        signs.append("acts")
    elif before in ("", ",", '"', "dear") and after in ("!", "?", ",", ".") and first == span.first:
        # Not in a list, or in "Leeds, Yorkshire."
        neighbours = (s.words[at] for at in (first - 2, stop + 1) if 0 < at < len(s.words))
        listed = s.word(stop + 1) == "and" or any(w.istitle() and w != "I" for w in neighbours)
        signs += ["called"] * (not listed or '"' in (before, s.word(stop + 1)))
    elif before_noun:
        signs.append("modifies")
    if "of" in s.words[span.first : stop]:
        signs.append("of")
    return signs


def _next_pronoun(sentences: Sequence[Tagged], span: Span, following: Span | None) -> str:
    """The gender of a pronoun that follows a subject before any other name or quotation does."""
    s = sentences[span.sentence]
    if not s.tag(span.stop).startswith("V") and s.word(span.first - 1) not in closed.SPEECH:
        return ""
    same = following is not None and following.sentence == span.sentence
    stop = following.first if following and same else len(s.words)
    for at in range(span.stop, min(stop, span.stop + PRONOUN_WITHIN)):
        word = s.word(at)
        if word == '"':
            break
        if word in closed.PRONOUN_GENDER and (word != "her" or s.tags[at] == "PRP$"):
            return closed.PRONOUN_GENDER[word]
    return ""


def _kin(s: Tagged, span: Span, following: Span | None) -> str:
    """What a relation makes of a name, as in "Anne's husband" or "Anne kissed her mother"."""
    stop = following.first if following and following.sentence == span.sentence else len(s.words)
    for at in range(span.stop, min(stop, span.stop + PRONOUN_WITHIN)):
        if s.words[at] in ("his", "her") or (at == span.stop and s.words[at] == "'s"):
            kin = closed.KIN.get(s.word(at + 1 + (s.tag(at + 1) == "JJ")))
            if kin:
                return kin
    return ""


def gender(name: Name, usage: Usage | None = None) -> str:
    """Return "m", "f" or "": by the title, else by pronouns, else by the first name."""
    if name.title and (titled := closed.TITLES[name.title][1]):
        return titled
    if usage and (by_pronouns := pronoun_gender(usage.signs)):
        return by_pronouns
    if any(word.endswith(("ovna", "evna", "ichna")) for word in name.words):
        return "f"
    if any(word.endswith(("vitch", "vich")) for word in name.words):
        return "m"
    listed = lexicon().first_names.get(name.words[0], "") if name.words else ""
    return listed or (pronoun_gender(usage.signs, margin=1.5) if usage else "")


def pronoun_gender(signs: Counter[str], margin: float = 2.5) -> str:
    for one, other in ("mf", "fm"):
        if signs[one] >= 3 + margin * signs[other]:
            return one
    return ""

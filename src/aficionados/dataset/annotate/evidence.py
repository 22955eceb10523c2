"""Whether a name is a person's, and of which gender, from all its uses in a text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from aficionados.dataset.annotate import words as closed
from aficionados.dataset.annotate.lexicon import lexicon
from aficionados.dataset.annotate.names import Casing, Name, Span, capitalised
from aficionados.dataset.annotate.tagging import Tagged

_STATIVE = frozenset(("was", "is", "were", "are", "lay", "lies", "stood", "stands"))


@dataclass
class Usage:
    """The spans of one name, and how many of them show each sign (see `_signs`)."""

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


def gather(sentences: Sequence[Tagged], spans: Sequence[Span]) -> dict[Name, Usage]:
    usages: dict[Name, Usage] = defaultdict(Usage)
    for span, following in zip(spans, [*spans[1:], None], strict=False):
        usage = usages[span.name]
        usage.spans.append(span)
        usage.signs.update(_signs(sentences[span.sentence], span))
        usage.signs[_next_pronoun(sentences, span, following)] += 1
    return dict(usages)


def _signs(s: Tagged, span: Span) -> list[str]:
    first, stop = span.first, span.stop
    before, after = s.word(first - 1), s.word(stop)
    signs = ["old"] if before in ("old", "elder") else []
    if s.tag(first - 1) == "JJ" and s.word(first - 2) in ("the", "a", "an"):
        # "the unhappy Anne" is no kind of thing, but "said the old Baker" still speaks.
        signs.append("qualified")
        first -= 2
    elif before in ("the", "a", "an"):
        signs.append("the" if before == "the" else "a")
        first -= 1
    before = s.word(first - 1)
    after_preposition = s.tag(first - 1) in ("IN", "TO") and before not in ("as", "that", "if")
    inverted = before in closed.SPEECH and not s.word(first - 2)[:1].isalpha()
    if after == "'s":
        premises = before in closed.LOCATIVES and s.tag(stop + 1)[:2] not in ("NN", "JJ")
        signs += ["place"] if premises else ["owns"] * (s.tag(stop + 1)[:2] in ("NN", "JJ"))
    elif inverted or (after in closed.SPEECH and not after_preposition):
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
    elif s.tag(stop) in ("NN", "NNS") and not capitalised(s.words[stop]):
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
    for at in range(span.stop, min(stop, span.stop + 15)):
        word = s.word(at)
        if word == '"':
            break
        if word in closed.PRONOUN_GENDER and (word != "her" or s.tags[at] == "PRP$"):
            return closed.PRONOUN_GENDER[word]
    return ""


def gender(name: Name, usage: Usage | None = None) -> str:
    """ "m", "f" or "" for unknown: by the title, else by pronouns, else by the first name."""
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


def people(usages: dict[Name, Usage], casing: Casing) -> set[Name]:
    """The names that belong to one person, rather than to a place, a thing or a group."""
    titled = {
        word
        for name, usage in usages.items()
        if name.title and not usage.signs["of"] and not _place_like(name, usage)
        for word in name.words
    }
    # "the Governor Bath sent" must not turn a town into a surname.
    titled -= {
        name.words[0]
        for name, usage in usages.items()
        if len(name.words) == 1 and not name.title and _mostly_a_place(usage)
    }
    sure = {name for name, usage in usages.items() if _is_person(name, usage, casing, titled)}
    # A second pass lets "Vere" and "Anne Vere" vouch for each other.
    vouched = titled | {
        word
        for name in sure
        if usages[name].signs["speaks"] and not usages[name].descriptive
        for word in name.words
    }
    found = {
        name
        for name, usage in usages.items()
        if (name in sure or _is_person(name, usage, casing, vouched))
        and not _is_family(name, usage, vouched)
    }
    # A rare name that holds a well-known place or people is an accident: "in Bath Anne was ill".
    things = Counter(
        {
            name.words[0]: len(usage.spans)
            for name, usage in usages.items()
            if name not in found and len(name.words) == 1 and not name.title
        }
    )
    return {
        name
        for name in found
        if name.title
        or usages[name].signs["speaks"] > 1
        or all(word in titled or things[word] < 3 * len(usages[name].spans) for word in name.words)
    }


def singulars(word: str) -> set[str]:
    return {word[:-1], word.removesuffix("es")} - {word} if word.endswith("s") else set()


def _is_family(name: Name, usage: Usage, surnames: set[str]) -> bool:
    if not (name.words and singulars(name.words[-1]) & surnames):
        return False
    an_individual = usage.signs["speaks"] or usage.signs["owns"] or name.words[-1] in surnames
    return usage.share("the", "qualified") >= 0.3 or not an_individual


def _mostly_a_place(usage: Usage) -> bool:
    return usage.signs["place"] >= 10 and usage.share("place") > 2 * usage.agency


def _nation(word: str) -> bool:
    return word in lexicon().peoples and word not in lexicon().first_names


def _names_a_kind(word: str) -> bool:
    return word in lexicon().peoples or (word.endswith("man") and word in lexicon().proper)


def _place_like(name: Name, usage: Usage) -> bool:
    words = name.words
    shaped = len(words) > 1 and (
        words[-1] in closed.PLACE_HEADS or words[0] in closed.PLACE_OPENERS
    )
    if not shaped or usage.signs["speaks"] or name.title in ("mr", "mrs", "miss", "sir", "dr"):
        return False
    return words[0] not in lexicon().first_names or usage.agency < 0.2


def _is_person(name: Name, usage: Usage, casing: Casing, vouched: set[str]) -> bool:
    known, words, count = lexicon(), name.words, len(usage.spans)
    if (words and closed.INVOKED.issuperset(words)) or _place_like(name, usage):
        return False
    speaks = usage.signs["speaks"] >= 2 and usage.share("speaks") >= 0.03
    if not words:
        if name.title in closed.ADDRESSES:
            return speaks and usage.descriptive and name.title not in closed.STATIONS
        return usage.share("a") < 0.3 and usage.agency > 0.1
    if name.title:
        return True
    head = words[-1]
    plural = known.lemma(head) != head or bool(singulars(head))
    kinds = singulars(head) | ({head[:-3] + "man"} if head.endswith("men") else set())
    if len(words) == 1 and head not in vouched and any(map(_names_a_kind, kinds)):
        return False
    if usage.share("the", "a") >= 0.4:
        if (plural and not head.endswith(("ss", "us"))) or usage.share("a") > 0.2:
            return False
        alive = known.common.get(head) in ("person", "animal") and head not in known.peoples
        return (speaks and usage.share("place") < 0.1) or (
            alive and count >= 5 and usage.agency >= 0.3
        )
    if speaks and usage.share("speaks") > usage.share("place"):
        return True
    if usage.share("place") > max(0.12, usage.agency / 2) and (
        usage.signs["place"] > 1 or not vouched.issuperset(words)
    ):
        return False
    if vouched.issuperset(words) and head not in closed.CALENDAR and not _nation(head):
        return not (casing.ordinary(head) and len(words) == 1 and usage.agency < 0.15)
    if len(words) > 1 and head in vouched and usage.agency >= 0.15:
        return True
    plain = [casing.ordinary(word) or known.knows(word) for word in words]
    if words[0] in known.first_names and len(words) > 1:
        return not all(map(casing.ordinary, words))
    active = count >= 4 and usage.agency >= 0.3
    if "_".join(words) in known.peoples or head in known.peoples or head in closed.CALENDAR:
        return active and bool(usage.signs["speaks"])
    if kind := known.proper.get("_".join(words)):
        silent = count >= 20 and usage.share("speaks") < 0.02
        if kind != "person" and (silent or words[0] not in known.first_names):
            return active and bool(usage.signs["speaks"] or kind != "place")
        if not casing.ordinary(head):
            return kind == "person" or usage.agency > 0
    if all(plain):
        named = words[0] in known.first_names and not casing.ordinary(words[0])
        if len(words) > 1 and count >= 8 and usage.agency >= 0.2:
            return not usage.signs["place"]
        return named or (active and bool(usage.signs["speaks"] or usage.signs["owns"] > 1))
    return not (len(words) > 1 and casing.ordinary(head)) and usage.share("modifies") < 0.4

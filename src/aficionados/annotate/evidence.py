"""Count how a text uses each name: whether it speaks, acts, owns things or is a place."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from aficionados.annotate.casing import capitalised
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.names import Name, Span
from aficionados.annotate.tokens import Tagged
from aficionados.core.language import fold

PRONOUN_WITHIN = 15  # tokens after a name
SHORTEST_PARTICIPLE = 4  # letters


@dataclass
class Usage:
    """The spans of one name, and how many of them show each sign.

    speaks: "said Anne"       acts: "Anne rose"          owns: "Anne's hat"    called: "Yes, Anne."
    the, a: "the Baker"       qualified: "the sly Anne"  old: "old Mr. Vere"   of: "Duke of Kent"
    place: "in Bath"          modifies: "Bath buns"      m, f: "Anne lost her hat", "chère Anne"
    toward: "à Paris"         little: "little Anne"      owned: "your Grace"
    married, child, parent: see `_kin`
    """

    spans: list[Span] = field(default_factory=list)
    signs: Counter[str] = field(default_factory=Counter)

    def share(self, *signs: str) -> float:
        """Return the share of the spans that show one of these signs."""
        return sum(self.signs[sign] for sign in signs) / len(self.spans)

    @property
    def agency(self) -> float:
        """The share of the spans in which the name is used as only a person's is."""
        return self.share("speaks", "acts", "owns", "called")

    @property
    def descriptive(self) -> bool:
        """Whether the article belongs to the name, as in "the Baker"."""
        return self.share("the") >= 0.5


Usages = dict[Name, Usage]


def gather(sentences: Sequence[Tagged], spans: Sequence[Span]) -> Usages:
    """Group spans, given in the order of the text, by name, and count the signs that they show."""
    usages: Usages = defaultdict(Usage)
    for span, following in zip(spans, [*spans[1:], None], strict=False):
        s, usage = sentences[span.sentence], usages[span.name]
        # What comes after the next name may be about that person.
        end = following.first if following and following.sentence == span.sentence else len(s.words)
        after = range(span.stop, min(end, span.stop + PRONOUN_WITHIN))
        usage.spans.append(span)
        usage.signs.update(_signs(s, span))
        usage.signs[_agreement(s, span) or _next_pronoun(s, span, after)] += 1
        usage.signs[_kin(s, after)] += 1
    return dict(usages)


def _signs(s: Tagged, span: Span) -> list[str]:
    names, grammar = s.language.names, s.language.grammar
    first, stop, before = span.first, span.stop, s.word(span.first - 1)
    signs = [names.ages[before]] if before in names.ages else []
    if s.word(stop) == "," and s.word(stop + 1) in names.seniors:
        signs = ["old"]
    if s.tag(first - 1) == "JJ" and _article(s, first - 2):
        # In "the unhappy Anne" the article belongs to the adjective, not to the name.
        signs.append("qualified")
        first -= 2
    elif article := _article(s, first - 1):
        signs.append(article)
        first -= 1
    elif before in grammar.contractions:
        signs.append("the")
    elif s.tag(first - 1) == "PRP$" and before not in grammar.also_objects:
        signs.append("owned")
    if not grammar.of.isdisjoint(s.words[span.first : stop]):
        signs.append("of")
    return [*signs, _role(s, span, first)]


def _article(s: Tagged, at: int) -> str:
    if s.is_definite_article(at):
        return "the"
    return "a" if s.word(at) in s.language.grammar.indefinite_articles else ""


def _role(s: Tagged, span: Span, first: int) -> str:
    """The sign of what a name does in its sentence. Its phrase, with any article, is at `first`."""
    names, grammar, stop = s.language.names, s.language.grammar, span.stop
    before, after = s.word(first - 1), s.word(stop)
    if after in grammar.genitives:
        has_something = s.tag(stop + 1)[:2] in ("NN", "JJ")
        premises = before in grammar.locatives and not has_something
        if premises or (s.word(stop + 1) in names.place_heads and capitalised(s.words[stop + 1])):
            return "place"
        return "owns" if has_something else ""
    verb = stop
    while s.word(verb) in grammar.before_verbs:
        verb += 1
    governed = s.tag(first - 1) in ("IN", "TO") and before not in grammar.subordinators
    before_noun = s.tag(stop) in ("NN", "NNS") and not capitalised(s.words[stop])
    reported = follows_a_speech(s, first) and not before_noun
    if reported or (s.word(verb) in grammar.speech_verbs and not governed):
        return "speaks"
    if _is_located(s, first):
        return "place"
    finite = s.tag(verb) in ("VBD", "VBZ", "MD") and s.word(verb) not in grammar.copulas
    if finite and not governed:
        return "acts"
    opens = before in ("", ",", '"', *grammar.endearments) or _is_speech_dash(s, first - 1)
    if opens and after in ("!", "?", ",", ".") and first == span.first:
        # Not in a list, or in "Leeds, Yorkshire."
        neighbours = (s.words[at] for at in (first - 2, stop + 1) if 0 < at < len(s.words))
        listed = s.word(stop + 1) in grammar.conjunctions or any(
            word.istitle() and word not in grammar.first_person for word in neighbours
        )
        return "called" if not listed or '"' in (before, s.word(stop + 1)) else ""
    if s.word(span.first - 1) in grammar.weak_locatives:
        return "toward"
    if grammar.subject_follows_verb and s.tag(first - 1) in ("VBD", "MD"):
        return "" if before in grammar.copulas else "acts"
    return "modifies" if before_noun else ""


def follows_a_speech(s: Tagged, first: int) -> bool:
    """Whether the phrase at `first` follows a speech and its verb: '"Go," said Anne'."""
    grammar, at = s.language.grammar, first - 2
    if s.word(first - 1) not in grammar.speech_verbs:
        return False
    while s.word(at) in grammar.before_verbs:
        at -= 1
    return not s.word(at)[:1].isalpha()


def _is_speech_dash(s: Tagged, at: int) -> bool:
    marks = s.language.sentences
    return at == 0 and marks.dashes_open_speech and s.word(at) in marks.dashes


def _is_located(s: Tagged, first: int) -> bool:
    """Whether a phrase is somewhere to be: "in Bath", or "la ville de Paris"."""
    grammar, before = s.language.grammar, s.word(first - 1)
    if before in grammar.locatives:
        return s.word(first - 2) not in grammar.looks
    if not grammar.weak_locatives:
        return False
    noun = s.word(first - 2) if before in s.language.names.particles else before
    return fold(noun) in s.language.names.place_openers


def _agreement(s: Tagged, span: Span) -> str:
    """The gender of a word that agrees with a name: "chère Anne", "Anne, étonnée,"."""
    grammar = s.language.grammar
    if by_word_before := grammar.agreeing_words.get(s.word(span.first - 1)):
        return by_word_before
    if s.tag(span.first - 1) == "IN":
        return ""
    after, verb_before = s.word(span.stop), s.word(span.first - 1) in grammar.speech_verbs
    at = span.stop + (after == "," or after in grammar.copulas)
    if (at == span.stop and not verb_before) or len(s.word(at)) < SHORTEST_PARTICIPLE:
        return ""
    endings = grammar.agreeing_endings
    return next((endings[ending] for ending in endings if s.words[at].endswith(ending)), "")


def _next_pronoun(s: Tagged, span: Span, after: range) -> str:
    """The gender of a pronoun that follows a subject before any other name or quotation does."""
    grammar = s.language.grammar
    before_verb = s.tag(span.stop).startswith("V") or s.word(span.stop) in grammar.before_verbs
    if not before_verb and s.word(span.first - 1) not in grammar.speech_verbs:
        return ""
    for at in after:
        word = s.word(at)
        if word == '"':
            break
        is_object = word in grammar.also_objects and s.tags[at] != "PRP$"
        if word in grammar.pronoun_genders and not is_object:
            return grammar.pronoun_genders[word]
    return ""


def _kin(s: Tagged, after: range) -> str:
    """What a relation makes of a name, as in "Anne's husband" or "Anne kissed her mother"."""
    grammar = s.language.grammar
    for at in after:
        word = s.words[at]
        if word in grammar.possessives or (at == after.start and word in grammar.genitives):
            kin = grammar.kin.get(s.word(at + 1 + (s.tag(at + 1) == "JJ")))
            if kin:
                return kin
    return ""


def gender(name: Name, known: Lexicon, usage: Usage | None = None) -> str:
    """Return "m", "f" or "" for a name.

    A title decides first. Then come pronouns and agreement, a patronymic, the list of first names,
    and last the ending of the first name.
    """
    language, signs = known.language, usage.signs if usage else Counter()
    first = name.words[0] if name.words else ""
    endings = language.names.gender_endings
    return (
        language.titles.gender(name.title)
        or pronoun_gender(signs)
        or next(filter(None, map(language.names.patronymic_gender, name.words)), "")
        or known.first_names.get(first, "")
        or pronoun_gender(signs, margin=1.5)
        or next((endings[ending] for ending in endings if first.endswith(fold(ending))), "")
    )


def pronoun_gender(signs: Counter[str], margin: float = 2.5) -> str:
    """Return the gender whose signs outnumber the other's by a margin, or "" if neither's do."""
    for one, other in ("mf", "fm"):
        if signs[one] >= 3 + margin * signs[other]:
            return one
    return ""

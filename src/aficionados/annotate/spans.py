"""Find a book's name spans, and mend each by how the rest of the book writes the name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from aficionados.annotate.casing import Casing
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.names import Name, Span, find_runs, parse_name
from aficionados.annotate.thresholds import HABITUAL, REPEATED
from aficionados.annotate.tokens import Tagged
from aficionados.core.language import fold

WELL_KNOWN = 10  # mentions from which a word is a name by itself, and no piece of a rare one
# A particle is part of a name if nearly every mention has it, often where no noun comes first.
WITH_PARTICLE, UNGOVERNED = 0.8, 0.3
SHORTEST_RESPELT = 5  # letters; shorter names that sound alike are often two people's
_DOUBLED = re.compile(r"([^\W\d])\1")


def find_spans(sentences: Sequence[Tagged], casing: Casing, known: Lexicon) -> list[Span]:
    """Return every span that may be a name, in the order of the text."""
    spans = _with_given_particles(find_runs(sentences, casing, known), sentences, known)
    spans = _with_unlisted_titles(_in_usual_spelling(spans, known), casing, known)
    if known.language.grammar.names_side_by_side:
        spans = list(_cut_acquaintances(spans, sentences))
    return _with_own_particles(list(_cut_neighbours(spans, sentences, known)), sentences)


def _with_given_particles(
    spans: list[Span], sentences: Sequence[Tagged], known: Lexicon
) -> list[Span]:
    """Keep the "Van" of "Van Vere" as a first name, if somebody is called "Van" alone."""
    counts = Counter(span.name for span in spans)
    given = {p for p in known.language.names.particles if counts[Name("", (p,))] >= HABITUAL}

    def mended(span: Span) -> Span:
        s, (title, words) = sentences[span.sentence], span.name
        at = span.first + bool(title)
        word = fold(s.word(at))
        if word in given and s.words[at].istitle() and word not in words and not s.hyphen(at + 1):
            return span._replace(name=Name(title, (word, *words)))
        return span

    return list(map(mended, spans))


def _with_unlisted_titles(spans: list[Span], casing: Casing, known: Lexicon) -> list[Span]:
    """Take a kind of person for a title, where it comes before a known name: "Alderman Vere"."""
    counts = Counter(span.name for span in spans)
    last_words: Counter[str] = Counter()
    for name, count in counts.items():
        last_words.update(dict.fromkeys(name.words[-1:], count))
    surnames = {n.words[-1] for n in counts if n.words and (n.title or len(n.words) > 1)}
    titled = {
        name: Name(name.words[0], name.words[1:])
        for name in counts
        if len(name.words) > 1
        and not name.title
        and known.common.get(name.words[0]) == "person"
        and name.words[0] not in known.first_names
        and name.words[0] not in surnames
        and name.words[0] not in known.peoples
        and not casing.ordinary(name.words[-1])
        and name.words[-1] not in known.language.names.place_heads
        and last_words[name.words[-1]] - counts[name] >= REPEATED
    }
    titled |= {Name("", (name.title,)): Name(name.title, ()) for name in titled.values()}
    return [span._replace(name=titled.get(span.name, span.name)) for span in spans]


def _in_usual_spelling(spans: list[Span], known: Lexicon) -> list[Span]:
    """Make one name of "Sousa" and "Souza", or of "Elliot" and "Eliot"."""

    def sound(word: str) -> str:
        if len(word) < SHORTEST_RESPELT:
            return word
        for letters, same in known.language.names.same_sounds.items():
            word = word.replace(letters, same)
        return _DOUBLED.sub(r"\1", word) + " "

    counts = Counter(word for span in spans for word in span.name.words)
    usual = {sound(word): word for word, _ in reversed(counts.most_common())}
    respelt = {word: usual[sound(word)] for word in counts}
    return [
        span._replace(name=Name(span.name.title, tuple(respelt[w] for w in span.name.words)))
        for span in spans
    ]


def _cut_neighbours(
    spans: list[Span], sentences: Sequence[Tagged], known: Lexicon
) -> Iterator[Span]:
    """Cut in two a rare pair of well-known names, as in "she told Anne Jane was out"."""
    counts = Counter(span.name for span in spans)
    surnames = {n.words[-1] for n in counts if n.words and n.title in ("mr", "mrs", "dr", "miss")}
    seconds = {n.words[0] for n in counts if len(n.words) > 1} | known.peoples
    prepositions = known.language.grammar.weak_locatives
    for span in spans:
        halves = [Name("", (word,)) for word in span.name.words]
        between = sentences[span.sentence].words[span.first + 1 : span.stop - 1]
        if (
            len(halves) == 2
            and not span.name.title
            and prepositions.issuperset(between)  # "il éloigna Anne de Jeanne"
            and counts[span.name] == 1
            and min(counts[half] for half in halves) >= WELL_KNOWN
            and (last := span.name.words[1]) not in surnames
            and (
                last in seconds or last in known.first_names or last in known.language.names.places
            )
        ):
            yield span._replace(stop=span.first + 1, name=halves[0])
            yield span._replace(first=span.stop - 1, name=halves[1])
        else:
            yield span


def _cut_acquaintances(spans: list[Span], sentences: Sequence[Tagged]) -> Iterator[Span]:
    """Cut a rare name whose halves are two people in other sentences: "weil Anna Otto liebte"."""
    where: dict[Name, set[int]] = defaultdict(set)
    for span in spans:
        where[span.name].add(span.sentence)
    for span in spans:
        s, times = sentences[span.sentence], len(where[span.name])
        for cut in range(span.first + 1, span.stop) if times <= HABITUAL else ():
            left = parse_name(s.text[s.starts[span.first] : s.end(cut - 1)], s.language)
            right = parse_name(s.text[s.starts[cut] : s.end(span.stop - 1)], s.language)
            together = where[left] & where[right]
            if left.words and right.words and left != right and len(together) >= HABITUAL * times:
                yield span._replace(stop=cut, name=left)
                yield span._replace(first=cut, name=right)
                break
        else:
            yield span


def _with_own_particles(spans: list[Span], sentences: Sequence[Tagged]) -> list[Span]:
    """Take in the particle of "d'Artagnan", but not the preposition of "le chapeau d'Anne"."""
    counts = Counter(span.name for span in spans)
    after_particle = defaultdict(list)
    for earlier, span in zip([None, *spans], spans, strict=False):
        s = sentences[span.sentence]
        particle, names = s.word(span.first - 1), s.language.names
        taken = earlier and earlier.sentence == span.sentence and earlier.stop == span.first
        is_preposition = particle in s.language.grammar.tagging.prepositions
        if particle in names.particles and is_preposition and not (span.name.title or taken):
            after_particle[span.name, particle].append(span)
    longer = set()
    for (name, _), found in after_particle.items():
        free = sum(_starts_a_phrase(sentences[span.sentence], span.first - 1) for span in found)
        if len(found) >= WITH_PARTICLE * counts[name] and free >= max(2, UNGOVERNED * len(found)):
            longer.update(found)
    return [span._replace(first=span.first - 1) if span in longer else span for span in spans]


def _starts_a_phrase(s: Tagged, at: int) -> bool:
    before = s.word(at - 1)
    return (
        not before.isalpha() or s.tag(at - 1) == "IN" or before in s.language.grammar.speech_verbs
    )

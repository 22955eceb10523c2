"""Checks that an annotation must pass before it is published."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from aficionados.annotate.leaks import name_words
from aficionados.core.language import fold, language_or_english
from aficionados.core.protocols import Protocol
from aficionados.core.records import Sentence, Work
from aficionados.core.selection import matchings
from aficionados.plumbing.errors import AficionadosError
from aficionados.text import sentence_text

_LICENCE = re.compile(
    r"(?i)project gutenberg|gutenberg-tm|gutenberg\.(?:org|net)|\be-?(?:text|book)s?\b|pgdp"
    r"|distributed proofread|transcriber['’]s note|literary archive foundation"
)
_LETTERS = re.compile(r"[^\W\d_]+")
_SHOWN = 5  # faults for each work


def audit(works: Iterable[tuple[Work, str, str]]) -> dict[str, int]:
    """Check annotated works for bad offsets, leftover licence text and names left readable.

    Names are looked for in every context that `standard` could show, not only in its usual 20.

    Args:
        works: Each work, with the texts of its novel and its page.

    Returns:
        How many works, sentences, mentions, entities and contexts were checked.

    Raises:
        AficionadosError: If a work has faults. The message lists the first few of each work.
    """
    statistics: Counter[str] = Counter()
    faults: list[str] = []
    for work, novel, page in works:
        found = _faults(work, novel, page, statistics)
        faults += (f"{work.info.title}: {fault}" for fault in islice(found, _SHOWN))
    if faults:
        raise AficionadosError("\n  ".join(["The annotation failed its audit.", *faults]))
    return dict(statistics)


def _faults(work: Work, novel: str, page: str, statistics: Counter[str]) -> Iterator[str]:
    offsets = [*_offset_faults(work.novel, novel), *_offset_faults(work.wikipedia, page)]
    yield from offsets
    for sentence in work.novel:
        if _LICENCE.search(sentence.text):
            yield f"licence text is left in {_quote(sentence.text)}"
    yield from _entity_faults(work)
    if not offsets:
        yield from _leaks(work, statistics)
    cast = {entity.label for entity in work.entities if entity.category == "proper"}
    on_page = {m.label for s in work.wikipedia for m in s.mentions if m.category == "proper"}
    statistics.update(
        works=1,
        sentences=len(work.novel) + len(work.wikipedia),
        mentions=sum(len(s.mentions) for s in (*work.novel, *work.wikipedia)),
        characters=len(cast),
        characters_on_page=len(on_page),
        nouns=len(work.entities) - len(cast),
    )


def _quote(text: str) -> str:
    return repr(text if len(text) <= 100 else f"{text[:100]}…")


def _offset_faults(sentences: list[Sentence], source: str) -> Iterator[str]:
    done = 0
    for s in sentences:
        in_order = done <= s.start < s.end <= len(source)
        if not in_order or sentence_text(source, s.start, s.end) != s.text:
            yield f"the offsets {s.start} to {s.end} do not give {_quote(s.text)} in order"
        done, within = s.end, 0
        for mention in s.mentions:
            wording = s.text[mention.start : mention.end]
            if (
                not within <= mention.start < mention.end <= len(s.text)
                or wording != wording.strip()
            ):
                yield f"a mention has the bad offsets {mention[:2]} in {_quote(s.text)}"
            within = mention.end


def _entity_faults(work: Work) -> Iterator[str]:
    marked: Counter[tuple[str, str]] = Counter(
        (m.category, m.label) for s in work.novel for m in s.mentions
    )
    for (_, label), times in Counter((e.category, e.label) for e in work.entities).items():
        if times > 1:
            yield f"{label} is listed {times} times"
    for entity in work.entities:
        if not (count := marked[entity.category, entity.label]):
            yield f"{entity.label} is listed but never marked"
        elif count != entity.mentions:
            yield f"{entity.label} is listed with {entity.mentions} mentions but has {count}"
    used = {(m.category, m.label) for s in work.wikipedia for m in s.mentions} | set(marked)
    listed = {(entity.category, entity.label) for entity in work.entities}
    for _, label in sorted(used - listed - {("person", "")}):
        yield f"{label} is marked but not listed"


def _leaks(work: Work, statistics: Counter[str]) -> Iterator[str]:
    """A word of a cast member's name counts if the novel never uses it as an ordinary word."""
    aliases = (a for e in work.entities if e.category == "proper" for a in e.aliases)
    language = language_or_english(work.info.language)
    written = _LETTERS.findall(" ".join(s.text for s in work.novel))
    ordinary = {word for word in written if word.islower()}
    if language.grammar.tagging.capitalises_nouns:
        determiners = language.grammar.tagging.determiners | language.grammar.definite_articles
        ordinary |= {word for before, word in pairwise(written) if before.lower() in determiners}
    names = name_words(aliases, language) - set(map(fold, ordinary))
    names |= {name + "s" for name in names}
    texts = dict.fromkeys(
        context.text
        for matching in matchings(work, Protocol.named("standard", "all"))
        for group in (*matching.a, *matching.b)
        for context in group
    )
    statistics["contexts"] += len(texts)
    for text in texts:
        for word in _LETTERS.findall(text.replace("[MASK]", " ")):
            if word[0].isupper() and fold(word) in names:
                yield f"the name {word} can be read in {_quote(text)}"

"""Annotate one book: run the steps in order, and turn their results into mentions and entities."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from aficionados.annotate.casing import read_casing
from aficionados.annotate.cast import cluster
from aficionados.annotate.character import Character
from aficionados.annotate.corrections import Correction, correct, read_corrections
from aficionados.annotate.evidence import Usage, gather
from aficionados.annotate.leaks import Telltales, telltales
from aficionados.annotate.lexicon import Lexicon, lexicon
from aficionados.annotate.name_index import NameIndex
from aficionados.annotate.names import Name, Span, parse_name
from aficionados.annotate.nouns import book_lemmas, choose_nouns, find_nouns
from aficionados.annotate.page import page_spans
from aficionados.annotate.people import people
from aficionados.annotate.recasting import MINOR, CastEdit, Recasting, as_label
from aficionados.annotate.spans import find_spans
from aficionados.annotate.tagging import Tagged, tag
from aficionados.core.language import Language, fold, get_language
from aficionados.core.records import Category, Entity, Mention, Sentence, Work, WorkInfo
from aficionados.text import split_page, split_paragraphs, split_story

LISTED_ABOVE = 10  # mentions; a person with no more is hidden, but is not a character
_NAME_WEIGHT = 5  # in choosing a label, against a description such as "the Doctor"


@dataclass(frozen=True)
class Book:
    """A book to annotate.

    Attributes:
        info: The book's id and title. Its `language` chooses the annotator's word lists.
        novel: The book's text.
        page: The text of a page about the book, such as Wikipedia's, in the same language.
        corrections: True for the corrections of `novel_aficionados`, which fit only its own files,
            or another dataset's corrections.
        story_only: Whether all of `novel` is story, so that nothing is taken for a heading or for
            front matter.
        edits: A user's corrections to the cast.
    """

    info: WorkInfo
    novel: str
    page: str = ""
    corrections: bool | tuple[Correction, ...] = False
    story_only: bool = False
    edits: tuple[CastEdit, ...] = ()


def annotate_work(book: Book) -> Work:
    """Find a book's characters and commonest nouns, and mark each mention of them.

    Args:
        book: The text, with its language and any corrections.

    Returns:
        The book's entities, and the sentences of its story and its page with their mentions.

    Raises:
        AficionadosError: If the book's language is not one of `core.language.LANGUAGES`.
    """
    catalogued, language = book.corrections is True, get_language(book.info.language)
    known = lexicon(language)
    if book.story_only:
        story = split_paragraphs(book.novel, language.code)
    else:
        story = split_story(book.novel, book.info.work_id if catalogued else None, language.code)
    page = split_page(book.page, language.code) if book.page else []
    story_tags, page_tags = (tag([s.text for s in part], language) for part in (story, page))

    casing = read_casing(story_tags, [book.novel[s.start : s.end] for s in story])
    usages = gather(story_tags, find_spans(story_tags, casing, known))
    persons = people(usages, casing, known)
    cast = cluster(
        NameIndex(story_tags, _paragraph_starts(book.novel, story), usages, persons, known)
    )
    listed_apart = book.corrections if isinstance(book.corrections, tuple) else ()
    corrections = read_corrections(book.info.work_id) if catalogued else list(listed_apart)
    corrections = _as_found(corrections, story_tags, usages)
    correct(cast, persons, usages, corrections)
    cast = [character for character in cast if character.spans]

    in_story: dict[Span, Character | None] = {
        span: None for name in persons for span in usages[name].spans
    }
    in_story |= {span: c for c in cast for spans in c.spans.values() for span in spans}
    in_page = page_spans(
        page_tags, book.info.title, cast, usages, persons, casing, corrections, known
    )
    cast.sort(key=len, reverse=True)
    listed = [c for c in cast if _is_listed(c, usages, len(cast[0]), known)]
    with_article = {name for name in persons if usages[name].descriptive or not name.words}
    labels = _labels(listed, story_tags, with_article, language)

    story_names = _name_mentions(story_tags, in_story, labels, with_article)
    page_names = _name_mentions(page_tags, in_page, labels, with_article)
    recasting = Recasting(book.edits)
    if book.edits:
        story_names = recasting.story([s.text for s in story], story_names, LISTED_ABOVE)
        page_names = recasting.page([s.text for s in page], page_names)
    characters = _wordings(story_tags, story_names, "proper")
    hidden = telltales(
        (alias for aliases in characters.values() for alias in aliases), casing, known
    )
    story_mentions = list(_with_the_rest(story_tags, story_names, hidden, recasting))
    page_mentions = list(_with_the_rest(page_tags, page_names, hidden, recasting))

    nouns = _wordings(story_tags, story_mentions, "common")
    counts = Counter({lemma: w.total() for lemma, w in nouns.items() if lemma not in characters})
    kept = {label: characters[label] for label in labels.values() if label in characters}
    entities = [_entity(label, "proper", aliases) for label, aliases in (kept | characters).items()]
    entities.sort(key=lambda entity: -entity.mentions)
    chosen = choose_nouns(counts, [entity.mentions for entity in entities])
    entities += [_entity(lemma, "common", nouns[lemma], flag) for lemma, flag in chosen.items()]

    def marked(sentences: list[Sentence], mentions: list[list[Mention]]) -> list[Sentence]:
        return [
            s._replace(mentions=tuple(m for m in ms if m.category != "common" or m.label in chosen))
            for s, ms in zip(sentences, mentions, strict=True)
        ]

    return Work(book.info, entities, marked(story, story_mentions), marked(page, page_mentions))


def _as_found(
    corrections: list[Correction], sentences: Sequence[Tagged], usages: dict[Name, Usage]
) -> list[Correction]:
    """Give the corrections' names the spellings and titles under which the book's were found."""
    if not corrections:
        return []
    wordings = {_text(sentences, s): name for name, usage in usages.items() for s in usage.spans}
    found = {parse_name(text, sentences[0].language): name for text, name in wordings.items()}
    found |= {name: name for name in usages}
    return [c._replace(names=[found.get(name, name) for name in c.names]) for c in corrections]


def _paragraph_starts(source: str, story: Sequence[Sentence]) -> list[int]:
    ends = [0, *(sentence.end for sentence in story)]
    return [n for n, s in enumerate(story) if n == 0 or "\n" in source[ends[n] : s.start]]


def _is_listed(character: Character, usages: dict[Name, Usage], most: int, known: Lexicon) -> bool:
    """A character is named often and does things; a poet who is only quoted is none."""
    if len(character) <= LISTED_ABOVE or character.confirmed:
        return len(character) > LISTED_ABOVE
    shares = {name: len(spans) / len(character) for name, spans in character.spans.items()}
    if sum(share for name, share in shares.items() if name.title and name.words) >= 0.2:
        return True
    speech = sum(share * usages[name].share("speaks") for name, share in shares.items())
    agency = sum(share * usages[name].agency for name, share in shares.items())
    word = "_".join(max(shares, key=shares.__getitem__).words)
    famous = word in known.proper and word not in known.first_names
    return speech >= 0.03 or agency >= (0.35 if famous and 20 * len(character) < most else 0.1)


def _labels(
    cast: Sequence[Character],
    sentences: Sequence[Tagged],
    descriptions: set[Name],
    language: Language,
) -> dict[Character, str]:
    """Label each character by its commonest name, or by a fuller one in common use."""
    titles = {
        title.replace("'", "") for title in language.titles.spellings
    } | language.titles.plurals
    labels: dict[Character, str] = {}
    for character in cast:
        wordings: Counter[str] = Counter()
        for span in (span for spans in character.spans.values() for span in spans):
            wording = as_label(_text(sentences, span))
            wordings[wording] += 1 if span.name in descriptions else _NAME_WEIGHT
        ranked = sorted(wordings, key=lambda wording: (-wordings[wording], wording))
        pairs = [w for w in ranked if w.count("_") == 1 and ranked[0] in w.split("_")]
        untitled = (w for w in pairs if fold(w.partition("_")[0]) not in titles)
        fuller = [w for w in untitled if wordings[w] > 2 * _NAME_WEIGHT]
        fuller += [w for w in pairs if 3 * wordings[w] > wordings[ranked[0]]]
        numbered = (f"{ranked[0]}_{number}" for number in count(2))
        taken = {*labels.values(), MINOR}  # which has another meaning in a cast table
        free = (w for options in (fuller, ranked, numbered) for w in options if w not in taken)
        labels[character] = next(free)
    return labels


def _text(sentences: Sequence[Tagged], span: Span) -> str:
    s = sentences[span.sentence]
    return s.text[s.starts[span.first] : s.end(span.stop - 1)]


def _name_mentions(
    sentences: Sequence[Tagged],
    spans: dict[Span, Character | None],
    labels: dict[Character, str],
    with_article: set[Name],
) -> list[list[Mention]]:
    mentions: list[list[Mention]] = [[] for _ in sentences]
    for span in sorted(spans):
        s, character = sentences[span.sentence], spans[span]
        first, earlier = span.first, mentions[span.sentence]
        is_free = first > 0 and (not earlier or earlier[-1].end <= s.starts[first - 1])
        if is_free and _has_article(s, span, with_article):
            first -= 1
        label = labels.get(character, "") if character else ""
        earlier.append(
            Mention(s.starts[first], s.end(span.stop - 1), "proper" if label else "person", label)
        )
    return mentions


def _has_article(s: Tagged, span: Span, with_article: set[Name]) -> bool:
    """Whether the word before a name is an article that belongs to it."""
    if not s.is_definite_article(span.first - 1):
        return False
    titles, grammar, article = s.language.titles, s.language.grammar, s.word(span.first - 1)
    if article in grammar.tagging.prepositions and titles.gender(span.name.title) != "f":
        return False  # Portuguese "a" is also "to"
    return span.name in with_article or (titles.take_articles and bool(span.name.title))


def _with_the_rest(
    sentences: Sequence[Tagged], names: list[list[Mention]], hidden: Telltales, recasting: Recasting
) -> Iterator[list[Mention]]:
    """Add stray pieces of the cast's names, then nouns, wherever nothing is marked yet."""
    lemmas = book_lemmas(sentences, hidden.known)
    for s, mentions in zip(sentences, names, strict=True):
        strays = [Mention(s.starts[at], s.end(at), "person") for at in hidden.find(s)]
        strays = [m for m in strays if not recasting.is_no_person(s.text[m.start : m.end])]
        taken = {at for mention in mentions for at in range(mention.start, mention.end)}
        found = (*find_nouns(s, hidden.known, lemmas), *strays)
        rest = {m.start: m for m in found if m.start not in taken}
        yield sorted([*mentions, *rest.values()])


def _wordings(
    sentences: Sequence[Tagged], mentions: Iterable[list[Mention]], category: Category
) -> dict[str, Counter[str]]:
    wordings: dict[str, Counter[str]] = defaultdict(Counter)
    for s, found in zip(sentences, mentions, strict=True):
        for mention in found:
            if mention.category == category:
                wordings[mention.label][s.text[mention.start : mention.end]] += 1
    return dict(wordings)


def _entity(
    label: str, category: Category, wordings: Counter[str], matched: bool = False
) -> Entity:
    return Entity(label, category, dict(wordings.most_common()), wordings.total(), matched)

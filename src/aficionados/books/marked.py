"""Annotating a book, in any language, whose characters the user has marked as `$name$`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from aficionados.annotate import Book
from aficionados.annotate.marking import LISTED_ABOVE
from aficionados.annotate.nouns import choose_nouns
from aficionados.annotate.recasting import MINOR, NOT_A_PERSON, Recasting, as_label
from aficionados.core.records import Category, Entity, Mention, Sentence, Work
from aficionados.text import split_page, split_paragraphs
from aficionados.text.natural import sentence_text

# A name of up to five words, or a noun. "$5 and $6" and "#9" are neither.
MARKER = re.compile(
    r"\$(?P<proper>(?=[^\W\d_])[^\s$]{1,60}+(?:\s[^\s$]{1,60}+){0,4}+)\$"
    r"|#(?P<common>[^\W\d_][\w-]{0,60}+)#"
)
_LINE = re.compile(r"\S.*")
_STOP = re.compile(r"[.?!。？！]")


def annotate_marked(book: Book) -> Work:
    """Make a work of a marked book, with no tagger and no rules for names.

    Each `$name$` is a mention of the character with that label, and each `#noun#` of that noun.
    In the work's sentences, `$mr_darcy$` reads "Mr Darcy".
    """
    language = book.info.language
    story = _sentences(book.novel, lambda text: split_paragraphs(text, language))
    page = _sentences(book.page, lambda text: split_page(text, language))
    recasting = Recasting(book.edits)
    story_names = recasting.story([s.text for s in story], _names(story), LISTED_ABOVE)
    page_names = recasting.page([s.text for s in page], _names(page))
    story, page = _with_names(story, story_names), _with_names(page, page_names)

    characters, nouns = _wordings(story, "proper"), _wordings(story, "common")
    entities = [_entity(label, "proper", wordings) for label, wordings in characters.items()]
    entities.sort(key=lambda entity: -entity.mentions)
    counts = Counter({noun: each.total() for noun, each in nouns.items() if noun not in characters})
    chosen = choose_nouns(counts, [entity.mentions for entity in entities])
    entities += [_entity(noun, "common", nouns[noun], matched) for noun, matched in chosen.items()]

    def listed(sentence: Sentence) -> Sentence:
        kept = (m for m in sentence.mentions if m.category != "common" or m.label in chosen)
        return sentence._replace(mentions=tuple(kept))

    return Work(book.info, entities, list(map(listed, story)), list(map(listed, page)))


def _sentences(text: str, split: Callable[[str], list[Sentence]]) -> list[Sentence]:
    """Split a marked text, and turn its markers into mentions."""
    if 10 * len(_STOP.findall(text)) < len(_LINE.findall(text)):
        # The papers' own form, which `marked.txt` has too: a sentence a line, and no punctuation.
        spans = [line.span() for line in _LINE.finditer(text)]
    else:
        # The splitter sees each marker as one word of the same length.
        plain = MARKER.sub(lambda m: ("N" if m["proper"] else "n").ljust(len(m[0]), "n"), text)
        spans = [(sentence.start, sentence.end) for sentence in split(plain)]
    return [_unmarked(text, start, end) for start, end in spans]


def _unmarked(source: str, start: int, end: int) -> Sentence:
    marked = sentence_text(source, start, end)
    # Italics marks are taken out of a word with any underscores that are in its label.
    labels = [as_label(m[m.lastgroup or 0]) for m in MARKER.finditer(source, start, end)]
    markers = list(MARKER.finditer(marked))
    if len(labels) != len(markers):
        labels = [as_label(m[m.lastgroup or 0]) for m in markers]
    text, mentions, done = "", [], 0
    for marker, label in zip(markers, labels, strict=True):
        text += marked[done : marker.start()]
        wording = " ".join(marker[marker.lastgroup or 0].replace("_", " ").split())
        if marker["proper"]:
            wording = wording.title() if wording.islower() else wording
            label = f"{label}_2" if label in (MINOR, NOT_A_PERSON) else label
        category: Category = "proper" if marker["proper"] else "common"
        mentions.append(Mention(len(text), len(text) + len(wording), category, label))
        text, done = text + wording, marker.end()
    return Sentence(text + marked[done:], start, end, tuple(mentions))


def _names(sentences: list[Sentence]) -> list[list[Mention]]:
    return [[m for m in sentence.mentions if m.category == "proper"] for sentence in sentences]


def _with_names(sentences: list[Sentence], names: list[list[Mention]]) -> list[Sentence]:
    """Put corrected names in place of the marked ones, and keep the nouns that they leave free."""
    found = []
    for sentence, own in zip(sentences, names, strict=True):
        nouns = [
            noun
            for noun in sentence.mentions
            if noun.category == "common"
            and not any(name.start < noun.end and noun.start < name.end for name in own)
        ]
        found.append(sentence._replace(mentions=tuple(sorted([*own, *nouns]))))
    return found


def _wordings(sentences: list[Sentence], category: Category) -> dict[str, Counter[str]]:
    wordings: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for mention in sentence.mentions:
            if mention.category == category:
                wordings[mention.label][sentence.text[mention.start : mention.end]] += 1
    return wordings


def _entity(
    label: str, category: Category, wordings: Counter[str], matched: bool = False
) -> Entity:
    return Entity(label, category, dict(wordings.most_common()), wordings.total(), matched)

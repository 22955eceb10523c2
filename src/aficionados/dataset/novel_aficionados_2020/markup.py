"""The authors' own markup, imported unchanged."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from aficionados.core.records import Category, Entity, Mention, Sentence, Work
from aficionados.dataset.catalog import CatalogEntry
from aficionados.dataset.sources import fetch
from aficionados.plumbing.files import read_text
from aficionados.plumbing.progress import progress

_MARK = re.compile(r"([$#])([^\s$#]+)\1")
_CATEGORY: dict[str, Category] = {"$": "proper", "#": "common"}


def import_works(
    entries: Iterable[CatalogEntry], mirror: str | Path | None = None
) -> Iterator[Work]:
    """Fetch the authors' lists and marked texts, and read them as works."""
    for entry in progress(entries, "Importing the 2020 release", unit="work"):
        characters, nouns, novel, page = (
            read_text(fetch(entry.files[role], mirror))
            for role in ("characters", "nouns", "marked_novel", "marked_page")
        )
        entities = parse_list(characters, "proper") + parse_list(nouns, "common")
        yield Work(entry.info, entities, parse_marked(novel), parse_marked(page))


def parse_list(text: str, category: Category) -> list[Entity]:
    """Read a list of characters or nouns.

    Each line is a count, a tab, and aliases joined by `_`. The first alias gives the label.
    """
    entities: dict[str, Entity] = {}
    for line in filter(None, text.split("\n")):
        count, names = line.split("\t")[:2]
        aliases = names.split("_")
        label = re.sub(r"\W+", "_", aliases[0].lower())
        # A few nouns are listed again, far down, with a capital; the markup has one label for both.
        entities.setdefault(label, Entity(label, category, dict.fromkeys(aliases, 0), int(count)))
    return list(entities.values())


def parse_marked(source: str) -> list[Sentence]:
    """Read a marked text, in which each line is a sentence."""
    return [_sentence(line[0], *line.span()) for line in re.finditer(r".+", source)]


def _sentence(marked: str, start: int, end: int) -> Sentence:
    # Removing a mark's two markers moves all that follows two characters to the left.
    mentions = tuple(
        Mention(mark.start() - 2 * n, mark.end() - 2 * (n + 1), _CATEGORY[mark[1]], mark[2])
        for n, mark in enumerate(_MARK.finditer(marked))
    )
    return Sentence(_MARK.sub(r"\2", marked).replace("_", " "), start, end, mentions, marked)

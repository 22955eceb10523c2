"""Finding the single paragraphs that a user names, by their first words, in `sections.csv`."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile

from aficionados.books.editable import EditableRow, Table, loose_words, loosely
from aficionados.text.blocks import HEADINGS, Block, Section

LONGEST_TITLE = 100  # characters of a section's title, in its row


def find_paragraphs(
    blocks: Sequence[Block], sections: Sequence[Section], table: Table, rows: Sequence[EditableRow]
) -> dict[int, tuple[Section, str]]:
    """Find the paragraph that each row names.

    Args:
        blocks: The book's blocks.
        sections: The sections in which to look.
        table: The user's table.
        rows: Those of its rows that name a paragraph.

    Returns:
        Each paragraph as a section of its own, with its row's `begins`, by its first block's index.

    Raises:
        AficionadosError: A row names no paragraph, or several. The message names its line.
    """
    if not rows:
        return {}
    homes = {at: each for each in sections if each.reason not in HEADINGS for at in each.places}
    # Sorted, so that all the paragraphs with the same first words stand together.
    texts = sorted((_words(blocks[at].text), at) for at in homes)
    named, faults = dict[int, tuple[Section, str]](), []
    for row in rows:
        begins = row.cells["begins"]
        alike = [_paragraph(blocks, homes[at], at) for at in _beginning_with(_words(begins), texts)]
        found = [paragraph for paragraph in alike if _may_be_same(row, paragraph)]
        if alike and not found:
            fault = f"{begins!r} begins a paragraph under another title"
            faults.append((row.line, f"{fault}. If you mean that one, empty the cell `title`."))
            continue
        if len(found) != 1:
            how_many = "several paragraphs begin" if found else "no paragraph begins"
            mend = "Give more of its words." if found else "Copy its first words from read.html."
            faults.append((row.line, f"{how_many} with {begins!r}. {mend}"))
            continue
        _, earlier = named.setdefault(found[0].places[0], (found[0], begins))
        if loosely(earlier) != loosely(begins):
            faults.append((row.line, "an earlier row names this paragraph. Keep one of them."))
    table.refuse(faults)
    return named


def _words(text: str) -> str:
    """Give a text's words, each followed by a space, so that a prefix is made of whole words."""
    return "".join(f"{word} " for word in loose_words(text))


def _beginning_with(words: str, texts: Sequence[tuple[str, int]]) -> list[int]:
    """Find the blocks that are just these words or, if there are none, that begin with them."""
    later = (texts[at] for at in range(bisect_left(texts, (words, 0)), len(texts)))
    found = list(takewhile(lambda text: text[0].startswith(words), later)) if words else []
    return [at for text, at in found if text == words] or [at for _, at in found]


def _paragraph(blocks: Sequence[Block], home: Section, first: int) -> Section:
    """Take a block with those into which it runs on past a comma, as lines of verse do."""
    places = [first]
    for number in range(bisect_left(home.places, first) + 1, len(home.places)):
        if not blocks[places[-1]].text.endswith((",", ";")):
            break
        places.append(home.places[number])
    return home._replace(places=places, text="\n\n".join(blocks[at].text for at in places))


def _may_be_same(row: EditableRow, paragraph: Section) -> bool:
    """Tell whether a paragraph has the title or the length that an earlier run wrote in a row."""
    title = loosely(row.cells["title"])
    is_under_title = title in ("", loosely(paragraph.title[:LONGEST_TITLE]))
    return is_under_title or row.cells["words"] == str(len(paragraph.text.split()))

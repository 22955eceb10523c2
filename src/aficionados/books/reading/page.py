"""One work as a page of HTML that needs no other file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from aficionados.books.editable import loosely
from aficionados.books.reading.outline import PageParagraph, Part, SectionStart
from aficionados.books.section_table import SectionRow
from aficionados.core.records import Entity, Sentence, Work
from aficionados.plumbing.files import read_text
from aficionados.text.blocks import HEADINGS, Reason
from aficionados.text.formats.edition import Chapter, Omission

FILE = "read.html"
_TEMPLATES = Path(__file__).with_name("templates")
_GOLDEN_ANGLE = 137.5  # keeps the hues of the most mentioned characters far apart
# There are too many of these to mark each in the story.
_UNMARKED = (*HEADINGS, Reason.PAGE, Reason.MARK, Reason.EDITORIAL, Reason.SPEAKER)
_SIGNATURE = '<section id="left-out">'


def render(
    work: Work, parts: Sequence[Part], sections: Sequence[SectionRow] = (), remark: str = ""
) -> str:
    """Make a work's page.

    Args:
        work: The annotated work.
        parts: Its outline.
        sections: For a user's own book, the rows of its table of sections.
        remark: Why the page cannot show what was left out, if it cannot.
    """
    cast = [entity for entity in work.entities if entity.category == "proper"]
    numbers = {entity.label: number for number, entity in enumerate(cast)}
    minor = Counter(
        s.text[m.start : m.end] for s in work.novel for m in s.mentions if m.category == "person"
    )
    omissions: dict[Reason, list[tuple[int, str]]] = {reason: [] for reason in Reason}
    marked_gaps = set()  # the first of each run of omissions that have one reason
    last_reason = None
    for place, part in enumerate(parts):
        if isinstance(part, PageParagraph):
            last_reason = None
        elif isinstance(part, Omission):
            omissions[part.reason].append((place, part.text))
            if part.reason not in (last_reason, *_UNMARKED):
                marked_gaps.add(place)
                last_reason = part.reason

    def pieces(sentence: Sentence) -> Iterator[tuple[str, int | str | None]]:
        """Yield stretches of text, each with its character's number, "minor" or nothing."""
        done = 0
        for start, end, category, label in sentence.mentions:
            if category != "common":
                yield sentence.text[done:start], None
                yield sentence.text[start:end], numbers.get(label, "minor")
                done = end
        yield sentence.text[done:], None

    script = read_text(_TEMPLATES / "read.js")
    return _template().render(
        work=work,
        cast=[(_display_name(entity), entity) for entity in cast],
        hues=[round(number * _GOLDEN_ANGLE + 45) % 360 for number in range(len(cast))],
        minor=minor.most_common(),
        parts=list(enumerate(parts)),
        chapters=[(at, part.title) for at, part in enumerate(parts) if isinstance(part, Chapter)],
        sections=sections,
        omissions={reason: found for reason, found in omissions.items() if found},
        marked_gaps=marked_gaps,
        share_left_out=share_left_out(work, parts),
        # A page that was fetched anew has its revision, and a user's own book has sections.
        is_release_page=not sections and work.info.wikipedia_revision is None,
        remark=remark,
        pieces=pieces,
        style=Markup(read_text(_TEMPLATES / "read.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def is_page(path: Path) -> bool:
    """Tell whether a file is a page that `render` made, and so may be replaced."""
    return _SIGNATURE in read_text(path)


def _display_name(character: Entity) -> str:
    """Give the wording that a label was made from, or else the label as words."""
    wordings = (each for each in character.aliases if loosely(each) == loosely(character.label))
    return next(wordings, character.label.replace("_", " ").title())


def share_left_out(work: Work, parts: Sequence[Part]) -> str:
    """Say how many of a book's words were left out, and what share of them that is."""
    left_out = sum(len(part.text.split()) for part in parts if isinstance(part, Omission))
    total = left_out + sum(len(sentence.text.split()) for sentence in work.novel)
    return f"{left_out:,} of {total:,} words ({left_out / max(total, 1):.1%})"


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    environment.tests["paragraph"] = lambda part: isinstance(part, PageParagraph)
    environment.tests["chapter"] = lambda part: isinstance(part, Chapter)
    environment.tests["section"] = lambda part: isinstance(part, SectionStart)
    return environment.get_template("read.html")

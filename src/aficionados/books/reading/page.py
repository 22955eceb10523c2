"""One work as a page of HTML that needs no other file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from aficionados.books.reading.outline import PageParagraph, Part
from aficionados.core.records import Sentence, Work
from aficionados.plumbing.files import read_text
from aficionados.text.formats.edition import Chapter, Omission, Reason

FILE = "read.html"
_TEMPLATES = Path(__file__).with_name("templates")
_GOLDEN_ANGLE = 137.5  # keeps the hues of the most mentioned characters far apart
_SHOWN_ELSEWHERE = (Reason.HEADING, Reason.PAGE)  # too many to mark each in the story


def render(work: Work, parts: Sequence[Part], correctable: bool = False, remark: str = "") -> str:
    """`remark` says why the page cannot show what was left out."""
    cast = [entity for entity in work.entities if entity.category == "proper"]
    numbers = {entity.label: number for number, entity in enumerate(cast)}
    minor = Counter(
        s.text[m.start : m.end] for s in work.novel for m in s.mentions if m.category == "person"
    )
    omissions: dict[Reason, list[tuple[int, str]]] = {reason: [] for reason in Reason}
    for place, part in enumerate(parts):
        if isinstance(part, Omission):
            omissions[part.reason].append((place, part.text))

    def pieces(sentence: Sentence) -> Iterator[tuple[str, int | str | None]]:
        """Stretches of text, each with its character's number, "minor" or nothing."""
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
        cast=cast,
        hues=[round(number * _GOLDEN_ANGLE + 45) % 360 for number in range(len(cast))],
        minor=minor.most_common(),
        parts=list(enumerate(parts)),
        chapters=[(at, part.title) for at, part in enumerate(parts) if isinstance(part, Chapter)],
        omissions={reason: found for reason, found in omissions.items() if found},
        share_left_out=share_left_out(work, parts),
        correctable=correctable,
        remark=remark,
        pieces=pieces,
        unmarked=_SHOWN_ELSEWHERE,
        style=Markup(read_text(_TEMPLATES / "read.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def share_left_out(work: Work, parts: Sequence[Part]) -> str:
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
    return environment.get_template("read.html")

"""What the names on HTML elements stand for: their EPUB types, ARIA roles, classes and ids."""

import re

from aficionados.text.blocks import SUBTITLE_LEVEL, UNMARKED_LEVEL, Reason
from aficionados.text.formats.markup import Element, Heading, Role, each

HEADING_TAGS = {f"h{level}": Heading(level) for level in range(1, 7)}
SUBTITLE = Heading(SUBTITLE_LEVEL)
# The names below have no hyphens or prefixes. These count wherever they stand: EPUB's own words,
# and those of Project Gutenberg, Wikisource, Pandoc and word processors.
KINDS: dict[str, Role] = {
    **each(Reason.FRONT, "pgheader titleblockheader"),
    **each(Reason.BACK, "pgfooter"),
    **each(Reason.APPARATUS, "toc loi landmarks pagelist pgboilerplate navigation"),
    **each(Reason.NOTE, "footnote footnotes endnote endnotes rearnote rearnotes sidenote"),
    **each(Reason.NOTE, "marginnote transnote tnote msofootnotetext msoendnotetext"),
    **each(Reason.NOTE, "reflist mwreferences msocomtxt msocommenttext"),
    **each(Reason.HIDDEN, "mweditsection wsnoexport licensecontainer"),
    **each(Reason.PAGE, "pagenum pageno pagenumber runninghead runningheader linenum"),
    **each(Reason.CAPTION, "caption msocaption figcenter figleft figright"),
    **each(Reason.EPIGRAPH, "epigraph chapsum"),
    **each(Reason.HEADING, "bridgehead"),
    **each(Reason.MARK, "noteref fnanchor footnoteref backlink msocomanchor"),
    **each(Heading(UNMARKED_LEVEL), "chaptertitle chapterheading chapterhead chapternumber"),
    **each(SUBTITLE, "subtitle"),
}
# These count only where they are declared. A tool may make an id of any chapter's title.
MATTER: dict[str, Role] = {
    **each(Reason.FRONT, "titlepage halftitlepage cover coverpage copyrightpage imprint"),
    **each(Reason.FRONT, "dedication seriespage"),
    **each(Reason.BACK, "colophon"),
    **each(Reason.APPARATUS, "preface foreword afterword appendix acknowledgments glossary"),
    **each(Reason.APPARATUS, "bibliography introduction index errata credits othercredits"),
    **each(Reason.APPARATUS, "contributors revisionhistory"),
}
SIDES: dict[str, Role] = {"frontmatter": Reason.FRONT, "backmatter": Reason.BACK}
TITLES: dict[str, Role] = each(SUBTITLE, "title fulltitle covertitle ordinal label")
STORY_TYPES = frozenset(("chapter", "prologue", "epilogue", "conclusion"))
NOTE_CLASS = re.compile(
    r"(?:fff)?(?:author|chapter|head|foot|end|translator|editor|transcriber)s?notes?(?!ref|link)\w*"
)
NOTE_ID = re.compile(r"_?(?:fn|ftn|edn|(?:sd)?(?:foot|end)?note)[-_:.]?\d+", re.IGNORECASE)
# A paragraph of such a class is a title only where a section opens.
TITLE_CLASS = re.compile(r"c[nt]|cst|(?:mso|chap|chapter)?(?:sub)?title|chaptername|heading\d")
# An <aside> of such a class is a text that the story quotes.
QUOTED_CLASS = re.compile(r"message|(?<!news)letter|sms|email|chat|telegram|diary|newspaper")


def names_of(element: Element, *attributes: str) -> list[str]:
    """List the names in some of an element's attributes, spelt as this module's tables are."""
    words = " ".join(element.get(attribute, "") for attribute in attributes).lower().split()
    return [re.sub(r"^doc-|^.*:|-rw$|[-_]", "", word) for word in words]

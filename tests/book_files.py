"""Helpers that write a book's file in each format, and read its sentences back."""

import zipfile

from aficionados.text import split_paragraphs
from aficionados.text.formats.edition import assemble
from aficionados.text.formats.readers import read_document

TITLE, AUTHOR = "Harbour Tales", "Ann Other"


def sentences(path, language=None):
    document = read_document([path], language)
    return [s.text for s in split_paragraphs(assemble(document).text, document.language)]


def page(body, head=""):
    return (
        f"<!DOCTYPE html><html><head>{head}<style>p {{}}</style></head><body>{body}</body></html>"
    )


def tei(body, front="", back=""):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        f"<title>{TITLE}</title><author>{AUTHOR} (1801-1870)</author></titleStmt></fileDesc>"
        f"</teiHeader><text><front>{front}</front><body>{body}</body><back>{back}</back></text></TEI>"
    )


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_epub(path, files, extra=(), metadata=None, guide="", stem="part"):
    """The files are stored in the reverse of their reading order."""
    metadata = metadata or f"<dc:title>{TITLE}</dc:title><dc:creator>{AUTHOR}</dc:creator>"
    names = [f"text/{stem} {len(files) - at}.xhtml" for at in range(len(files))]
    items = "".join(
        f'<item id="i{at}" href="{n.replace(" ", "%20")}"/>' for at, n in enumerate(names)
    )
    spine = "".join(f'<itemref idref="i{at}"/>' for at in range(len(files)))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "META-INF/container.xml", '<container><rootfile full-path="OPS/b.opf"/></container>'
        )
        archive.writestr(
            "OPS/b.opf",
            f'<package xmlns:dc="dc"><metadata>{metadata}</metadata><manifest>{items}</manifest>'
            f"<spine>{spine}</spine><guide>{guide}</guide></package>",
        )
        for name, body in sorted(zip(names, files, strict=True)):
            archive.writestr(f"OPS/{name}", page(body, "<title/>"))
        for name, content in extra:
            archive.writestr(name, content)
    return path

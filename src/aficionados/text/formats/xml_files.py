"""Parsing a user's XML without expanding entities or reading outside the book's folder."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from lxml import etree

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.text.formats.limits import check_size, read_bytes
from aficionados.text.formats.markup import Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_INCLUDE = "{http://www.w3.org/2001/XInclude}include"


def refuse_entities(declares_entities: bool, name: object) -> None:
    """Raise an error that names a file, if that file declares XML entities."""
    if declares_entities:
        raise AficionadosError(
            f"{name} declares XML entities, and entity expansion is refused: it can fill the "
            "memory or read other files. Write the characters out, and delete each <!ENTITY>."
        )


def parse_xml(data: bytes, name: object, recover: bool = False) -> Element:
    """Parse XML, and return its root.

    Args:
        data: The file's bytes.
        name: What to call the file in an error.
        recover: Pass over slips in the markup. That can lose text, so it is only for files that
            hold none of the story.
    """
    # Zero bytes go, so that a declaration in UTF-16 is seen too.
    refuse_entities(b"<!ENTITY" in data.replace(b"\0", b""), name)
    parser = etree.XMLParser(
        resolve_entities=False,
        recover=recover,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,  # an id that is used twice is no reason to refuse a book
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise AficionadosError(f"{name} is not well-formed XML: {error.msg}.") from error
    if root is None:
        raise AficionadosError(f"{name} is not XML.")
    return root


def read_xml(path: Path) -> Element:
    """Parse an XML file, with each `<xi:include>` replaced by the file that it names.

    Raises:
        AficionadosError: An include leads out of the book's folder, names a file twice or a part
            of a file, or takes the book past the size limit.
    """
    root = parse_xml(read_bytes(path), path)
    folder, size = path.parent.resolve(), path.stat().st_size
    seen = {path.resolve()}
    waiting = [(include, folder / path.name) for include in root.iterdescendants(_INCLUDE)]
    while waiting:
        include, source = waiting.pop()
        target = _included_file(include, source, folder)
        if target in seen:
            raise AficionadosError(
                f"{source} includes {target.name}, which is in the book already."
            )
        seen.add(target)
        size += target.stat().st_size
        check_size(size, f"{path}, with the files that it includes,")
        if include.get("parse") == "text":
            content = etree.Element("seg")
            content.text = "".join(c if c.isprintable() else " " for c in read_text(target))
        else:
            content = parse_xml(read_bytes(target), target)
            waiting += [(inner, target) for inner in content.iter(_INCLUDE)]
        content.tail = include.tail
        include.getparent().replace(include, content)
    return root


def _included_file(include: Element, source: Path, folder: Path) -> Path:
    link = include.get("href", "")
    refusal = f"{source} includes {link!r}"
    if include.get("xpointer"):
        raise AficionadosError(f"{refusal} by an xpointer, which is not read. Paste that part in.")
    is_relative = "\0" not in unquote(link) and not urlsplit(link.replace("[", "")).scheme
    target = (source.parent / unquote(link)).resolve() if is_relative else None
    if target is None or not target.is_relative_to(folder):
        raise AficionadosError(f"{refusal}, which is outside the book's folder. Move it there.")
    if not target.is_file():
        raise AficionadosError(f"{refusal}, which is not there.")
    return target

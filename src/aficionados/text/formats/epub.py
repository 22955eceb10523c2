"""Reading an EPUB: its HTML files, in the order of its spine."""

import io
import posixpath
import re
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.blocks import UNMARKED_LEVEL, Block, Reason
from aficionados.text.formats.edition import Document
from aficionados.text.formats.limits import check_size, read_bytes
from aficionados.text.formats.markup import Element, words_of
from aficionados.text.formats.order import natural_order
from aficionados.text.formats.web import html_document
from aficionados.text.formats.xml_files import parse_xml
from aficionados.text.matter.parts import is_speech
from aficionados.text.vocabulary import language_code

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_HTML = (".xhtml", ".html", ".htm")
# Other methods unpack without bound, whatever size the archive declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_GUIDE_APPARATUS = frozenset(
    "cover title-page toc copyright-page dedication preface foreword acknowledgements colophon "
    "notes index glossary bibliography loi".split()
)
_ROLE = "{http://www.idpf.org/2007/opf}role"
_MOST_NAMES = 50  # titles or creators
_IS_UTF8 = 0x800  # among a member's flags
_LONGEST_REPEATED_TITLE = 3  # blocks


def epub_document(path: Path, language: str = "") -> Document:
    """Read an EPUB's blocks and metadata. `language` overrides the one that it states."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            check_size(unpacked, f"The archive {path}, once unpacked,")
            return _Epub(archive, path, language).document()
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise AficionadosError(f"{path} is not an EPUB, or is damaged: {error}.") from error


class _Epub:
    """An open EPUB archive."""

    def __init__(self, archive: zipfile.ZipFile, path: Path, language: str) -> None:
        self.archive, self.path, self.language = archive, path, language
        self.members = {_name(member): member for member in archive.infolist()}

    def document(self) -> Document:
        """Read the whole book."""
        container = next((name for name in self.members if name.endswith(_CONTAINER)), None)
        if container is None:
            names = sorted((n for n in self.members if n.endswith(_HTML)), key=natural_order)
            if not names:
                raise AficionadosError(f"{self.path} is not an EPUB: it holds no HTML.")
            parts = [self._html(name) for name in names]
            return replace(parts[0], blocks=[block for part in parts for block in part.blocks])
        # People zip the book's folder, and not its contents.
        folder = container.removesuffix(_CONTAINER)
        self.members = {name.removeprefix(folder): member for name, member in self.members.items()}
        root_file = self._xml(_CONTAINER).find(".//{*}rootfile")
        name = "" if root_file is None else _resolve("", root_file.get("full-path", ""))
        package = self._xml(name)
        stated = language_code(words_of(package.find(".//{*}language")))
        self.language = self.language or stated
        return Document(self._spine(package, name), _title(package), _authors(package), stated)

    def _spine(self, package: Element, base: str) -> list[Block]:
        """Read the files in their reading order, then any that the order leaves out."""
        items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
        labels = self._contents(list(items.values()), base)
        locked = self._locked()
        # The guide names only the file in which a title page is, and that may hold the story too.
        suspects = {
            _resolve(base, reference.get("href", ""))
            for reference in package.iterfind("{*}guide/{*}reference")
            if reference.get("type") in _GUIDE_APPARATUS and "#" not in reference.get("href", "")
        }
        blocks: list[Block] = []
        seen = set()
        for entry in package.iterfind("{*}spine/{*}itemref"):
            item = items.get(entry.get("idref"))
            if item is None:
                raise AficionadosError(f"{self.path} is damaged: its spine names a missing file.")
            name = _resolve(base, item.get("href", ""))
            if name in seen or item.get("media-type", "").startswith("image/"):
                continue
            if name in locked:
                raise AficionadosError(f"{self.path} is locked by DRM, so its text cannot be read.")
            seen.add(name)
            part = self._html(name).blocks
            if entry.get("linear") == "no":
                part = _outside_the_story(part)
            elif name in labels and not any(block.level for block in part):
                part = _with_title(part, labels[name])
            is_suspect = name in suspects or _is_navigation(item)
            blocks += [block._replace(is_suspect=True) for block in part] if is_suspect else part
        for item in items.values():
            name = _resolve(base, item.get("href", ""))
            if (
                name.endswith(_HTML)
                and name in self.members
                and name not in seen
                and name not in locked
            ):
                seen.add(name)
                with suppress(AficionadosError):  # no fault of such a file can harm the story
                    blocks += _outside_the_story(self._html(name).blocks)
        return blocks

    def _contents(self, items: list[Element], base: str) -> dict[str, str]:
        """Find each file's title in the table of contents."""
        labels: dict[str, str] = {}
        for item in items:
            name = _resolve(base, item.get("href", ""))
            if name in self.members and (name.endswith(".ncx") or _is_navigation(item)):
                root = self._xml(name)
                contents = root.find(".//{*}nav")  # any later ones list pages and landmarks
                for link in () if contents is None else contents.iter("{*}a"):
                    labels.setdefault(_resolve(name, link.get("href", "")), words_of(link))
                for link in root.iterfind(".//{*}navPoint/{*}content"):
                    label = words_of(link.getparent().find("{*}navLabel"))
                    labels.setdefault(_resolve(name, link.get("src", "")), label)
                break
        return labels

    def _locked(self) -> set[str]:
        if _ENCRYPTION not in self.members:
            return set()
        references = self._xml(_ENCRYPTION).iter("{*}CipherReference")
        return {_resolve("", reference.get("URI", "")) for reference in references}

    def _bytes(self, name: str) -> bytes:
        if name not in self.members:
            raise AficionadosError(f"{self.path} is damaged: it lacks {name or 'its package'}.")
        member = self.members[name]
        has_password = member.flag_bits & 1
        if has_password or member.compress_type not in _METHODS:
            raise AficionadosError(f"{self.path} has a password, or is not packed as EPUBs are.")
        with self.archive.open(member) as file:
            return file.read(member.file_size)

    def _xml(self, name: str) -> Element:
        return parse_xml(self._bytes(name), f"{name} in {self.path}", recover=True)

    def _html(self, name: str) -> Document:
        place = f"{name} in {self.path}"
        try:
            return html_document(self._bytes(name).decode("utf-8-sig"), place, self.language)
        except UnicodeDecodeError as error:
            raise AficionadosError(f"{place} is not UTF-8 text. Convert the EPUB anew.") from error


def _name(member: zipfile.ZipInfo) -> str:
    """Give a member's name. EPUB requires UTF-8, whether or not the archive sets ZIP's flag."""
    name = member.filename
    if not member.flag_bits & _IS_UTF8:
        name = name.encode("cp437").decode("utf-8", "replace")
    return normalize("NFC", name)


def _refinements(package: Element, element: Element, name: str) -> set[str]:
    """Give the values of one property that EPUB 3 attaches to a piece of metadata."""
    return {
        words_of(meta)
        for meta in package.iterfind(f".//{{*}}meta[@property='{name}']")
        if meta.get("refines") == f"#{element.get('id')}"
    }


def _title(package: Element) -> str:
    titles = package.findall(".//{*}title")[:_MOST_NAMES]
    main = [title for title in titles if "main" in _refinements(package, title, "title-type")]
    return words_of(next(iter(main or titles), None))


def _authors(package: Element) -> str:
    """List the creators whose role is the author's, or is not given."""
    names = []
    for creator in package.findall(".//{*}creator")[:_MOST_NAMES]:
        roles = _refinements(package, creator, "role") | {creator.get(_ROLE), creator.get("role")}
        if "aut" in roles or roles == {None}:
            names.append(words_of(creator))
    return "; ".join(names)


def _outside_the_story(blocks: list[Block]) -> list[Block]:
    return [
        block._replace(reason=Reason.APPARATUS) if block.reason in (None, Reason.HEADING) else block
        for block in blocks
    ]


def _with_title(blocks: list[Block], label: str) -> list[Block]:
    """Head a file with its title in the contents, which its first paragraphs may repeat."""
    wanted, repeated = re.findall(r"\w+", label.lower()), 0
    for block in blocks[:_LONGEST_REPEATED_TITLE]:
        words = re.findall(r"\w+", block.text.lower())
        if not set(words) <= set(wanted) or is_speech(block.text.strip()):
            break
        repeated += 1
    titles = blocks[:repeated] or [Block(label)]
    return [Block(each.text, Reason.HEADING, UNMARKED_LEVEL) for each in titles] + blocks[repeated:]


def _is_navigation(item: Element) -> bool:
    return "nav" in item.get("properties", "").split()


def _resolve(base: str, link: str) -> str:
    """Give the name of the member to which a link in the member `base` leads."""
    target = normalize("NFC", unquote(link.partition("#")[0]))
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), target))

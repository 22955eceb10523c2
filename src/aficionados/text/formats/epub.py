"""Reading an EPUB: its HTML files, in the order of its spine."""

import io
import posixpath
import zipfile
import zlib
from pathlib import Path
from urllib.parse import unquote

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.formats.blocks import UNMARKED_LEVEL, Block, Document
from aficionados.text.formats.edition import Reason
from aficionados.text.formats.limits import check_size, read_bytes
from aficionados.text.formats.markup import Element, words_of
from aficionados.text.formats.order import natural_order
from aficionados.text.formats.web import html_document
from aficionados.text.formats.xml_files import parse_xml

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_HTML = (".xhtml", ".html", ".htm")
# Other methods unpack without bound, whatever size the archive declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_GUIDE_APPARATUS = frozenset(
    "cover title-page toc copyright-page dedication preface foreword acknowledgements colophon "
    "notes index glossary bibliography loi".split()
)


def epub_document(path: Path) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            check_size(unpacked, f"The archive {path}, once unpacked,")
            return _Epub(archive, path).document()
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise AficionadosError(f"{path} is not an EPUB, or is damaged: {error}.") from error


class _Epub:
    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self.archive, self.path = archive, path
        self.members = set(archive.namelist())

    def document(self) -> Document:
        if _CONTAINER not in self.members:
            names = sorted((n for n in self.members if n.endswith(_HTML)), key=natural_order)
            if not names:
                raise AficionadosError(f"{self.path} is not an EPUB: it holds no HTML.")
            parts = [self._html(name) for name in names]
            return parts[0]._replace(blocks=[block for part in parts for block in part.blocks])
        root_file = self._xml(_CONTAINER).find(".//{*}rootfile")
        name = "" if root_file is None else root_file.get("full-path", "")
        package = self._xml(name)
        authors = [
            words_of(creator)
            for creator in package.iterfind(".//{*}creator")
            if creator.get("{http://www.idpf.org/2007/opf}role", "aut") == "aut"
        ]
        title = words_of(package.find(".//{*}title"))
        return Document(self._spine(package, name), title, "; ".join(authors))

    def _spine(self, package: Element, base: str) -> list[Block]:
        items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
        labels = self._contents(list(items.values()), base)
        locked = self._locked()
        apparatus = {
            _resolve(base, reference.get("href", ""))
            for reference in package.iterfind("{*}guide/{*}reference")
            # With a fragment it is only a part of the file, which may hold the story too.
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
            if entry.get("linear") == "no" or name in apparatus or _is_navigation(item):
                part = [Block(block.text, Reason.APPARATUS) for block in part]
            elif name in labels and not any(block.level for block in part):
                part.insert(0, Block(labels[name], Reason.HEADING, UNMARKED_LEVEL))
            blocks += part
        return blocks

    def _contents(self, items: list[Element], base: str) -> dict[str, str]:
        """Each file's title in the table of contents, for a file that has no heading."""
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
        member = self.archive.getinfo(name)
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
            return html_document(self._bytes(name).decode("utf-8-sig"), place)
        except UnicodeDecodeError as error:
            raise AficionadosError(f"{place} is not UTF-8 text. Convert the EPUB anew.") from error


def _is_navigation(item: Element) -> bool:
    return "nav" in item.get("properties", "").split()


def _resolve(base: str, link: str) -> str:
    target = unquote(link.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), target))

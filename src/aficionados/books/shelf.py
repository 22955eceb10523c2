"""Which books a path holds, and which page goes with each."""

import re
from pathlib import Path
from typing import NamedTuple

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice
from aficionados.text.formats.order import chapter_order, natural_order
from aficionados.text.formats.readers import SUFFIXES

PAGE_SUFFIX = ".page.txt"
_CHAPTER_NAME = re.compile(r"(?:\b|_|\d)(?:chapter|chap|ch|part)[\W_]*(?:\d|[ivxl]+\b)|\A0\d", re.I)
_ABOUT_THE_FOLDER = ("readme.md", "license.md", "licence.md")
_BOOK_ROOT = re.compile(rb"<(?:\w+:)?(?:TEI|teiCorpus|html)\b")
_ROOT_WITHIN = 10_000  # bytes


class BookFiles(NamedTuple):
    """One book's files.

    Attributes:
        path: The book's file, or the folder of its chapters.
        files: That file, or the chapters in order.
        page: A text about the book, if the user gave one.
    """

    path: Path
    files: list[Path]
    page: Path | None

    @property
    def name(self) -> str:
        """The name of the book's file or folder."""
        return self.path.resolve().name if self.path.is_dir() else self.path.name


def find_books(path: Path, page: Path | None, one_book: bool) -> list[BookFiles]:
    """List the books in a file or folder. The arguments are those of `annotate_books`.

    In a folder of books, `NAME.page.txt` is the page of `NAME.txt` or `NAME.epub`.
    """
    if not path.is_dir():
        return [BookFiles(path, [path], page)]
    if page and not one_book:
        raise AficionadosError(
            f"--page goes with one book. In a folder, the page of NAME.txt is NAME{PAGE_SUFFIX}."
        )
    files, pages = _list(path)
    if one_book:
        if page is None and len(pages) == 1:
            (page,) = pages.values()
        chapters = [file for file in files if not (page and page.exists() and file.samefile(page))]
        chapters.sort(key=lambda file: chapter_order(file.stem))
        if not chapters:
            raise AficionadosError(f"{path} holds nothing but the page.")
        notice(f"Reading as one book, in this order: {', '.join(f.name for f in chapters)}.")
        return [BookFiles(path, chapters, page)]
    books = [BookFiles(file, [file], pages.get(file.stem.lower())) for file in files]
    if strays := sorted(set(pages.values()) - {book.page for book in books}):
        name = strays[0].name[: -len(PAGE_SUFFIX)]
        raise AficionadosError(f"{strays[0]} is the page of {name}.txt, which is not there.")
    if _look_like_chapters(files):
        notice(f"Each file in {path} is taken for a book. If they are chapters, add --one-book.")
    return books


def _list(folder: Path) -> tuple[list[Path], dict[str, Path]]:
    """List a folder's books in order, and its pages by the name of their book."""
    books, pages = [], {}
    for file in sorted(folder.iterdir(), key=lambda file: natural_order(file.name)):
        name = file.name.lower()
        if name.startswith((".", "~$")) or file.is_dir():
            continue
        if name.endswith(PAGE_SUFFIX):
            pages[name.removesuffix(PAGE_SUFFIX)] = file
        elif name.endswith(SUFFIXES) and name not in _ABOUT_THE_FOLDER and not _is_other_xml(file):
            books.append(file)
        else:
            notice(f"Skipping {file}, which is no book in a format that is read.")
    if not books:
        raise AficionadosError(
            f"{folder} holds no .txt book, and none in TEI, EPUB, HTML or Markdown. "
            "Its subfolders are not searched."
        )
    return books, pages


def _is_other_xml(file: Path) -> bool:
    if file.suffix.lower() != ".xml":
        return False
    with file.open("rb") as opened:
        return not _BOOK_ROOT.search(opened.read(_ROOT_WITHIN).replace(b"\0", b""))


def _look_like_chapters(files: list[Path]) -> bool:
    named = sum(_CHAPTER_NAME.search(file.stem) is not None for file in files)
    differ_only_in_numbers = len({re.sub(r"\d+", "", file.name) for file in files}) == 1
    return len(files) > 1 and (named > 1 or differ_only_in_numbers)

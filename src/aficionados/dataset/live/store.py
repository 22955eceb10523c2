"""A folder of fetched texts: filling it, and reading it back as books.

`novels/ID.txt` and `pages/ID.txt` each have a record, `ID.json`, beside them. `index.json` is
written last, and says which of them the latest complete run wanted.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from aficionados.annotate import Book
from aficionados.core.records import WorkInfo
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.live import gutenberg, wikipedia
from aficionados.dataset.live.added import read_added
from aficionados.dataset.live.client import Client, Services, open_session
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import read_text, sha256, write_text
from aficionados.plumbing.progress import notice, progress
from aficionados.text.boilerplate import body
from aficionados.text.header import LIMIT_MB, read_header

Stored = TypeVar("Stored", bound=BaseModel)


class Receipt(BaseModel):
    """Where a text came from. Both services change their texts, so a name alone pins nothing."""

    format: Literal[1] = 1
    requested: str
    url: str
    sha256: str
    date: date
    title: str = ""
    revision: int | None = None


class Fetched(BaseModel):
    """What `index.json` holds: the works and pages that the latest complete run wanted."""

    format: Literal[1] = 1
    forms: dict[int, str]  # of the added works, in the table's order
    pages: list[int]


def fetch_works(
    table: Path, folder: Path, refresh_pages: bool = False, services: Services | None = None
) -> None:
    """Download the works that a table lists, from Project Gutenberg and Wikipedia.

    A text that is already in the folder is kept, so a stopped run resumes.

    Args:
        table: A table with the columns `gutenberg_id`, `wikipedia_title` and, optionally, `form`.
        folder: Where to keep the texts.
        refresh_pages: Whether to fetch today's Wikipedia page of each of the 59 works too.
        services: The services' addresses, and your contact.

    Raises:
        AficionadosError: If a row is not valid, or a book or page cannot be fetched.
    """
    services = services or Services()
    catalog = {entry.info.work_id: entry.info.wikipedia_title for entry in read_catalog()}
    added = read_added(table, catalog)
    titles = dict(catalog) if refresh_pages else {}
    titles |= {work.work_id: work.wikipedia_title for work in added if work.wikipedia_title}

    def pause(usual: float) -> float:
        return usual if services.pause is None else services.pause

    with open_session(services) as session:
        client = Client(session, pause(gutenberg.PAUSE_SECONDS))
        for work in progress(added, "Fetching books", unit="work"):
            _fetch_novel(client, services.gutenberg_mirror, folder, work.work_id)
        if titles and not services.contact:
            notice("Wikipedia asks for a contact, and allows ten requests a minute without one.")
        usual = wikipedia.PAUSE_SECONDS if services.contact else wikipedia.ANONYMOUS_PAUSE_SECONDS
        client = Client(session, pause(usual))
        for work_id, title in progress(titles.items(), "Fetching pages", unit="page"):
            path = _path(folder, "pages", work_id)
            if not _is_kept(path, title):
                page = wikipedia.fetch_page(client, services.wikipedia_api, title)
                _keep(path, page.text, title, services.wikipedia_api, page.title, page.revision)
    index = Fetched(forms={work.work_id: work.form for work in added}, pages=list(titles))
    _save(folder / "index.json", index)


def fetched_books(folder: Path, books: Iterable[Book] = ()) -> list[Book]:
    """Read the texts that `fetch_works` stored, as books for the annotator.

    Args:
        folder: The folder that `fetch_works` wrote.
        books: Books to put first. Each gets its refreshed page, if one was fetched.

    Returns:
        Those books, and then the added works.

    Raises:
        AficionadosError: If a text has changed since it was fetched.
    """
    index = _load(folder / "index.json", Fetched)
    added = (_added_book(folder, work_id, form) for work_id, form in index.forms.items())
    return [
        _with_page(folder, book) if book.info.work_id in index.pages else book
        for book in (*books, *added)
    ]


def _fetch_novel(client: Client, mirror: str, folder: Path, work_id: int) -> None:
    path = _path(folder, "novels", work_id)
    if _is_kept(path, str(work_id)):
        return
    ebook = gutenberg.fetch_ebook(client, mirror, work_id)
    _keep(path, ebook.text, str(work_id), ebook.url)
    text = read_text(path)
    start, end = body(text)
    if start == 0 or end == len(text):
        notice(f"Ebook {work_id} lacks a start or end marker. Check it for licence text: {path}")
    if read_header(text).copyrighted:
        notice(f"Ebook {work_id} claims copyright, so the standard protocol will leave it out.")


def _added_book(folder: Path, work_id: int, form: str) -> Book:
    novel, record = _read(_path(folder, "novels", work_id))
    header = read_header(novel)
    info = WorkInfo(
        work_id,
        header.title or f"Ebook {work_id}",
        header.author,
        form,
        copyrighted=header.copyrighted,
        sha256=record.sha256,
        note=f"Book fetched on {record.date}.",
    )
    return Book(info, novel)


def _with_page(folder: Path, book: Book) -> Book:
    page, record = _read(_path(folder, "pages", book.info.work_id))
    earlier = book.info.note and f"{book.info.note.rstrip('.')}. "
    info = replace(
        book.info,
        wikipedia_title=record.title,
        wikipedia_language="en",
        wikipedia_revision=record.revision,
        wikipedia_sha256=record.sha256,
        note=f"{earlier}Page fetched anew on {record.date}.",
    )
    return replace(book, info=info, page=page)


def _path(folder: Path, kind: str, work_id: int) -> Path:
    return folder / kind / f"{work_id}.txt"


def _keep(
    path: Path, text: str, requested: str, url: str, title: str = "", revision: int | None = None
) -> None:
    write_text(path, text)
    today = datetime.now(UTC).date()
    record = Receipt(
        requested=requested,
        url=url,
        sha256=sha256(path),
        date=today,
        title=title,
        revision=revision,
    )
    _save(path.with_suffix(".json"), record)


def _is_kept(path: Path, requested: str) -> bool:
    try:
        return _read(path)[1].requested == requested
    except AficionadosError:
        return False


def _read(path: Path) -> tuple[str, Receipt]:
    text, record = read_text(path, LIMIT_MB), _load(path.with_suffix(".json"), Receipt)
    if sha256(path) != record.sha256:
        raise AficionadosError(f"{path} has changed since it was fetched. Fetch the works again.")
    return text, record


def _save(path: Path, stored: BaseModel) -> None:
    write_text(path, stored.model_dump_json(indent=2) + "\n")


def _load(path: Path, model: type[Stored]) -> Stored:
    try:
        return model.model_validate_json(read_text(path, limit_mb=1))
    except ValidationError as error:
        raise invalid(path, error) from error

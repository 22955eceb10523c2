"""A book from a Project Gutenberg mirror."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aficionados.dataset.live.client import Client
from aficionados.plumbing.errors import AficionadosError

PAUSE_SECONDS = 2.0  # as in Project Gutenberg's own example for robots

_WEB_PAGE = re.compile(rb"\s*<(?:!doctype|html)", re.IGNORECASE)


class Ebook(NamedTuple):
    """A book's text, and the address that it came from."""

    text: str
    url: str


def _files(work_id: int) -> Iterator[tuple[str, str]]:
    """Paths to try, each with the encoding its name implies: mirrors have sent wrong charsets."""
    folder = f"{'/'.join(str(work_id)[:-1] or '0')}/{work_id}"
    yield f"cache/epub/{work_id}/pg{work_id}.txt", "utf-8"
    yield f"{folder}/{work_id}-0.txt", "utf-8"
    yield f"{folder}/{work_id}-8.txt", "latin-1"
    yield f"{folder}/{work_id}.txt", "utf-8"  # nominally ASCII, with the odd stray byte


def fetch_ebook(client: Client, mirror: str, work_id: int) -> Ebook:
    """Fetch the first plain-text edition of a book that the mirror has."""
    for path, encoding in _files(work_id):
        url = f"{mirror}/{path}"
        found = client.get(url)
        # Some mirrors answer for a missing file with a page of their own.
        if found and found[0].strip() and not _WEB_PAGE.match(found[0]):
            return Ebook(found[0].decode(encoding, errors="replace"), url)
    raise AficionadosError(
        f"{mirror} has no plain text of ebook {work_id}. Check the id, or try another mirror."
    )

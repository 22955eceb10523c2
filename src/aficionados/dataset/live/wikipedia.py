"""The current text of a Wikipedia page, from the MediaWiki API."""

from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from aficionados.dataset.live.client import Client
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

# Wikimedia allows 200 requests a minute to a client that gives a contact, and 10 otherwise.
PAUSE_SECONDS = 0.5
ANONYMOUS_PAUSE_SECONDS = 6.5
LAG_SECONDS = 5  # the least wait after a refusal
TRIES = 5

_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "maxlag": "5",
    "prop": "extracts|revisions|pageprops",
    "explaintext": "1",
    "exsectionformat": "wiki",
    "rvprop": "ids|timestamp",
    "ppprop": "disambiguation",
    "redirects": "1",
}


class Page(NamedTuple):
    """A Wikipedia page's plain text, with its title and revision."""

    text: str
    title: str  # after any redirect
    revision: int


class _Revision(BaseModel):
    revid: int


class _Entry(BaseModel):
    """A missing or invalid page is an entry with no revisions."""

    title: str = ""
    extract: str = ""
    revisions: list[_Revision] = []
    pageprops: dict[str, str] = {}


class _Redirect(BaseModel):
    tofragment: str = ""


class _Query(BaseModel):
    pages: list[_Entry] = []
    redirects: list[_Redirect] = []


class _Refusal(BaseModel):
    code: str
    info: str = ""


class _Answer(BaseModel):
    query: _Query = _Query()
    error: _Refusal | None = None


def fetch_page(client: Client, api: str, title: str) -> Page:
    """Fetch a page's current text, and refuse a missing, empty or disambiguation page."""
    query = _ask(client, api, title)
    if not query.pages or not query.pages[0].revisions:
        raise AficionadosError(f"Wikipedia has no page called {title!r}. Capitals matter.")
    page = query.pages[0]
    if "disambiguation" in page.pageprops:
        raise AficionadosError(
            f"{title!r} is a disambiguation page. Give the work's own, such as '{title} (novel)'."
        )
    if not page.extract.strip():
        raise AficionadosError(f"The Wikipedia page {page.title!r} has no running text.")
    if any(redirect.tofragment for redirect in query.redirects):
        notice(f"{title!r} leads to a section of {page.title!r}. The whole page is taken.")
    return Page(page.extract, page.title, page.revisions[0].revid)


def _ask(client: Client, api: str, title: str) -> _Query:
    for _ in range(TRIES):
        body, headers = client.get(api, {**_QUERY, "titles": title}) or (b"", {})
        try:
            answer = _Answer.model_validate_json(body)
        except ValidationError as error:
            raise AficionadosError(f"{api} does not answer as the MediaWiki API does.") from error
        if answer.error is None:
            return answer.query
        # These two come with status 200, so the session's own retries do not see them.
        if answer.error.code not in ("maxlag", "ratelimited"):
            raise AficionadosError(
                f"Wikipedia refused the request for {title!r}: "
                f"{answer.error.info or answer.error.code}"
            )
        asked = headers.get("Retry-After", "")
        client.wait(max(LAG_SECONDS, int(asked) if asked.isdecimal() else 0))
    raise AficionadosError(
        f"Wikipedia was too busy for {title!r} {TRIES} times. Run this again later, to resume."
    )

"""Where the two services are, and asking them politely."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

import requests
from pydantic import Field, field_validator

from aficionados.corpora import download
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.record import Record
from aficionados.text.header import LIMIT_MB


class Services(Record):
    """Where Project Gutenberg and Wikipedia are, and how to ask them.

    Attributes:
        gutenberg_mirror: The address of a mirror. The main site blocks scripts.
        wikipedia_api: The address of the MediaWiki API.
        contact: A URL or an e-mail address. It goes in the User-Agent, as Wikimedia asks.
        pause: The least time between requests, in seconds. By default, each service's own.
    """

    gutenberg_mirror: str = Field(default="https://gutenberg.pglaf.org", pattern=r"^https?://\S+$")
    wikipedia_api: str = Field(
        default="https://en.wikipedia.org/w/api.php", pattern=r"^https?://\S+$"
    )
    contact: str = Field(default="", pattern=r"^[ -~]*$")
    pause: float | None = Field(default=None, ge=0)

    @field_validator("gutenberg_mirror")
    @classmethod
    def _is_a_mirror(cls, url: str) -> str:
        if urlsplit(url).hostname in ("www.gutenberg.org", "gutenberg.org"):
            raise ValueError("the main site blocks scripts, so name one of its mirrors")
        return url.rstrip("/")


@dataclass
class Client:
    """Sends one request at a time, and waits between them."""

    session: requests.Session
    pause: float
    _ready_at: float = 0.0

    def get(
        self, url: str, query: Mapping[str, str] | None = None
    ) -> tuple[bytes, Mapping[str, str]] | None:
        """Fetch a URL's body and headers, or return None if the server has no such file."""
        time.sleep(max(0.0, self._ready_at - time.monotonic()))
        try:
            with self.session.get(
                url, params=query, stream=True, timeout=download.TIMEOUT_SECONDS
            ) as response:
                if response.status_code in (404, 410):
                    return None
                response.raise_for_status()
                body = bytearray()
                for chunk in response.iter_content(1 << 16):
                    body += chunk
                    if len(body) > LIMIT_MB * 1_000_000:
                        raise AficionadosError(f"{url} is larger than the limit of {LIMIT_MB} MB.")
                return bytes(body), response.headers
        except OSError as error:
            raise AficionadosError(f"Cannot fetch {url}: {download.reason(error)}.") from error
        finally:
            self.wait(self.pause)

    def wait(self, seconds: float) -> None:
        """Hold back the next request for at least this long."""
        self._ready_at = max(self._ready_at, time.monotonic() + seconds)


def open_session(services: Services) -> requests.Session:
    """Open an HTTP session whose User-Agent holds the user's contact."""
    product, library = download.USER_AGENT.split()
    contact = f" ({services.contact})" if services.contact else ""
    return download.session(f"{product}{contact} {library}")

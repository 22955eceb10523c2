"""Requests to a server that speaks OpenAI's protocol: keys, retries, rate limits and refusals."""

import json
import os
import re
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from aficionados.plumbing.credentials import hide, scrub
from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.progress import notice

openai = require("openai", "api")

OPENAI_URL = "https://api.openai.com/v1"
SHORTEST = 16  # bytes or characters: a text that is refused at this length is not too long
KEPT_SHARE = 0.75  # of a refused text, at each further try
_NO_KEY = "none"  # the client insists on a key, and an open server ignores it
_KEY_ADVICE = "Name the variable that holds its key: --option api_key=env:NAME."
_ROUTE = re.compile(r"/(embeddings|chat/completions|completions|responses)$")
_ABOUT_SIZE = re.compile(
    r"too (long|big|many (tokens|inputs))|batch.size|context.(length|size|window)|max_model_len"
    r"|maximum (\w+ ){0,3}(length|size)|(longer|larger|less) than \d|input length",
    re.IGNORECASE,
)

Answer = TypeVar("Answer")


class Refused(AficionadosError):
    """A request failed, after any retries.

    Attributes:
        status: The HTTP status, or None if there was no answer.
        said: The server's own words.
        about_size: Whether those words or the status say that the request was too large.
    """

    status: int | None = None
    said = ""
    about_size = False


class Unacceptable(AficionadosError):
    """A server that answers other requests refuses this text, however short it is made."""


class Service:
    """One server, which several threads may ask at once.

    Args:
        url: Its address. The default is `OPENAI_BASE_URL`, or else OpenAI's own.
        api_key: Its key. `OPENAI_API_KEY` stands in for it only at the default address.
        retries: How often a request is repeated if the server is busy or fails.
        timeout: The seconds to wait for one answer.
        advice: What to tell the user if the server rejects the request itself.
        requests_per_minute: The fastest rate at which requests start.
    """

    def __init__(
        self,
        url: str | None,
        api_key: str | None,
        retries: int,
        timeout: float,
        advice: str,
        requests_per_minute: float | None = None,
    ) -> None:
        # By the client's convention, OPENAI_BASE_URL says where OPENAI_API_KEY is meant to go.
        home = os.environ.get("OPENAI_BASE_URL") or OPENAI_URL
        self.url = _checked_address(url or home)
        at_home = self.url == split_address(home)[0]
        if api_key is None and at_home:
            api_key = os.environ.get("OPENAI_API_KEY")
        api_key = (api_key or "").strip()
        if not api_key and self.url == OPENAI_URL:
            raise AficionadosError(f"OpenAI needs OPENAI_API_KEY in the environment. {_KEY_ADVICE}")
        hide({"api_key": api_key})  # from now on, it is scrubbed from every message
        self._advice = advice
        self._interval = 60 / requests_per_minute if requests_per_minute else 0.0
        self._next_turn, self._turns = 0.0, threading.Lock()
        hooks = {"request": [self._wait_for_turn], "response": [_stop_hopeless_retries]}
        self._client = openai.OpenAI(
            base_url=self.url,
            api_key=api_key or _NO_KEY,
            admin_api_key="",
            max_retries=retries,
            timeout=timeout,
            on_retry=self._announce_retry,
            default_headers=None if at_home else _headers_for_strangers(api_key or _NO_KEY),
            http_client=openai.DefaultHttpxClient(event_hooks=hooks),
        )

    def request(self, route: str, body: dict[str, Any] | None = None, patient: bool = True) -> Any:
        """Post a JSON body to a route, or get the route if there is none, and parse the answer.

        Args:
            route: The end of the address, such as `/embeddings`.
            body: What to post.
            patient: If false, the request is retried once at most.

        Raises:
            Refused: The server gave an error, or no answer.
            AficionadosError: Its answer is not JSON.
        """
        options = {} if patient else {"max_retries": min(self._client.max_retries, 1)}
        try:
            if body is None:
                answer = self._client.get(route, cast_to=bytes, options=options)
            else:
                answer = self._client.post(route, body=body, cast_to=bytes, options=options)
            return json.loads(answer)
        except openai.OpenAIError as error:
            raise self._refusal(error) from None  # its message may quote the key
        except ValueError:
            raise AficionadosError(
                f"The answer of {self.url} is not JSON. {self._advice}"
            ) from None

    def shorten_until_accepted(
        self, send: Callable[[int, bool], Answer], size: int, send_tiny: Callable[[], object]
    ) -> Answer:
        """Send one text, and make it shorter for as long as the server refuses it.

        Args:
            send: Sends the text cut to a size. Its second argument is `patient`.
            size: The whole text's size.
            send_tiny: Sends a request that is too small to be refused for its size.

        Raises:
            Refused: The fault is the server's, and not the text's.
            Unacceptable: The server refuses this text at any length.
        """
        tries = 0
        while True:
            tries += 1
            try:
                return send(size, tries <= 2)
            except Refused as refusal:
                if refusal.status in (None, 429) and not refusal.about_size:
                    raise
                raise_unless_input_is_at_fault(refusal, send_tiny)
                if tries == 1 and not refusal.about_size:
                    continue  # the server may only just have recovered
                if size <= SHORTEST:
                    raise Unacceptable(refusal.said) from None
                size = int(size * KEPT_SHARE)

    def _wait_for_turn(self, _request: object) -> None:
        with self._turns:
            turn = max(time.monotonic(), self._next_turn)
            self._next_turn = turn + self._interval
        time.sleep(max(0, turn - time.monotonic()))

    def _announce_retry(self, retry: Any) -> None:
        if retry.status_code == 429:  # a rate limit holds for every thread
            with self._turns:
                self._next_turn = max(self._next_turn, time.monotonic() + retry.planned_delay)
        cause = f"status {retry.status_code}" if retry.status_code else "no answer"
        notice(f"{self.url} gave {cause}. Trying again in {retry.planned_delay:.1f} s.")

    def _refusal(self, error: Exception) -> Refused:
        status = getattr(error, "status_code", None)
        if status in (401, 403):
            advice = _KEY_ADVICE
        elif status is None or status in (408, 429) or (status >= 500 and status != 501):
            advice = "Once the server answers, the same command resumes."
        else:
            advice = self._advice
        # Scrubbed before it is cut, since half a key would not be recognised.
        said = " ".join(scrub(str(error)).split())[:400].rstrip(".")
        refusal = Refused(f"The request to {self.url} failed: {said}. {advice}")
        refusal.status, refusal.said = status, said
        refusal.about_size = status is not None and _is_about_size(status, said)
        return refusal


def raise_unless_input_is_at_fault(refusal: Refused, send_tiny: Callable[[], object]) -> None:
    """Raise a refusal, unless a smaller request might be accepted.

    Servers refuse a large request with any status and in any words. Where the words do not tell,
    a tiny request shows whether the server works at all.
    """
    if refusal.status == 401:
        raise refusal
    if not refusal.about_size:
        try:
            send_tiny()
        except AficionadosError:
            raise refusal from None


def split_address(url: str) -> tuple[str, str]:
    """Split an address into its base and any route of the protocol, such as `embeddings`."""
    url = url.rstrip("/")
    route = _ROUTE.search(url)
    return (url[: route.start()], route[1]) if route else (url, "")


def _is_about_size(status: int, said: str) -> bool:
    if status == 413 or "too large" in said.lower():
        return True
    # A server that is only busy speaks of tokens and of its context too.
    return status < 500 and status != 429 and bool(_ABOUT_SIZE.search(said))


def _stop_hopeless_retries(response: Any) -> None:
    """The client would retry any status from 500, even "not implemented" or "too large"."""
    status = response.status_code
    if status == 501 or (response.is_error and _is_about_size(status, str(response.read()))):
        response.headers["x-should-retry"] = "false"


def _headers_for_strangers(api_key: str) -> dict[str, Any]:
    """Keep from another host the account's names and headers, which the client would send."""
    custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
    names = ["OpenAI-Organization", "OpenAI-Project", *(h.partition(":")[0] for h in custom)]
    hidden = {n.strip(): openai.omit for n in names if n.strip().lower() != "authorization"}
    return hidden | {"Authorization": f"Bearer {api_key}"}


def _checked_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        whole = False
    if not whole:
        raise AficionadosError(f"{url} is not an address such as http://127.0.0.1:8000/v1.")
    if "@" in parts.netloc or parts.query:
        raise AficionadosError(
            f"The address is recorded, so it may hold no password and no query. {_KEY_ADVICE}"
        )
    return split_address(url)[0]

"""Requests through the official client, and which key may go to which host."""

import os
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import openai
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from aficionados.plumbing.credentials import from_environment
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.progress import notice

OPENAI_URL = "https://api.openai.com/v1"
_NO_KEY = "none"  # the client insists on one, and an open server ignores it
_KEY_ADVICE = "Name the variable that holds its key: --option api_key=env:NAME."


class TooLarge(AficionadosError):
    """The server wants smaller requests."""


class _Row(BaseModel):
    index: int = 0  # some servers leave out a zero
    embedding: list[FiniteFloat] = Field(min_length=1)


class _Reply(BaseModel):
    data: list[_Row]


class Service:
    def __init__(self, url: str | None, api_key: str | None, retries: int, timeout: float) -> None:
        # By the client's convention, OPENAI_BASE_URL says where OPENAI_API_KEY is meant to go.
        home = os.environ.get("OPENAI_BASE_URL") or OPENAI_URL
        self.url = _base(url or home)
        at_home = self.url == _trim(home)
        if api_key is None and at_home and os.environ.get("OPENAI_API_KEY"):
            api_key = from_environment("env:OPENAI_API_KEY")  # which keeps it out of messages
        if not api_key and self.url == OPENAI_URL:
            raise AficionadosError(f"OpenAI needs OPENAI_API_KEY in the environment. {_KEY_ADVICE}")
        api_key = (api_key or _NO_KEY).strip()
        # The client would also send the account's names and headers from the environment.
        custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        names = ["OpenAI-Organization", "OpenAI-Project", *(h.partition(":")[0] for h in custom)]
        hidden = {n.strip(): openai.omit for n in names if n.strip().lower() != "authorization"}
        self.client = openai.OpenAI(
            base_url=self.url,
            api_key=api_key,
            admin_api_key="",
            max_retries=retries,
            timeout=timeout,
            on_retry=self._announce,
            default_headers=None if at_home else hidden | {"Authorization": f"Bearer {api_key}"},
        )

    def ask(self, model: str, texts: Sequence[str], dimensions: int | None) -> np.ndarray:
        """One row per text."""
        try:
            response = self.client.embeddings.with_raw_response.create(
                model=model,
                input=list(texts),
                dimensions=dimensions or openai.omit,
                encoding_format="float",  # not every server has the client's default, base64
            )
            rows = _Reply.model_validate_json(response.content).data
        except ValidationError as error:
            raise invalid(f"The answer of {self.url}", error) from None
        except openai.OpenAIError as error:
            raise self._failure(error) from None  # its message may quote the key
        rows.sort(key=lambda row: row.index)
        widths = {len(row.embedding) for row in rows}
        if [row.index for row in rows] != list(range(len(texts))) or len(widths) > 1:
            raise AficionadosError(
                f"{self.url} must answer {len(texts)} texts with one vector for each index, all "
                f"of one width. It gave {len(rows)} that are not."
            )
        return np.array([row.embedding for row in rows], np.float32)

    def _announce(self, retry: Any) -> None:
        cause = f"status {retry.status_code}" if retry.status_code else "no answer"
        notice(f"{self.url} gave {cause}. Trying again in {retry.planned_delay:.1f} s.")

    def _failure(self, error: Exception) -> AficionadosError:
        status = getattr(error, "status_code", None)
        if status in (401, 403):
            advice = _KEY_ADVICE
        elif status in (400, 413, 422):
            advice = "If the request is too large, lower the option batch_size or max_bytes."
        elif status == 404:
            advice = "Check the model's name and the address, which usually ends in /v1."
        else:
            advice = "All answers so far are kept, and the same command resumes."
        # Scrubbed before it is cut, since half a key would not be recognised.
        said = " ".join(str(AficionadosError(error)).split())[:400].rstrip(".")
        kind = TooLarge if status == 413 else AficionadosError
        return kind(f"The request to {self.url} failed: {said}. {advice}")


def _trim(url: str) -> str:
    return url.rstrip("/").removesuffix("/embeddings")


def _base(url: str) -> str:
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
    return _trim(url)

"""An embedding model behind any server that speaks OpenAI's embeddings protocol."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from aficionados.benchmark.model_info import ModelInfo
from aficionados.core.context import Context
from aficionados.models.options import Natural, Positive, Rate, checked
from aficionados.models.service import (
    Refused,
    Service,
    Unacceptable,
    raise_unless_input_is_at_fault,
    split_address,
)
from aficionados.models.window import window
from aficionados.plumbing.errors import AficionadosError, invalid

# OpenAI's limits. No token is shorter than a byte, so counting bytes keeps within them.
MOST_TEXTS, TEXT_TOKENS, REQUEST_TOKENS = 2048, 8192, 300_000
_CHAT_ADVICE = "If it serves a chat model, and no embeddings, put chat: before the address."
_ADVICE = f"Check the model's name and the address, which usually ends in /v1. {_CHAT_ADVICE}"


class _Row(BaseModel):
    index: int = 0  # some servers leave out a zero
    embedding: list[FiniteFloat] = Field(min_length=1)


class _Embeddings(BaseModel):
    data: list[_Row]


class Endpoint:
    """Embeds contexts through a server, which sees each text but not its span.

    A batch that the server refuses is halved. A text that it refuses is shortened around its span,
    and counted.

    Args:
        model: The model's name on the server.
        url: The server's address. The default is `OPENAI_BASE_URL`, or else OpenAI's own.
        api_key: The server's key.
        revision: The version of the model's weights, to be recorded.
        prompt: A text to put before each context.
        dimensions: The width of vector to ask for.
        batch_size: The most texts in one request.
        max_bytes: The longest text to send, with its prompt.
        retries: How often a request is repeated if the server is busy or fails.
        timeout: The seconds to wait for one answer.
    """

    paid = True

    @checked
    def __init__(
        self,
        model: str = "",
        url: str | None = None,
        api_key: str | None = None,
        revision: str | None = None,
        prompt: str = "",
        dimensions: Positive | None = None,
        batch_size: Annotated[Positive, Field(le=MOST_TEXTS)] = 256,
        max_bytes: Annotated[Positive, Field(le=REQUEST_TOKENS)] = TEXT_TOKENS - 1,
        retries: Natural = 8,
        timeout: Rate = 600,
    ) -> None:
        if split_address(url or "")[1] not in ("", "embeddings"):
            raise AficionadosError(
                "This is the address of a chat service, which gives no embeddings. "
                "To score it as a reader, put chat: before the address."
            )
        if not model:
            raise AficionadosError(
                f"Name the endpoint's model: --option model=NAME, or openai:NAME. {_CHAT_ADVICE}"
            )
        self._room = max_bytes - len(prompt.encode())
        if self._room < 4:  # the longest character
            raise AficionadosError(f"max_bytes={max_bytes} leaves no room beside the prompt.")
        self._model, self._prompt, self._dimensions = model, prompt, dimensions
        self._service = Service(url, api_key, retries, timeout, _ADVICE)
        self._width: int | None = None
        self._refused_texts = 0
        self.call_size = batch_size
        self.shortened: set[Context] = set()
        settings: dict[str, Any] = {
            "url": self._service.url,
            "model": model,
            "max_bytes": max_bytes,
        }
        if_used: dict[str, Any] = {"prompt": prompt, "dimensions": dimensions}
        self.info = ModelInfo(
            name=model,
            revision=revision,
            settings=settings | {key: value for key, value in if_used.items() if value},
        )

    def text_sent(self, context: Context) -> str:
        """Give the text that is sent for a context, unless the server finds it too long."""
        return self._text(context, self._room)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Give one vector for each context."""
        if not contexts:
            return np.empty((0, 0), np.float32)
        self.shortened.update(c for c in contexts if len(c.text.encode()) > self._room)
        return self._embed_in_batches(list(contexts), MOST_TEXTS, patient=True)

    def _embed_in_batches(self, waiting: list[Context], most: int, patient: bool) -> np.ndarray:
        blocks = []
        while waiting:
            texts = map(self.text_sent, waiting[: min(most, self.call_size)])
            count = bisect_right(list(accumulate(len(t.encode()) for t in texts)), REQUEST_TOKENS)
            batch, waiting = waiting[:count], waiting[count:]
            blocks.append(
                self._embed_batch(batch, patient) if count > 1 else self._embed_one(*batch)
            )
        return np.concatenate(blocks)

    def _embed_batch(self, batch: list[Context], patient: bool) -> np.ndarray:
        try:
            return self._request(list(map(self.text_sent, batch)), patient)
        except Refused as refusal:
            raise_unless_input_is_at_fault(refusal, self._send_tiny)
            patient = refusal.about_size  # or else every half would wait through all its retries
        half, refused_before = (len(batch) + 1) // 2, self._refused_texts
        vectors = self._embed_in_batches(batch, half, patient)
        if self._refused_texts == refused_before:  # so the batch's size was the cause
            self.call_size = min(self.call_size, half)
        return vectors

    def _embed_one(self, context: Context) -> np.ndarray:
        whole = min(len(context.text.encode()), self._room)

        def send(room: int, patient: bool) -> np.ndarray:
            vector = self._request([self._text(context, room)], patient)
            if room < whole:
                self._refused_texts += 1
                self.shortened.add(context)
            return vector

        try:
            return self._service.shorten_until_accepted(send, whole, self._send_tiny)
        except Unacceptable as error:
            raise AficionadosError(
                f"{self._service.url} refuses {context.text[:80]!r}, even when shortened: {error}."
            ) from None

    def _send_tiny(self) -> None:
        self._request(["a word"], patient=False)

    def _text(self, context: Context, room: int) -> str:
        start, end = (len(context.text[:at].encode()) for at in (context.start, context.end))
        whole = context.text.encode()
        kept = window(range(len(whole)), range(start, end), room)
        return self._prompt + whole[kept.start : kept.stop].decode(errors="ignore")

    def _request(self, texts: list[str], patient: bool) -> np.ndarray:
        # Not every server has base64, the more compact format.
        body: dict[str, Any] = {"model": self._model, "input": texts, "encoding_format": "float"}
        if self._dimensions:
            body["dimensions"] = self._dimensions
        answer = self._service.request("/embeddings", body, patient)
        try:
            rows = sorted(_Embeddings.model_validate(answer).data, key=lambda row: row.index)
        except ValidationError as error:
            fault = invalid(f"The answer of {self._service.url}", error)
            raise AficionadosError(f"{fault}. {_CHAT_ADVICE}") from None
        return self._checked_vectors(rows, len(texts))

    def _checked_vectors(self, rows: list[_Row], count: int) -> np.ndarray:
        url, widths = self._service.url, {len(row.embedding) for row in rows}
        if [row.index for row in rows] != list(range(count)) or len(widths) > 1:
            raise AficionadosError(
                f"{url} must answer {count} texts with one vector for each index, all of one "
                f"width. It gave {len(rows)} that are not."
            )
        vectors = np.array([row.embedding for row in rows], np.float32)
        width = vectors.shape[1]
        if self._dimensions not in (None, width):
            raise AficionadosError(
                f"{url} ignores dimensions={self._dimensions}, and answers with {width}. "
                "Leave that option out."
            )
        if self._width not in (None, width):
            raise AficionadosError(
                f"{url} answered with vectors of width {self._width}, and then of width {width}."
            )
        if not vectors.any(axis=1).all():
            raise AficionadosError(f"{url} answered with a vector of zeros, which is no embedding.")
        self._width = width
        return vectors

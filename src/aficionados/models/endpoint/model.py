"""The model that the harness sees."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.vectors import Matrix, stack
from aficionados.core.context import Context
from aficionados.models.endpoint.answers import Answers
from aficionados.models.endpoint.service import Service, TooLarge
from aficionados.models.options import Natural, Positive, Rate, checked
from aficionados.models.window import window
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

# OpenAI's limits. No token is shorter than a byte, so counting bytes keeps within them.
MOST_TEXTS, TEXT_TOKENS, REQUEST_TOKENS = 2048, 8192, 300_000
BYTES_PER_TOKEN = 4  # about, in English


class Endpoint:
    """An OpenAI-compatible embeddings service. It gets texts alone, and knows no spans."""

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
        if not model:
            raise AficionadosError(
                "Name the endpoint's model: --option model=NAME, or openai:NAME."
            )
        self._room = max_bytes - len(prompt.encode())
        if self._room < 4:  # the longest character
            raise AficionadosError(f"max_bytes={max_bytes} leaves no room beside the prompt.")
        self._model, self._prompt, self._dimensions = model, prompt, dimensions
        self._batch_size = batch_size
        self._service = Service(url, api_key, retries, timeout)
        self._answers = Answers(self._service.url, model, dimensions, revision)
        settings: dict[str, Any] = {
            "url": self._service.url,
            "model": model,
            "max_bytes": max_bytes,
        }
        if_used = {"prompt": prompt, "dimensions": dimensions}
        self.info = ModelInfo(
            name=model,
            revision=revision,
            settings=settings | {key: value for key, value in if_used.items() if value},
        )

    def prepare(self, contexts: Sequence[Context]) -> None:
        """Say what the run will cost."""
        texts, new = list(dict.fromkeys(map(self._text, contexts))), []
        for start in range(0, len(texts), MOST_TEXTS):  # so that few vectors are held at once
            new += self._unanswered(texts[start : start + MOST_TEXTS])
        tokens = -(-sum(len(text.encode()) for text in new) // BYTES_PER_TOKEN)
        notice(
            f"{len(new):,} texts, of about {tokens:,} tokens, will be sent to {self._service.url}. "
            f"{len(texts) - len(new):,} are already answered."
        )

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        texts = list(map(self._text, contexts))
        waiting = self._unanswered(list(dict.fromkeys(texts)))
        while waiting:
            sizes = accumulate(len(text.encode()) for text in waiting[: self._batch_size])
            count = bisect_right(list(sizes), REQUEST_TOKENS)
            try:
                self._ask(waiting[:count])
                del waiting[:count]
            except TooLarge:
                if count == 1:
                    raise
                self._batch_size = count // 2
        found = self._answers.find(texts)
        return stack([found[text] for text in texts]) if texts else np.empty((0, 0), np.float32)

    def _ask(self, texts: list[str]) -> None:
        with self._answers.lock():
            if texts := self._unanswered(texts):
                self._answers.keep(texts, self._service.ask(self._model, texts, self._dimensions))

    def _unanswered(self, texts: list[str]) -> list[str]:
        found = self._answers.find(texts)
        return [text for text in texts if text not in found]

    def _text(self, context: Context) -> str:
        start, end = (len(context.text[:at].encode()) for at in (context.start, context.end))
        whole = context.text.encode()
        kept = window(range(len(whole)), range(start, end), self._room)
        return self._prompt + whole[kept.start : kept.stop].decode(errors="ignore")

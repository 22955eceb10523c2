"""Vectors from a sentence encoder's own `encode`, which takes texts and knows no spans."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from aficionados.benchmark.vectors import Matrix, stack
from aficionados.core.context import MASK, Context
from aficionados.models.transformer.reader import batches
from aficionados.models.transformer.tokens import room_for_text
from aficionados.models.window import window


class WholeTexts:
    """With a `limit`, which needs a tokenizer that gives offsets, a long text keeps its span."""

    def __init__(
        self, model: Any, limit: int | None, mask: str | None, prompt: str, batch_tokens: int
    ) -> None:
        self.model, self.mask, self.prompt = model, mask or MASK, prompt
        self.batch_tokens = batch_tokens
        # Special tokens, the prompt and any chat template: all but the one word.
        self.added, self.room = 1, None
        if limit:
            shortest = model.preprocess(["a"], prompt=prompt)["input_ids"].shape[-1]
            self.added, self.room = shortest - 1, room_for_text(limit, shortest) + 1

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        keys = [(-length - self.added, text) for text, length in map(self._text, contexts)]
        order, blocks = [], []
        for places in batches(keys, self.batch_tokens):
            output = self.model.encode(
                [keys[place][1] for place in places],
                prompt=self.prompt,
                batch_size=len(places),
                show_progress_bar=False,
                convert_to_tensor=True,
            )
            rows = output.cpu().to_dense().float().numpy()
            blocks.append(sparse.csr_array(rows) if output.is_sparse else rows)
            order += places
        return stack(blocks)[np.argsort(order)]

    def _text(self, context: Context) -> tuple[str, int]:
        """The text, and its length in tokens or else in words."""
        before, through, text = (
            context.text[:end].replace(MASK, self.mask if context.masked else MASK)
            for end in (context.start, context.end, None)
        )
        if self.room is None:
            return text, len(text.split())
        offsets = self.model.tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )["offset_mapping"]
        if len(offsets) <= self.room:
            return text, max(len(offsets), 1)
        first = sum(end <= len(before) for _, end in offsets)
        stop = sum(start < len(through) for start, _ in offsets)
        kept = window(range(len(offsets)), range(first, stop), self.room)
        return text[offsets[kept[0]][0] : offsets[kept[-1]][1]], self.room

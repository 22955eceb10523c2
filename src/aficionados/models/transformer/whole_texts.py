"""Vectors from a sentence encoder's own `encode`, which takes texts and knows no spans."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from aficionados.benchmark.vectors import Matrix, stack
from aficionados.core.context import MASK, Context
from aficionados.models.transformer.opening import TextRules
from aficionados.models.transformer.states import batches
from aficionados.models.transformer.tokens import room_for_text
from aficionados.models.window import cut_context, largest, window

PROBE_WORDS = 10_000  # a model that reads so many is taken to have no limit


class WholeTexts:
    """Embeds contexts with `encode`, after cutting any long one around its span.

    Left to itself, `encode` would keep the start of a long text, and might lose the span.

    Args:
        model: The sentence encoder.
        rules: How it takes its text.
        prompt: The text that it puts before each context.
        task: The task to pass to `encode`, if any.
        batch_tokens: The most tokens in a batch.
        shortened: A set to which each context that is cut is added.
    """

    def __init__(
        self,
        model: Any,
        rules: TextRules,
        prompt: str,
        task: str | None,
        batch_tokens: int,
        shortened: set[Context],
    ) -> None:
        self.model, self.mask = model, rules.mask or MASK
        self.batch_tokens, self.shortened = batch_tokens, shortened
        self.options = {"prompt": prompt, "task": task} if task else {"prompt": prompt}
        shortest = self._count_tokens("a")
        self.added = max(shortest - 1, 0)  # special tokens, the prompt and any chat template
        # A tokenizer with offsets lets us cut by tokens. Without them, we try cuts until one fits.
        self.room = room_for_text(rules.limit, shortest) + 1 if rules.limit else None
        longest = 0 if rules.limit else self._count_tokens("a " * PROBE_WORDS)
        self.cuts_at = longest if shortest < longest < PROBE_WORDS else None

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        """Give one vector for each context."""
        keys = [(-length - self.added, text) for text, length in map(self._fitted, contexts)]
        order, blocks = [], []
        for places in batches(keys, self.batch_tokens):
            output = self.model.encode(
                [keys[place][1] for place in places],
                batch_size=len(places),
                show_progress_bar=False,
                convert_to_tensor=True,
                **self.options,
            )
            rows = output.cpu().to_dense().float().numpy()
            blocks.append(sparse.csr_array(rows) if output.is_sparse else rows)
            order += places
        return stack(blocks)[np.argsort(order)]

    def _fitted(self, context: Context) -> tuple[str, int]:
        """Give the text to encode, and its length in tokens or else in words."""
        if self.room is None:
            text = self._text(self._cut_by_trial(context))
            return text, max(len(text.split()), 1)
        text = self._text(context)
        offsets = self.model.tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )["offset_mapping"]
        if len(offsets) <= self.room:
            return text, max(len(offsets), 1)
        self.shortened.add(context)
        span_start, span_end = (len(self._text(context, at)) for at in (context.start, context.end))
        first = sum(end <= span_start for _, end in offsets)
        stop = sum(start < span_end for start, _ in offsets)
        kept = window(range(len(offsets)), range(first, stop), self.room)
        return text[offsets[kept[0]][0] : offsets[kept[-1]][1]], self.room

    def _cut_by_trial(self, context: Context) -> Context:
        def fits(each: Context) -> bool:
            return self.cuts_at is None or self._count_tokens(self._text(each)) < self.cuts_at

        if fits(context):
            return context
        self.shortened.add(context)
        characters = largest(len(context.text), lambda n: fits(cut_context(context, n)))
        return cut_context(context, characters or 0)

    def _text(self, context: Context, end: int | None = None) -> str:
        text = context.text[:end]
        return text.replace(MASK, self.mask) if context.masked else text

    def _count_tokens(self, text: str) -> int:
        """Count the tokens that `encode` would read of a text. A bag of words has none."""
        ids = self.model.preprocess([text], **self.options).get("input_ids")
        return 0 if ids is None else ids.shape[-1]

"""From contexts to token ids, with each span found by its character offsets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tokenizers import AddedToken, normalizers

from aficionados.dataset.context import MASK, Context
from aficionados.plumbing.errors import AficionadosError

# Private-use characters as long as the mask, so that swapping it in moves no offset. It lets
# the tokenizer read everything else, a literal "[MASK]" or "</s>" too, as plain text.
_STAND_IN = "\U0010fffd" * len(MASK)
_T5_MASK = "<extra_id_0>"


@dataclass(frozen=True, slots=True)
class Tokens:
    """A context's token ids, and the positions among them that matter."""

    ids: list[int]
    span: range


class SpanTokenizer:
    def __init__(self, tokenizer: Any, limit: int, causal: bool, lower_case: bool) -> None:
        self.limit = limit
        self.backend = backend = tokenizer.backend_tokenizer
        backend.no_padding()
        backend.no_truncation()
        backend.encode_special_tokens = True
        if lower_case:
            own = [backend.normalizer] if backend.normalizer else []
            backend.normalizer = normalizers.Sequence([normalizers.Lowercase(), *own])
        # A causal model's first state is an outlier whatever its token, so no text goes there.
        opens_itself = backend.encode("a").special_tokens_mask[0]
        needs_start = causal and not opens_itself and tokenizer.bos_token_id is not None
        self.start = [tokenizer.bos_token_id] if needs_start else []
        self.mask_ids: dict[int, int] = {}
        mask = None if causal else backend.token_to_id(tokenizer.mask_token or _T5_MASK)
        if mask is not None:
            like = backend.get_added_tokens_decoder().get(mask, AddedToken(MASK))
            backend.add_tokens(
                [AddedToken(_STAND_IN, lstrip=like.lstrip, rstrip=like.rstrip, normalized=False)]
            )
            self.mask_ids = {backend.token_to_id(_STAND_IN): mask}

    def encode(self, contexts: Sequence[Context]) -> list[Tokens]:
        texts = [
            c.text.replace(MASK, _STAND_IN) if c.masked and self.mask_ids else c.text
            for c in contexts
        ]
        return list(map(self._align, contexts, self.backend.encode_batch(texts)))

    def _align(self, context: Context, encoding: Any) -> Tokens:
        ids = [self.mask_ids.get(token, token) for token in encoding.ids]
        text = [i for i, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
        offsets = encoding.offsets
        inside = [i for i in text if offsets[i][0] < context.end and offsets[i][1] > context.start]
        if not inside:
            raise AficionadosError(
                f"The span {context.start}:{context.end} of {context.text[:80]!r} holds no token."
            )
        opening, closing = self.start + ids[: text[0]], ids[text[-1] + 1 :]
        span = range(inside[0], inside[-1] + 1)
        room = self.limit - len(opening) - len(closing)
        kept = window(range(text[0], text[-1] + 1), span, room)
        shift = len(opening) - kept.start
        return Tokens(
            opening + ids[kept.start : kept.stop] + closing,
            range(span.start + shift, min(span.stop, kept.stop) + shift),
        )


def window(text: range, span: range, room: int) -> range:
    """At most `room` positions of `text`, centred on `span`, or its start if it is too long."""
    centred = span.start - max(room - len(span), 0) // 2
    start = max(text.start, min(centred, text.stop - room))
    return range(start, min(start + room, text.stop))

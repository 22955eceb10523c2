"""Turning contexts into token ids, and finding each span's tokens by their character offsets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tokenizers import AddedToken

from aficionados.core.context import MASK, Context
from aficionados.models.window import window
from aficionados.plumbing.errors import AficionadosError

# Private-use characters as long as the mask, so that swapping it in moves no offset. It lets
# the tokenizer read everything else, a literal "[MASK]" or "</s>" too, as plain text.
_STAND_IN = "\U0010fffd" * len(MASK)
_PRIVATE_USE = 0xF0000  # the first of those that stand in for a prompt's special tokens
_T5_MASK = "<extra_id_0>"


@dataclass(frozen=True, slots=True)
class Tokens:
    """A context's token ids, and the positions of the tokens whose states are wanted."""

    ids: list[int]
    span: range


def mask_token(tokenizer: Any, causal: bool) -> str | None:
    """Find the token that each `[MASK]` becomes, or None if it stays as plain text."""
    token = tokenizer.mask_token or _T5_MASK
    known = tokenizer.backend_tokenizer.token_to_id(token) is not None
    return token if known and not causal else None


def start_tokens(tokenizer: Any) -> list[int]:
    """Find the token that opens a causal model's text, as a list that is empty if there is none.

    A model with no start token, such as Qwen, saw its end token before every training document.
    """
    return [t for t in (tokenizer.bos_token_id, tokenizer.eos_token_id) if t is not None][:1]


class SpanTokenizer:
    """Tokenises contexts, and cuts a long one around its span.

    Args:
        tokenizer: A fast Hugging Face tokenizer. It is changed, so pass a copy of a shared one.
        limit: The most tokens of a context, with its special tokens and its prompt.
        mask: The token that each `[MASK]` becomes, if any.
        start: Whether to put a start token first, if the tokenizer adds none itself.
        prompt: A text to put before each context.
        shortened: A set to which each context that is cut is added.
    """

    def __init__(
        self,
        tokenizer: Any,
        limit: int,
        mask: str | None,
        start: bool,
        prompt: str,
        shortened: set[Context],
    ) -> None:
        self.limit, self.has_mask, self.shortened = limit, mask is not None, shortened
        self.backend = backend = tokenizer.backend_tokenizer
        backend.no_padding()
        backend.no_truncation()
        backend.encode_special_tokens = True
        opens_itself = backend.encode("a").special_tokens_mask[0]
        self.start = start_tokens(tokenizer) if start and not opens_itself else []
        self.real_ids: dict[int, int] = {}
        added = backend.get_added_tokens_decoder()
        if mask is not None:
            number = backend.token_to_id(mask)
            self._stand_in(_STAND_IN, number, added.get(number, AddedToken(MASK)))
        for number, token in sorted(added.items(), key=lambda pair: -len(pair[1].content)):
            if token.special and token.content in prompt:
                character = chr(_PRIVATE_USE + len(self.real_ids))
                prompt = prompt.replace(token.content, character)
                self._stand_in(character, number, token)
        self.prompt = prompt

    def _stand_in(self, text: str, number: int, like: AddedToken) -> None:
        token = AddedToken(text, lstrip=like.lstrip, rstrip=like.rstrip, normalized=False)
        self.backend.add_tokens([token])
        self.real_ids[self.backend.token_to_id(text)] = number

    def encode(self, contexts: Sequence[Context]) -> list[Tokens]:
        """Give each context's tokens, and its span among them."""
        texts = [
            self.prompt
            + (c.text.replace(MASK, _STAND_IN) if c.masked and self.has_mask else c.text)
            for c in contexts
        ]
        return list(map(self._align, contexts, self.backend.encode_batch(texts)))

    def _align(self, context: Context, encoding: Any) -> Tokens:
        ids = [self.real_ids.get(token, token) for token in encoding.ids]
        offsets, skip = encoding.offsets, len(self.prompt)
        text = [i for i, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
        if skip:  # the prompt counts among the opening tokens, which are never cut
            text = [i for i in text if offsets[i][1] > skip]
        start, end = context.start + skip, context.end + skip
        inside = [i for i in text if offsets[i][0] < end and offsets[i][1] > start]
        if not inside:
            raise AficionadosError(
                f"The span {context.start}:{context.end} of {context.text[:80]!r} holds no token."
            )
        opening, closing = self.start + ids[: text[0]], ids[text[-1] + 1 :]
        span = range(inside[0], inside[-1] + 1)
        room = room_for_text(self.limit, len(opening) + len(closing))
        kept = window(range(text[0], text[-1] + 1), span, room)
        if len(kept) < len(text):
            self.shortened.add(context)
        shift = len(opening) - kept.start
        return Tokens(
            opening + ids[kept.start : kept.stop] + closing,
            range(span.start + shift, min(span.stop, kept.stop) + shift),
        )


def room_for_text(limit: int, taken: int) -> int:
    """Count the tokens that are left for the text once so many are taken."""
    if taken >= limit:
        raise AficionadosError(f"The prompt leaves no room among the model's {limit} tokens.")
    return limit - taken

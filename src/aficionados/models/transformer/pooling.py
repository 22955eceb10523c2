"""Pooling the states of a context's tokens into one vector."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch.nn.utils.rnn import pad_sequence

from aficionados.models.transformer.tokens import Tokens

POOLINGS = ("auto", "span", "onward", "mean", "max", "cls", "last", "span+mean")


@dataclass(frozen=True)
class Pooling:
    """One way of pooling, named by a `mode` among `POOLINGS`."""

    mode: str

    def read(self, span: range, length: int) -> range:
        """Give the positions of the tokens whose states are needed."""
        return {
            "span": span,
            "onward": range(span.start, length),
            "cls": range(1),
            "last": range(length - 1, length),
        }.get(self.mode, range(length))

    def wanted(self, tokens: Tokens) -> Tokens:
        """Give the same tokens, marked with the positions that a forward pass must return."""
        return Tokens(tokens.ids, self.read(tokens.span, len(tokens.ids)))

    def pool(self, states: torch.Tensor, batch: Sequence[Tokens]) -> torch.Tensor:
        """Give one float32 row for each context, from the states that `read` named, in order."""
        pairs = zip(self._split(states, batch), batch, strict=True)
        return torch.stack([self._reduce(rows, tokens.span) for rows, tokens in pairs])

    def _split(self, states: torch.Tensor, batch: Sequence[Tokens]) -> list[torch.Tensor]:
        return list(states.cpu().float().split([len(self.wanted(t).span) for t in batch]))

    def _reduce(self, rows: torch.Tensor, span: range) -> torch.Tensor:
        if self.mode == "span+mean":
            return torch.cat([rows[span.start : span.stop].mean(0), rows.mean(0)])
        return rows.amax(0) if self.mode == "max" else rows.mean(0)


@dataclass(frozen=True)
class ModulePooling(Pooling):
    """Pools with the modules that a sentence encoder has after its network, in float32."""

    modules: torch.nn.Module
    prompt_length: int
    dimensions: int | None

    def pool(self, states: torch.Tensor, batch: Sequence[Tokens]) -> torch.Tensor:
        """Give one float32 row for each context, from the encoder's own modules."""
        rows = self._split(states, batch)
        padded = pad_sequence(rows, batch_first=True)
        seen = torch.arange(padded.shape[1]) < torch.tensor(list(map(len, rows)))[:, None]
        features = {
            "token_embeddings": padded,
            "attention_mask": seen.long(),
            "prompt_length": self.prompt_length,
        }
        return self.modules(features)["sentence_embedding"][:, : self.dimensions]

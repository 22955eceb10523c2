"""Making vectors from the hidden states of tokens, in batches of like length."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
import torch

from aficionados.core.context import Context
from aficionados.models.transformer.pooling import Pooling
from aficionados.models.transformer.tokens import SpanTokenizer, Tokens

# Yields the states of each context's span: at its last layer or, if asked, at every layer from 0.
Forward = Callable[[Sequence[Tokens], bool], Iterator[torch.Tensor]]
# A batch's places among the contexts, and its vectors by layer and pooling.
LayerBatch = tuple[list[int], dict[tuple[int, str], np.ndarray]]


@dataclass(frozen=True)
class StatePooler:
    """Tokenises contexts, runs a network on them, and pools each one's states into a vector.

    Attributes:
        tokenizer: Finds each context's tokens and its span among them.
        forward: The forward pass, stock or packed.
        batch_tokens: The most tokens in a batch.
    """

    tokenizer: SpanTokenizer
    forward: Forward
    batch_tokens: int

    @torch.inference_mode()
    def embed(self, contexts: Sequence[Context], pooling: Pooling) -> np.ndarray:
        """Give one vector for each context, with no gradients."""
        return self.vectors(contexts, pooling).numpy()

    def vectors(self, contexts: Sequence[Context], pooling: Pooling) -> torch.Tensor:
        """Give one vector for each context, with gradients if the network is learning."""
        encoded = self.tokenizer.encode(contexts)
        wanted = list(map(pooling.wanted, encoded))
        order, vectors = [], []
        for places in self._batches(wanted):
            [states] = self.forward([wanted[place] for place in places], False)
            vectors.append(pooling.pool(states, [encoded[place] for place in places]))
            order += places
        return torch.cat(vectors)[np.argsort(order)]

    @torch.inference_mode()
    def embed_layers(
        self, contexts: Sequence[Context], poolings: Mapping[str, Pooling]
    ) -> Iterator[LayerBatch]:
        """Yield each batch's vectors at every layer, under each of the named poolings."""
        encoded = self.tokenizer.encode(contexts)
        reads = {
            name: [pooling.read(tokens.span, len(tokens.ids)) for tokens in encoded]
            for name, pooling in poolings.items()
        }
        covered = [
            Tokens(tokens.ids, range(min(r.start for r in its), max(r.stop for r in its)))
            for tokens, *its in zip(encoded, *reads.values(), strict=True)
        ]
        for places in self._batches(covered):
            batch, whole = ([each[place] for place in places] for each in (covered, encoded))
            chosen = {name: _rows(batch, [reads[name][p] for p in places]) for name in poolings}
            vectors = {
                (layer, name): poolings[name].pool(states[rows], whole).numpy()
                for layer, states in enumerate(self.forward(batch, True))
                for name, rows in chosen.items()
            }
            yield places, vectors

    def _batches(self, encoded: Sequence[Tokens]) -> Iterator[list[int]]:
        keys = [(-len(t.ids), len(t.span), t.span.start, t.ids) for t in encoded]
        return batches(keys, self.batch_tokens)


def batches(keys: Sequence[tuple[Any, ...]], budget: int) -> Iterator[list[int]]:
    """Yield the places of the keys, in batches of at most `budget` tokens with their padding.

    Each key starts with minus its context's length. The rest of the key makes the batches
    independent of the input's order. A context longer than the budget gets a batch of its own.
    """
    order, start = sorted(range(len(keys)), key=keys.__getitem__), 0
    while start < len(order):
        count = max(1, budget // -keys[order[start]][0])
        yield order[start : start + count]
        start += count


def _rows(batch: Sequence[Tokens], reads: Sequence[range]) -> torch.Tensor:
    """Find the tokens of `reads` among the states of the batch's spans."""
    firsts = accumulate((len(tokens.span) for tokens in batch), initial=0)
    rows = [
        first + position - tokens.span.start
        for first, tokens, read in zip(firsts, batch, reads, strict=False)
        for position in read
    ]
    return torch.tensor(rows)

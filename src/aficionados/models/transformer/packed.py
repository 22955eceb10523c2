"""The parts of a transformer that work on packed tokens: one matrix for a batch, with no padding.

Attention runs on contexts of equal length together. In the layer that is read, tokens outside the
spans get only their keys and values, and later layers do not run. In bfloat16, the residual stream,
the norms and the softmax stay in float32, so that rounding does not build up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

import torch
from torch.nn import functional

from aficionados.models.transformer.hardware import has_onednn
from aficionados.models.transformer.tokens import Tokens

# Rows in a batch on a CPU: enough to pay for reading the weights, few enough to stay in cache.
CPU_BATCH_TOKENS = 768
# Up to this many tokens, a context's whole matrix of attention scores is cheap to hold.
SHORT_CONTEXT = 512


@dataclass(frozen=True)
class Queries:
    """The tokens whose states a layer computes.

    Attributes:
        rows: Their rows in the packed batch.
        positions: Each one's position in its own context.
        runs: For consecutive contexts of one shape: how many there are, the queries in each, and
            the tokens in each.
    """

    rows: torch.Tensor | slice
    positions: torch.Tensor
    runs: list[tuple[int, int, int]]


@dataclass(frozen=True)
class Packed:
    """A batch whose contexts are joined end to end.

    Attributes:
        ids: Every token's id.
        every: All the tokens, as the earlier layers compute them.
        read: The spans' tokens, which are all that the last layer computes.
    """

    ids: torch.Tensor
    every: Queries
    read: Queries


def pack(batch: Sequence[Tokens], device: torch.device) -> Packed:
    """Join a batch's contexts end to end."""
    lengths = [len(tokens.ids) for tokens in batch]
    starts = accumulate(lengths[:-1], initial=0)
    rows = [start + i for start, tokens in zip(starts, batch, strict=True) for i in tokens.span]
    read = torch.tensor(rows, device=device)
    positions = torch.tensor([i for length in lengths for i in range(length)], device=device)

    def runs(counts: list[int]) -> list[tuple[int, int, int]]:
        shapes = groupby(zip(counts, lengths, strict=True))
        return [(len(list(same)), *shape) for shape, same in shapes]

    return Packed(
        torch.tensor([token for tokens in batch for token in tokens.ids], device=device),
        Queries(slice(None), positions, runs(lengths)),
        Queries(read, positions[read], runs([len(tokens.span) for tokens in batch])),
    )


def attend(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    queries: Queries,
    heads: int,
    reach: int | None = None,
) -> torch.Tensor:
    """Compute attention within each context, over at most `reach` tokens to either side."""
    output, size = torch.empty_like(query), query.shape[1] // heads
    first_query = first_key = 0
    for count, asked, length in queries.runs:
        rows = slice(first_query, first_query + count * asked)
        keys = slice(first_key, first_key + count * length)
        first_query, first_key = rows.stop, keys.stop
        near = None
        if reach is not None and length > reach + 1:
            at = queries.positions[rows].view(count, 1, asked, 1)
            others = torch.arange(length, device=at.device)
            near = (others >= at - reach) & (others <= at + reach)
        q, k, v = (
            states.view(count, -1, heads, size).transpose(1, 2)
            for states in (query[rows], key[keys], value[keys])
        )
        mixed = _attention(q, k, v, near)
        output[rows].view(count, asked, heads, size).copy_(mixed.transpose(1, 2))
    return output


def _attention(
    query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, near: torch.Tensor | None
) -> torch.Tensor:
    if not (query.is_cpu and query.dtype == torch.bfloat16 and key.shape[2] <= SHORT_CONTEXT):
        return functional.scaled_dot_product_attention(query, key, value, near)
    # On a sentence, two bfloat16 products take half the time of the fused kernel.
    scores = (query @ key.contiguous().transpose(2, 3)).float().mul_(query.shape[3] ** -0.5)
    if near is not None:
        scores.masked_fill_(~near, -torch.inf)
    return scores.softmax(-1).to(value.dtype) @ value


class Linear:
    """A linear layer. On a CPU its weights are laid out once for oneDNN, which fuses the GELU."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None, dtype: torch.dtype) -> None:
        self.weight = weight.to(dtype)
        self.bias = None if bias is None else bias.to(dtype)
        if has_onednn(weight.device, dtype):
            self.weight = torch.ops.mkldnn._reorder_linear_weight(self.weight, CPU_BATCH_TOKENS)

    def __call__(self, states: torch.Tensor, gelu: bool = False) -> torch.Tensor:
        """Apply the layer, and then the GELU if asked."""
        if self.weight.is_mkldnn:
            # The last "none" asks for the exact GELU, not its tanh approximation.
            return torch.ops.mkldnn._linear_pointwise(
                states, self.weight, self.bias, "gelu" if gelu else "none", [], "none"
            )
        output = functional.linear(states, self.weight, self.bias)
        return functional.gelu(output) if gelu else output


def split_linear(
    module: torch.nn.Linear, parts: Sequence[torch.Tensor], dtype: torch.dtype
) -> list[Linear]:
    """Split a linear layer into one layer for each list of its outputs."""
    bias = module.bias
    return [Linear(module.weight[p], None if bias is None else bias[p], dtype) for p in parts]

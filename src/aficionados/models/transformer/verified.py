"""Checking on a few probes that our faster ways of computing agree with the libraries' own."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from aficionados.core.context import MASK, Context
from aficionados.models.transformer.bert import Bert
from aficionados.models.transformer.modernbert import ModernBert
from aficionados.models.transformer.padded import Padded
from aficionados.models.transformer.states import Forward
from aficionados.models.transformer.tokens import SpanTokenizer, Tokens
from aficionados.plumbing.progress import notice

PACKED: dict[str, Any] = {name: kind for kind in (Bert, ModernBert) for name in kind.model_types}
PROBES = (Context(f"Then {MASK} sold it.", 5, 11, True), Context("The café, at last", 4, 8))
# How far rounding may move a vector, as a share of its length. 0.04 is a cosine of 0.9992.
ROUNDING, HALF_ROUNDING = 1e-3, 0.04
_STOCK_CODE = ("transformers.", "torch.nn.modules.")

Embed = Callable[[Sequence[Context]], Any]


@torch.inference_mode()
def packed_pass(
    network: Any, depth: int, dtype: torch.dtype, tokenizer: SpanTokenizer
) -> Forward | None:
    """Build the packed forward pass, or give None unless it fits the network and agrees with it."""
    kind = PACKED.get(network.config.model_type)
    # An adapter, quantised weights, a hook or a checkpoint's own code would be left out.
    as_shipped = all(
        type(part).__module__.startswith(_STOCK_CODE)
        and not (part._forward_hooks or part._forward_pre_hooks or hasattr(part, "_hf_hook"))
        for part in network.modules()
    )
    if not (kind and as_shipped and network.dtype == torch.float32 and kind.fits(network.config)):
        return None
    packed = kind(network, depth, dtype)
    batch = [Tokens(tokens.ids, range(len(tokens.ids))) for tokens in tokenizer.encode(PROBES)]
    [ours], [stock] = packed(batch, False), Padded(network, depth)(batch, False)
    # The median, since half precision moves a rare token ten times as far as most.
    if np.median(_moved(ours.cpu().numpy(), stock.cpu().numpy())) <= _allowed(dtype):
        return packed
    notice("The packed forward pass differs from this model's own, which runs in its place.")
    return None


def same_vectors(ours: Embed, own: Embed, dtype: torch.dtype) -> bool:
    """Tell whether our pooling gives the vectors of a sentence encoder's own `encode`."""
    expected = [own([probe]) for probe in PROBES]
    try:
        moved = [_moved(ours([p]), vector) for p, vector in zip(PROBES, expected, strict=True)]
    except Exception:  # a module may want any input, and fail in any way without it
        return False
    return bool(np.max(moved) <= _allowed(dtype))


def _moved(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    return np.linalg.norm(ours - theirs, axis=1) / np.linalg.norm(theirs, axis=1)


def _allowed(dtype: torch.dtype) -> float:
    return ROUNDING if dtype == torch.float32 else HALF_ROUNDING

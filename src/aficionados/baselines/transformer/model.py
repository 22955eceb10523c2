"""The model that the harness sees."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from pydantic import StrictInt

from aficionados.baselines.options import Positive, checked
from aficionados.baselines.transformer.bert import Bert
from aficionados.baselines.transformer.checkpoint import (
    is_causal,
    load_network,
    loading,
    locate,
    token_limit,
)
from aficionados.baselines.transformer.hardware import (
    choose_device,
    choose_dtype,
    limit_kernel_caches,
)
from aficionados.baselines.transformer.modernbert import ModernBert
from aficionados.baselines.transformer.packed import CPU_BATCH_TOKENS
from aficionados.baselines.transformer.padded import Padded
from aficionados.baselines.transformer.pooling import POOLINGS, Pooling, sentence_pooling
from aficionados.baselines.transformer.tokens import SpanTokenizer, Tokens
from aficionados.benchmark.model_info import ModelInfo
from aficionados.dataset.context import Context
from aficionados.plumbing.errors import AficionadosError, unknown

GPU_BATCH_TOKENS = 16_384
PACKED: tuple[type[Bert] | type[ModernBert], ...] = (Bert, ModernBert)


class Transformer:
    """A masked model, sentence encoder, causal model or encoder-decoder from Hugging Face.

    `name` is a Hub repository or a folder. `layer` counts from 0, the embeddings, or back from
    -1, the last. `batch_tokens` changes speed and memory, and the vectors only by rounding.
    """

    @checked
    def __init__(
        self,
        name: str | Path,
        revision: str | None = None,
        layer: StrictInt = -1,
        pooling: str = "auto",
        dtype: str = "auto",
        device: str = "auto",
        batch_tokens: Positive | None = None,
    ) -> None:
        if pooling not in POOLINGS:
            raise unknown("pooling", pooling, POOLINGS)
        limit_kernel_caches()
        place = choose_device(device)
        precision = choose_dtype(dtype, place)
        self._batch_tokens = batch_tokens or (
            CPU_BATCH_TOKENS * torch.get_num_threads() if place.type == "cpu" else GPU_BATCH_TOKENS
        )
        with loading(str(name)):
            checkpoint = locate(str(name), revision)
            config = checkpoint.load(transformers.AutoConfig)
            depth = _depth(layer, config)
            causal = is_causal(config)
            own = sentence_pooling(checkpoint) if pooling == "auto" else Pooling(pooling)
            self._pooling = own or Pooling("onward" if causal else "span")
            packed = next((kind for kind in PACKED if depth and kind.fits(config)), None)
            network = load_network(checkpoint, torch.float32 if packed else precision)
            network.requires_grad_(False).to(place)
            tokenizer = checkpoint.load(transformers.AutoTokenizer)
            # Without its files, a tokenizer loads with its special tokens and nothing else.
            if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
                raise AficionadosError(f"{name} has no tokenizer. Save one beside the weights.")
            sentence = checkpoint.json("sentence_bert_config.json") or {}
            limit = token_limit(network, tokenizer)
            limit = min(limit, sentence.get("max_seq_length") or limit)
            lower_case = sentence.get("do_lower_case", False)
            self._tokenizer = SpanTokenizer(tokenizer, limit, causal, lower_case)
        self._forward: Callable[[Sequence[Tokens]], torch.Tensor] = (
            packed(network, depth, precision) if packed else Padded(network, depth)
        )
        self.info = ModelInfo(
            name=checkpoint.name,
            revision=checkpoint.revision,
            dtype=str(precision).removeprefix("torch."),
            parameters=network.num_parameters(),
            settings={
                "layer": depth,
                "pooling": self._pooling.mode,
                "head": [type(module).__name__ for module in self._pooling.head],
                "max_tokens": limit,
                "device": place.type,
            },
        )

    @torch.inference_mode()
    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        if not contexts:
            return np.empty((0, 0), np.float32)
        encoded = [
            Tokens(tokens.ids, self._pooling.read(tokens.span, len(tokens.ids)))
            for tokens in self._tokenizer.encode(contexts)
        ]
        # Sorted in full, so that the batches do not depend on the order of the input.
        keys = [(-len(t.ids), len(t.span), t.span.start, t.ids) for t in encoded]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        vectors = [
            self._pooling.pool(self._forward(batch), [len(tokens.span) for tokens in batch])
            for batch in batches([encoded[index] for index in order], self._batch_tokens)
        ]
        return torch.cat(vectors).numpy()[np.argsort(order)]


def batches(longest_first: Sequence[Tokens], budget: int) -> Iterator[Sequence[Tokens]]:
    """Consecutive batches of at most `budget` tokens, padding included, or of one context."""
    start = 0
    while start < len(longest_first):
        count = max(1, budget // len(longest_first[start].ids))
        yield longest_first[start : start + count]
        start += count


def _depth(layer: int, config: Any) -> int:
    """How many layers run before the states are read."""
    count = (config if config.is_encoder_decoder else config.get_text_config()).num_hidden_layers
    if not -count - 1 <= layer <= count:
        raise AficionadosError(f"The layer must be from {-count - 1} to {count}, not {layer}.")
    return layer % (count + 1)

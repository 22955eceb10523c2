"""A causal model's likelihood of the event and its object, after the words before them.

For "began to read the letter": log P(the letter | … began to read), plus (1 − discount) times
log P(read | … began to). Unless `whole_object`, a long object is cut to "the" and its head.
"""

from collections import defaultdict
from collections.abc import Sequence
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from pydantic import StrictBool

from aficionados.core.context import Context
from aficionados.models.options import Natural, checked
from aficionados.models.pairs.network import (
    HeadedNetwork,
    Ids,
    Share,
    SharedPasses,
    States,
    batches,
)
from aficionados.models.pairs.reading import read_pair
from aficionados.plumbing.errors import AficionadosError

# Prefixes come in large batches, so that their endings of each length fill a batch too.
PREFIX_TOKENS = 4096


class _Ending(NamedTuple):
    row: int
    prefix: Ids
    event: Ids
    thing: Ids


class CausalLikelihood:
    """log P(object | prefix, event) + (1 − `discount`) × log P(event | prefix).

    The prefix is run once for all its candidates. It has `window` words before the span, and
    nothing after the span is read. Each candidate pays for every token of its object, so one of
    over two words is cut to "the" and its head, unless `whole_object` is true.
    """

    @checked
    def __init__(
        self,
        name: str | Path = "openai-community/gpt2",
        revision: str | None = None,
        window: Natural = 3,
        discount: Share = 0.25,
        whole_object: StrictBool = False,
        dtype: str = "float32",
        device: str = "auto",
    ) -> None:
        self._network = HeadedNetwork(name, revision, "CausalLM", dtype, device)
        tokenizer, config = self._network.tokenizer, self._network.model.config
        # The library lends BERT a causal head, behind which each token would see the next.
        masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        starts = [t for t in (tokenizer.bos_token_id, tokenizer.eos_token_id) if t is not None]
        if not starts or (masked and not getattr(config, "is_decoder", False)):
            raise AficionadosError(f"{name} is no causal model. Try it with masked-lm.")
        self._start, self._window, self._discount = starts[0], window, discount
        # Given a slice of the last positions, PyTorch runs the head one row at a time.
        head = self._network.model.get_output_embeddings()
        head.register_forward_pre_hook(lambda _module, inputs: inputs[0].contiguous())
        # Releases of the library differ in what they call it.
        arguments = signature(self._network.model.forward).parameters
        self._cache_argument = "cache" if "cache" in arguments else "past_key_values"
        self._passes: SharedPasses[Ids] = SharedPasses(self._read, len, PREFIX_TOKENS)
        self._whole_object = whole_object
        self.info = self._network.describe(
            "causal-lm", window=window, discount=discount, whole_object=whole_object
        )

    @torch.inference_mode()
    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> np.ndarray:
        event, thing = self._likelihoods(targets, candidates).T
        return thing + (1 - self._discount) * event

    def _likelihoods(self, targets: Sequence[Context], candidates: Sequence[Context]) -> np.ndarray:
        """A row for each pair: its event's log-probability, and its object's."""
        asked = defaultdict(list)
        for row, pair in enumerate(zip(targets, candidates, strict=True)):
            reading = read_pair(*pair).within(self._window)._replace(after="")
            if len(reading.thing.split()) > 2 and not self._whole_object:
                reading = reading._replace(thing=f" the {' of '.join(reading.heads)}")
            before, event, thing = self._network.pieces(reading, self._network.limit - 1)
            if event:
                prefix = (self._start, *before)
                asked[prefix].append(_Ending(row, prefix, event, thing))
        scores = np.zeros((len(targets), 2))
        for found in self._passes(asked):
            endings = (ending for prefix in found for ending in asked[prefix])
            for batch in batches(endings, lambda ending: len(ending.event + ending.thing)):
                for ending, each in zip(batch, self._continue(batch, found), strict=True):
                    cut = len(ending.event)
                    scores[ending.row] = sum(each[:cut]), sum(each[cut:])
        return scores

    def _read(self, prefixes: list[Ids]) -> list[States]:
        """For each prefix: the next token's log-probabilities, then every layer's keys, values."""
        ids = self._network.tensor(prefixes)
        cache = transformers.DynamicCache()
        logits = self._logits(ids, cache, logits_to_keep=1)
        if cache.get_seq_length() != ids.shape[1]:
            raise AficionadosError(f"{self.info.name} keeps no keys and values, which this needs.")
        parts = [part for layer in cache.layers for part in (layer.keys, layer.values)]
        return list(zip(logits[:, -1].float().log_softmax(-1), *parts, strict=True))

    def _continue(self, endings: list[_Ending], found: dict[Ids, States]) -> list[list[float]]:
        """The log-probability of each token of each ending."""
        ids = self._network.tensor([ending.event + ending.thing for ending in endings])
        states = [found[ending.prefix] for ending in endings]
        scores = torch.stack(
            [each[0][token] for each, token in zip(states, ids[:, 0], strict=True)]
        )
        if ids.shape[1] == 1:
            return scores[:, None].tolist()
        cache = transformers.DynamicCache()
        for layer in range(len(states[0]) // 2):
            keys, values = (torch.stack([s[2 * layer + at] for s in states]) for at in (1, 2))
            cache.update(keys, values, layer)
        logits = self._logits(ids[:, :-1], cache)
        later = logits.float().log_softmax(-1).gather(-1, ids[:, 1:, None])[..., 0]
        return torch.column_stack([scores, later]).tolist()

    def _logits(self, ids: torch.Tensor, cache: Any, **options: Any) -> torch.Tensor:
        options[self._cache_argument] = cache
        return self._network.model(ids, use_cache=True, **options).logits

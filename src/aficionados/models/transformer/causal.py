"""A causal language model that reads a prefix once, however many endings follow it."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from inspect import signature
from typing import Any, NamedTuple

import torch
import transformers

from aficionados.models.transformer.checkpoint import Checkpoint
from aficionados.models.transformer.hardware import Placement
from aficionados.models.transformer.headed import HeadedNetwork, Ids, unpadded_batches
from aficionados.plumbing.errors import AficionadosError

# How far a log-probability may differ between a pass in two parts and a whole one.
ROUNDING, HALF_ROUNDING = 5e-4, 0.25


class _Prefixes(NamedTuple):
    """A batch of prefixes that the model has read."""

    ids: torch.Tensor
    next_tokens: torch.Tensor  # for each prefix, every token's log-probability after it
    cache: Any  # the model's own states, or None if it cannot go on from them


class CausalNetwork(HeadedNetwork):
    """Gives the log-probabilities of tokens after a prefix.

    It goes on from the model's own cache, whatever its layers keep there. A model that cannot go on
    from its cache by several tokens at once reads each prefix again.

    Args:
        checkpoint: Where the model's files are.
        dtype: The name of the precision to compute in.
        placement: Where the weights go.
        remembered: How many of the latest prefixes `after` keeps from call to call.
    """

    def __init__(
        self, checkpoint: Checkpoint, dtype: str, placement: Placement, remembered: int
    ) -> None:
        super().__init__(checkpoint, "CausalLM", dtype, placement)
        config = self.model.config
        # The library lends BERT a causal head, behind which each token would see the next.
        masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        if masked and not getattr(config, "is_decoder", False):
            raise AficionadosError(f"{checkpoint.name} is no causal model. Try it with masked-lm.")
        # Given a slice of the last positions, PyTorch runs the head one row at a time.
        head = self.model.get_output_embeddings()
        head.register_forward_pre_hook(lambda _module, inputs: inputs[0].contiguous())
        arguments = signature(self.model.forward).parameters
        self._cache_name = "cache" if "cache" in arguments else "past_key_values"
        self._trims_logits = "logits_to_keep" in arguments
        self._remembered = lru_cache(remembered)(lambda prefix: self._read([prefix]))
        self.shares_prefixes = self._cache_agrees(ROUNDING if dtype == "float32" else HALF_ROUNDING)

    @torch.inference_mode()
    def likelihoods(self, pairs: Iterable[tuple[Ids, Ids]]) -> dict[tuple[Ids, Ids], list[float]]:
        """Give the log-probability of each token of the ending, for pairs of prefix and ending."""
        endings = defaultdict(list)
        for prefix, ending in pairs:
            endings[prefix].append(ending)
        found: dict[tuple[Ids, Ids], list[float]] = {}
        for prefixes in unpadded_batches(endings, len):
            read = self._read(prefixes)
            wanted = (
                (row, each) for row, prefix in enumerate(prefixes) for each in endings[prefix]
            )
            for batch in unpadded_batches(wanted, lambda pair: len(pair[1])):
                rows, ids = [row for row, _ in batch], self.tensor([each for _, each in batch])
                scores = read.next_tokens[rows, ids[:, 0].tolist()][:, None]
                if ids.shape[1] > 1:
                    tables = self._go_on(read, rows, ids[:, :-1], ids.shape[1] - 1)
                    later = tables.gather(-1, ids[:, 1:, None].to(tables.device))[..., 0]
                    scores = torch.column_stack([scores, later])
                keys = ((prefixes[row], ending) for row, ending in batch)
                found.update(zip(keys, scores.tolist(), strict=True))
        return found

    @torch.inference_mode()
    def after(self, prefix: Ids, rest: Ids, last: int = 1) -> torch.Tensor:
        """Read `prefix`, unless it is remembered, and then `rest`.

        Returns:
            For each of the `last` tokens of `rest`, a row with every token's log-probability of
            following it.
        """
        if not prefix or not self.shares_prefixes:
            return self._run(self.tensor([prefix + rest]), last, use_cache=False)[0][0]
        return self._go_on(self._remembered(prefix), [0], self.tensor([rest]), last)[0]

    def _read(self, prefixes: Sequence[Ids]) -> _Prefixes:
        ids = self.tensor(prefixes)
        tables, cache = self._run(ids, 1, use_cache=self.shares_prefixes)
        return _Prefixes(ids, tables[:, 0], cache)

    def _go_on(
        self, read: _Prefixes, rows: list[int], ids: torch.Tensor, last: int
    ) -> torch.Tensor:
        if not self.shares_prefixes:
            return self._run(torch.cat([read.ids[rows], ids], 1), last, use_cache=False)[0]
        cache = copy.deepcopy(read.cache)  # since a pass changes it
        cache.reorder_cache(self.tensor(rows))
        return self._run(ids, last, use_cache=True, **{self._cache_name: cache})[0]

    def _run(self, ids: torch.Tensor, last: int, **options: Any) -> tuple[torch.Tensor, Any]:
        if self._trims_logits:
            options["logits_to_keep"] = last
        output = self.model(ids, **options)
        return output.logits[:, -last:].float().log_softmax(-1), output.get(self._cache_name)

    def _cache_agrees(self, tolerance: float) -> bool:
        """Tell whether going on from the cache gives what a whole pass does, on a small probe."""
        ids = self.encode("The miller sold the ferry and mended a lantern in the orchard.")
        pairs = [(ids[a : a + 3], ids[b : b + 4]) for a, b in ((0, 3), (1, 5), (1, 4))]

        def scores(shared: bool) -> torch.Tensor:
            self.shares_prefixes = shared
            return torch.tensor(list(self.likelihoods(pairs).values()))

        whole = scores(shared=False)
        try:
            return torch.allclose(scores(shared=True), whole, rtol=0, atol=tolerance)
        except Exception:  # each architecture fails in its own way
            return False

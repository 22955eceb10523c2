"""A Hugging Face model with the head that it was trained with, as scorers and readers need it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import torch
import transformers
from pydantic import JsonValue

from aficionados.benchmark.model_info import ModelInfo
from aficionados.models.transformer.checkpoint import (
    Checkpoint,
    loading,
    locate,
    refuse_untokenised,
)
from aficionados.models.transformer.configs import token_limit
from aficionados.models.transformer.hardware import Placement, choose_dtype, input_device
from aficionados.models.transformer.remote_code import refuse_replaced_network
from aficionados.plumbing.errors import AficionadosError

BATCH_TOKENS = 1024

Ids = tuple[int, ...]
Key = TypeVar("Key", bound=Hashable)


def find_checkpoint(name: str | Path, revision: str | None, trusted: bool) -> Checkpoint:
    """Find a model on the Hub or in a folder, and word any failure for the user."""
    with loading(str(name)):
        return locate(str(name), revision, trusted)


def describe_model(
    kind: str, checkpoint: Checkpoint, model: Any, dtype: str, **settings: JsonValue
) -> ModelInfo:
    """Describe a loaded model for a result, under the name `KIND:REPOSITORY`."""
    if checkpoint.trusted:
        settings["trust_remote_code"] = True
    return ModelInfo(
        name=f"{kind}:{checkpoint.name}",
        revision=checkpoint.revision,
        dtype=dtype,
        parameters=sum(weights.numel() for weights in model.parameters()),
        settings={**settings, "device": input_device(model).type},
    )


class HeadedNetwork:
    """A loaded model and its tokenizer.

    Args:
        checkpoint: Where the model's files are.
        head: The end of the name of an auto class of `transformers`, such as `MaskedLM`.
        dtype: The name of the precision to compute in.
        placement: Where the weights go.

    Attributes:
        limit: The most tokens that the model reads at once.
    """

    def __init__(self, checkpoint: Checkpoint, head: str, dtype: str, placement: Placement) -> None:
        name = checkpoint.name
        with loading(name):
            if not checkpoint.trusted:
                refuse_replaced_network(
                    name, checkpoint.json("config.json") or {}, can_ignore=False
                )
            kind = getattr(transformers, f"AutoModelFor{head}")
            model, report = checkpoint.load_weights(kind, choose_dtype(dtype), placement)
            self.tokenizer = checkpoint.load(transformers.AutoTokenizer)
        # The library would fill a missing head with random numbers.
        if missing := sorted(report["missing_keys"]):
            raise AficionadosError(f"{name} is no {head} model: it lacks the weights {missing[0]}.")
        refuse_untokenised(name, self.tokenizer)
        self.model = placement.move(model.eval().requires_grad_(False))
        self.device = input_device(self.model)
        # Mapped from their file, weights may be unaligned, which slows every product.
        for weights in self.model.parameters():
            if weights.is_cpu:
                weights.data = weights.data.clone()
        self.limit = token_limit(self.model.base_model, self.tokenizer)

    def tensor(self, rows: Any) -> torch.Tensor:
        """Make a tensor on the device that takes the model's input."""
        return torch.tensor(rows, device=self.device)

    def encode(self, text: str, special_tokens: bool = False) -> Ids:
        """Turn a text into token ids, however long it is."""
        return tuple(
            self.tokenizer(text, add_special_tokens=special_tokens, verbose=False).input_ids
        )


def unpadded_batches(keys: Iterable[Key], length: Callable[[Key], int]) -> Iterator[list[Key]]:
    """Group the distinct keys into batches of one length in tokens, so that none needs padding."""
    by_length = defaultdict(list)
    for key in dict.fromkeys(keys):
        by_length[length(key)].append(key)
    for tokens, same in by_length.items():
        size = max(1, BATCH_TOKENS // max(1, tokens))
        for start in range(0, len(same), size):
            yield same[start : start + size]

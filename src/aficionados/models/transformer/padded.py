"""The stock forward pass of any architecture, on a padded batch."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from aficionados.models.transformer.hardware import input_device
from aficionados.models.transformer.tokens import Tokens


class Padded:
    """Runs the library's own forward pass, and reads the states after `depth` layers."""

    def __init__(self, network: Any, depth: int) -> None:
        self.network = network
        config = network.config.get_text_config()
        config.use_cache = False
        self.depth, self.is_last = depth, depth == config.num_hidden_layers
        self.padding = getattr(config, "pad_token_id", None) or 0

    def __call__(self, batch: Sequence[Tokens], every_layer: bool) -> Iterator[torch.Tensor]:
        """Yield the states of the batch's spans: at every layer from 0, or only at the last."""
        width = max(len(tokens.ids) for tokens in batch)
        ids = [tokens.ids + [self.padding] * (width - len(tokens.ids)) for tokens in batch]
        seen = [[1] * len(tokens.ids) + [0] * (width - len(tokens.ids)) for tokens in batch]
        output = self.network(
            input_ids=torch.tensor(ids, device=input_device(self.network)),
            attention_mask=torch.tensor(seen, device=input_device(self.network)),
            output_hidden_states=every_layer or not self.is_last,
            return_dict=True,
        )
        last = output.last_hidden_state if self.is_last else output.hidden_states[self.depth]
        for layer in [*(output.hidden_states[: self.depth] if every_layer else ()), last]:
            yield torch.cat(
                [row[t.span.start : t.span.stop] for row, t in zip(layer, batch, strict=True)]
            )

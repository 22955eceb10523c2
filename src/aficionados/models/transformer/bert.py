"""The forward pass of BERT and its kin over packed tokens."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from aficionados.models.transformer.configs import first_position
from aficionados.models.transformer.packed import Linear, Queries, attend, pack
from aficionados.models.transformer.tokens import Tokens


class Bert:
    """Runs the first `depth` layers of a BERT on a batch with no padding.

    Matrix products run in `dtype`. The residual stream, where rounding adds up, stays in float32.
    """

    model_types = ("bert", "roberta", "xlm-roberta", "camembert")

    @staticmethod
    def fits(config: Any) -> bool:
        """Tell whether this pass can compute a network with this config."""
        return config.hidden_act == "gelu" and not config.is_decoder

    def __init__(self, network: Any, depth: int, dtype: torch.dtype) -> None:
        self.device = network.device
        self.embeddings = network.embeddings
        self.first_position = first_position(network)
        heads = network.config.num_attention_heads
        self.layers = [_Layer(layer, heads, dtype) for layer in network.encoder.layer[:depth]]

    def __call__(self, batch: Sequence[Tokens], every_layer: bool) -> Iterator[torch.Tensor]:
        """Yield the states of the batch's spans: at every layer from 0, or only at the last."""
        packed = pack(batch, self.device)
        states = self.embeddings(
            input_ids=packed.ids[None],
            token_type_ids=torch.zeros_like(packed.ids)[None],
            position_ids=packed.every.positions[None] + self.first_position,
        )[0]
        for layer in self.layers:
            if every_layer:
                yield states[packed.read.rows]
            states = layer(states, packed.read if layer is self.layers[-1] else packed.every)
        yield states if self.layers else states[packed.read.rows]


class _Layer:
    def __init__(self, layer: Any, heads: int, dtype: torch.dtype) -> None:
        self.heads, self.dtype = heads, dtype
        attention = layer.attention
        self.query, self.key, self.value, self.mix, self.up, self.down = (
            Linear(module.weight, module.bias, dtype)
            for module in (
                attention.self.query,
                attention.self.key,
                attention.self.value,
                attention.output.dense,
                layer.intermediate.dense,
                layer.output.dense,
            )
        )
        self.attention_norm, self.output_norm = attention.output.LayerNorm, layer.output.LayerNorm

    def __call__(self, states: torch.Tensor, queries: Queries) -> torch.Tensor:
        x = states.to(self.dtype)
        query = self.query(x[queries.rows])
        attended = attend(query, self.key(x), self.value(x), queries, self.heads)
        states = self.attention_norm(states[queries.rows].add_(self.mix(attended)))
        return self.output_norm(states.add_(self.down(self.up(states.to(self.dtype), gelu=True))))

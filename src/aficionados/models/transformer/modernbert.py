"""The forward pass of ModernBERT over packed tokens."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from aficionados.models.transformer.packed import Linear, Queries, attend, pack, split_linear
from aficionados.models.transformer.tokens import Tokens


class ModernBert:
    """Runs the first `depth` layers of a ModernBERT on a batch with no padding.

    Matrix products run in `dtype`. The residual stream, which has huge outliers, stays in float32.
    """

    model_types = ("modernbert",)

    @staticmethod
    def fits(config: Any) -> bool:
        """Tell whether this pass can compute a network with this config."""
        return config.hidden_activation == "gelu" and all(
            config.rope_parameters[kind]["rope_type"] == "default" for kind in config.layer_types
        )

    def __init__(self, network: Any, depth: int, dtype: torch.dtype) -> None:
        self.device = network.device
        self.embeddings, self.rotary = network.embeddings, network.rotary_emb
        self.layers = [_Layer(layer, network.config, dtype) for layer in network.layers[:depth]]
        is_last = depth == len(network.layers)
        self.final_norm = network.final_norm if is_last else torch.nn.Identity()

    def __call__(self, batch: Sequence[Tokens], every_layer: bool) -> Iterator[torch.Tensor]:
        """Yield the states of the batch's spans: at every layer from 0, or only at the last."""
        packed = pack(batch, self.device)
        states = self.embeddings(input_ids=packed.ids)
        turns = {}
        for kind in self.rotary.layer_types:
            cos, sin = self.rotary(states, packed.every.positions[None], kind)
            turns[kind] = torch.complex(cos, sin)[0, :, None].chunk(2, dim=-1)[0].contiguous()
        for layer in self.layers:
            if every_layer:
                yield states[packed.read.rows]
            queries = packed.read if layer is self.layers[-1] else packed.every
            states = layer(states, queries, turns[layer.kind])
        yield self.final_norm(states) if self.layers else states[packed.read.rows]


class _Layer:
    def __init__(self, layer: Any, config: Any, dtype: torch.dtype) -> None:
        self.heads, self.dtype, self.kind = config.num_attention_heads, dtype, layer.attention_type
        self.reach = config.sliding_window if self.kind == "sliding_attention" else None
        self.attention_norm, self.mlp_norm = layer.attn_norm, layer.mlp_norm
        # Rotation pairs feature i of a head with feature i + half. With the two side by side in
        # queries and keys alike, scores are the same and rotation is one complex product.
        order = torch.arange(3 * config.hidden_size).view(3, self.heads, 2, -1)
        rows = torch.cat([order[:2].transpose(2, 3).flatten(), order[2].flatten()])
        self.query, self.key, self.value = split_linear(layer.attn.Wqkv, rows.chunk(3), dtype)
        halves = torch.arange(layer.mlp.Wi.out_features).chunk(2)
        self.up, self.gate = split_linear(layer.mlp.Wi, halves, dtype)
        self.mix, self.down = (
            Linear(module.weight, module.bias, dtype) for module in (layer.attn.Wo, layer.mlp.Wo)
        )

    def __call__(self, states: torch.Tensor, queries: Queries, turns: torch.Tensor) -> torch.Tensor:
        x = self.attention_norm(states).to(self.dtype)
        query = self._rotate(self.query(x[queries.rows]), turns[queries.rows])
        key = self._rotate(self.key(x), turns)
        attended = attend(query, key, self.value(x), queries, self.heads, self.reach)
        states = states[queries.rows].add_(self.mix(attended))
        x = self.mlp_norm(states).to(self.dtype)
        return states.add_(self.down(self.up(x, gelu=True).mul_(self.gate(x))))

    def _rotate(self, states: torch.Tensor, turns: torch.Tensor) -> torch.Tensor:
        pairs = states.float().view(len(states), self.heads, -1, 2)
        torch.view_as_complex(pairs).mul_(turns)
        return pairs.flatten(1).to(self.dtype)

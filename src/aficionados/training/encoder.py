"""A Hugging Face network that is set up to learn."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from aficionados.core.context import Context
from aficionados.models.transformer.configs import text_config
from aficionados.models.transformer.model import GPU_BATCH_TOKENS
from aficionados.models.transformer.opening import Opened
from aficionados.models.transformer.packed import CPU_BATCH_TOKENS
from aficionados.models.transformer.padded import Padded
from aficionados.models.transformer.pooling import Pooling
from aficionados.models.transformer.states import StatePooler
from aficionados.models.transformer.tokens import SpanTokenizer
from aficionados.plumbing.errors import AficionadosError
from aficionados.training.settings import Tuning


class Learner:
    """Embeds contexts with a network whose chosen weights can learn."""

    def __init__(self, opened: Opened, settings: Tuning) -> None:
        self.network = opened.network
        self._depth = text_config(self.network.config).num_hidden_layers
        self._pooling = Pooling(settings.pooling)
        limit, mask, causal = opened.text_rules()
        assert limit is not None
        whole, cut = (
            SpanTokenizer(copy.deepcopy(opened.tokenizer), tokens, mask, causal, "", set())
            for tokens in (limit, min(limit, settings.max_tokens))
        )
        forward = Padded(self.network, self._depth)
        budget = CPU_BATCH_TOKENS if opened.device.type == "cpu" else GPU_BATCH_TOKENS
        self._scoring = StatePooler(whole, forward, budget)
        self._learning = replace(self._scoring, tokenizer=cut)
        self._unfreeze(settings.top_layers)

    def _unfreeze(self, top_layers: int | None) -> None:
        """Let the layers learn. Word embeddings stay fixed, since most words are rare here."""
        text = getattr(self.network, "language_model", self.network)  # of a multimodal model
        lists = (module for module in text.modules() if isinstance(module, torch.nn.ModuleList))
        layers = next((each for each in lists if len(each) == self._depth), None)
        if top_layers and layers is None:
            raise AficionadosError("This network's layers share weights, so all must learn.")
        (layers[-top_layers:] if top_layers and layers else text).requires_grad_(True)
        self.network.get_input_embeddings().requires_grad_(False)

    def weights(self) -> dict[str, torch.Tensor]:
        """Give the weights that learn, by name."""
        return {name: w for name, w in self.network.named_parameters() if w.requires_grad}

    def vectors(self, contexts: Sequence[Context]) -> torch.Tensor:
        """Embed contexts to learn from: cut to `max_tokens`, with dropout and gradients."""
        self.network.train()
        return self._learning.vectors(contexts, self._pooling)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Embed contexts as the saved model will."""
        self.network.eval()
        return self._scoring.embed(contexts, self._pooling)

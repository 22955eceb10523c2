"""A Hugging Face network that can learn."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from aficionados.core.context import Context
from aficionados.models.transformer.model import GPU_BATCH_TOKENS, reading
from aficionados.models.transformer.packed import CPU_BATCH_TOKENS
from aficionados.models.transformer.padded import Padded
from aficionados.models.transformer.pooling import Pooling
from aficionados.models.transformer.reader import StateReader
from aficionados.models.transformer.tokens import SpanTokenizer
from aficionados.plumbing.errors import AficionadosError
from aficionados.training.folder import open_encoder
from aficionados.training.settings import Tuning


class Learner:
    def __init__(self, name: str, revision: str | None, device: str, settings: Tuning) -> None:
        self.opened = opened = open_encoder(name, revision, device, settings.pooling)
        self.revision, self.network = opened.revision, opened.network
        self._pooling = Pooling(settings.pooling)
        limit, mask, causal = reading(opened)
        whole, cut = (
            SpanTokenizer(copy.deepcopy(opened.tokenizer), tokens, mask, causal, prompt="")
            for tokens in (limit, min(limit, settings.max_tokens))
        )
        forward = Padded(self.network, self.network.config.num_hidden_layers)
        budget = CPU_BATCH_TOKENS if opened.device.type == "cpu" else GPU_BATCH_TOKENS
        self._scoring = StateReader(whole, forward, budget)
        self._learning = replace(self._scoring, tokenizer=cut)
        self._unfreeze(settings.top_layers)

    def _unfreeze(self, top_layers: int | None) -> None:
        """Word embeddings stay fixed: most words are too rare here to move them well."""
        depth = self.network.config.num_hidden_layers
        lists = (m for m in self.network.modules() if isinstance(m, torch.nn.ModuleList))
        layers = next((each for each in lists if len(each) == depth), None)
        if top_layers and layers is None:
            raise AficionadosError("This network's layers share weights, so all must learn.")
        (layers[-top_layers:] if top_layers and layers else self.network).requires_grad_(True)
        self.network.get_input_embeddings().requires_grad_(False)

    def weights(self) -> dict[str, torch.Tensor]:
        """Those that learn."""
        return {name: w for name, w in self.network.named_parameters() if w.requires_grad}

    def vectors(self, contexts: Sequence[Context]) -> torch.Tensor:
        """With dropout and gradients."""
        self.network.train()
        return self._learning.vectors(contexts, self._pooling)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """As the saved model will."""
        self.network.eval()
        return self._scoring.embed(contexts, self._pooling)

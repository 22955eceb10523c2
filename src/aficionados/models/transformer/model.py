"""The model that the harness sees."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch
from pydantic import InstanceOf, StrictBool, StrictInt

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.vectors import Matrix
from aficionados.core.context import Context
from aficionados.models.options import Positive, checked
from aficionados.models.transformer.checkpoint import (
    Checkpoint,
    is_causal,
    loading,
    locate,
    text_config,
    token_limit,
)
from aficionados.models.transformer.hardware import limit_kernel_caches
from aficionados.models.transformer.opening import Opened, open_checkpoint, open_object
from aficionados.models.transformer.packed import CPU_BATCH_TOKENS
from aficionados.models.transformer.padded import Padded
from aficionados.models.transformer.pooling import POOLINGS, Pooling
from aficionados.models.transformer.projection import FILE, Projection
from aficionados.models.transformer.reader import LayerBatch, StateReader
from aficionados.models.transformer.tokens import SpanTokenizer, mask_token
from aficionados.models.transformer.verified import packed_pass, same_vectors
from aficionados.models.transformer.whole_texts import WholeTexts
from aficionados.plumbing.errors import AficionadosError, unknown

GPU_BATCH_TOKENS = 16_384
TRAINING_KEY = "aficionados_training"  # of config.json: what `aficionados train` did
_LAST_LAYER_ONLY = (
    "The modules of {} work only on its last layer. To read others, set the pooling too."
)


class Transformer:
    """A masked model, sentence encoder, causal model or encoder-decoder from Hugging Face.

    `name` is a Hub repository, a folder or a `SentenceTransformer`. `layer` counts from 0, the
    embeddings, or back from -1, the last. `batch_tokens` and `forward` change speed and memory,
    and the vectors only by rounding.
    """

    @checked
    def __init__(
        self,
        name: str | Path | InstanceOf[torch.nn.Module],
        revision: str | None = None,
        layer: StrictInt = -1,
        pooling: str = "auto",
        dtype: str | None = None,
        device: str = "auto",
        batch_tokens: Positive | None = None,
        prompt: str | None = None,
        prompt_name: str | None = None,
        forward: Literal["auto", "stock"] = "auto",
        trust_remote_code: StrictBool = False,
        ignore_remote_code: StrictBool = False,
    ) -> None:
        self._arguments = {key: value for key, value in locals().items() if key != "self"}
        if pooling not in POOLINGS:
            raise unknown("pooling", pooling, POOLINGS)
        if prompt is not None and prompt_name is not None:
            raise AficionadosError("Set the option prompt or prompt_name, not both.")
        if trust_remote_code and ignore_remote_code:
            raise AficionadosError("Set trust_remote_code or ignore_remote_code, not both.")
        limit_kernel_caches()
        named = isinstance(name, str | Path)
        with loading(str(name) if named else type(name).__name__):
            if named:
                checkpoint = locate(str(name), revision, trust_remote_code)
                opened = open_checkpoint(checkpoint, dtype or "float32", device, ignore_remote_code)
            else:
                opened = open_object(name, revision, dtype, device)
            prompt = _named_prompt(opened, prompt_name) if prompt is None else prompt
            on_cpu = CPU_BATCH_TOKENS * torch.get_num_threads()
            budget = batch_tokens or (on_cpu if opened.device.type == "cpu" else GPU_BATCH_TOKENS)
            self._name, self._pooling = opened.name, pooling
            settings = self._assemble(opened, layer, prompt, budget, forward == "stock")
            self._projection = None
            self._has_projection = named and "projection" in _training(opened)
            if self._has_projection and pooling == "auto":
                self._projection = _saved_projection(checkpoint, opened, settings["layer"])
                settings["head"] = ["Projection"]
        own = vars(self._projection).values() if self._projection else ()
        if_used = {
            "prompt": prompt,
            "forward": forward != "auto" and forward,
            "trust_remote_code": trust_remote_code,
            "ignore_remote_code": ignore_remote_code,
            "trained_by": _training(opened).get("command"),
        }
        self.info = ModelInfo(
            name=opened.name,
            revision=opened.revision,
            dtype=str(opened.dtype).removeprefix("torch."),
            parameters=sum(weights.numel() for weights in opened.whole.parameters())
            + sum(weights.size for weights in own),
            settings=settings | {key: value for key, value in if_used.items() if value},
        )

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        if not contexts:
            return np.empty((0, 0), np.float32)
        vectors = self._embed(contexts)
        return self._projection(vectors) if self._projection else vectors

    def embed_layers(
        self, contexts: Sequence[Context], poolings: Sequence[str] = ()
    ) -> Iterator[LayerBatch]:
        """Batch by batch, the vectors of every layer up to `layer`, from one forward pass."""
        chosen = {name: self._find_pooling(name) for name in poolings or [self._pooling]}
        if self._has_projection and "auto" in chosen:
            raise AficionadosError(_LAST_LAYER_ONLY.format(self._name))
        return self._reader.embed_layers(contexts, chosen)

    def __reduce__(self) -> tuple[Any, ...]:
        """Packed weights cannot be pickled, so a Dask worker builds the model anew."""
        return partial(Transformer, **self._arguments), ()

    def _assemble(
        self, opened: Opened, layer: int, prompt: str, budget: int, stock: bool
    ) -> dict[str, Any]:
        """Choose how vectors are computed, and return the settings that say what they are."""
        network, encoder = opened.network, opened.whole if opened.is_sentence_encoder else None
        limit, mask, causal = reading(opened)
        self._poolings: dict[str, Pooling] = {}
        depth = count = None
        if network is not None:
            count, depth = _layers(layer, network.config)
            # A causal model's first state is an outlier whatever its token, so no text goes
            # there. A sentence encoder, though, gets the tokens that it was trained with.
            start = causal and encoder is None
            tokenizer = opened.tokenizer if encoder is None else copy.deepcopy(opened.tokenizer)
            spans = SpanTokenizer(tokenizer, limit, mask, start, prompt)
            self._reader = StateReader(spans, Padded(network, count), budget)
            self._poolings = {mode: Pooling(mode) for mode in POOLINGS if mode != "auto"}
            if encoder is None:
                usual = "onward" if causal else "span"
                self._poolings["auto"] = self._find_pooling(_training(opened).get("pooling", usual))
        if encoder is not None:
            from aficionados.models.transformer import sentence

            encode = WholeTexts(encoder, limit, mask, prompt, budget).embed
            if network is not None and not encoder[0].processing_kwargs:
                own = sentence.own_pooling(encoder, prompt)
                if same_vectors(partial(self._reader.embed, pooling=own), encode, network.dtype):
                    self._poolings["auto"] = own

        as_saved = encoder is not None and self._pooling == "auto" and layer in (-1, count)
        packed = None
        if as_saved and (stock or "auto" not in self._poolings):
            self._embed: Any = encode
        else:
            pooling = self._find_pooling(self._pooling)
            assert depth is not None
            packed = None if stock else packed_pass(network, depth, opened.dtype, spans)
            self._reader = replace(self._reader, forward=packed or Padded(network, depth))
            self._embed = partial(self._reader.embed, pooling=pooling)
        if packed is None:
            opened.cast()
        if encoder is not None and self._pooling == "auto":
            pooled = sentence.settings(encoder, prompt)
        else:
            pooled = {"pooling": pooling.mode, "head": []}
        return {"layer": depth, **pooled, "max_tokens": limit, "device": opened.device.type}

    def _find_pooling(self, name: str) -> Pooling:
        if name not in POOLINGS:
            raise unknown("pooling", name, POOLINGS)
        if not self._poolings:
            raise AficionadosError(
                f"{self._name} gives only its own vector for a text, so neither a layer nor a "
                "pooling can be chosen."
            )
        if name not in self._poolings:
            raise AficionadosError(_LAST_LAYER_ONLY.format(self._name))
        return self._poolings[name]


def _training(opened: Opened) -> dict[str, Any]:
    return getattr(getattr(opened.network, "config", None), TRAINING_KEY, {})


def _saved_projection(checkpoint: Checkpoint, opened: Opened, layer: int) -> Projection:
    if layer != _layers(-1, opened.network.config)[0]:
        raise AficionadosError(_LAST_LAYER_ONLY.format(opened.name))
    if (file := checkpoint.file(FILE)) is None:
        raise AficionadosError(f"{opened.name} lacks its {FILE}, which training saved with it.")
    return Projection.load(file)


def _named_prompt(opened: Opened, name: str | None) -> str:
    saved = opened.whole.prompts if opened.is_sentence_encoder else {}
    if name is None:
        return saved.get(getattr(opened.whole, "default_prompt_name", None)) or ""
    if name not in saved:
        raise unknown("prompt_name", name, saved)
    return saved[name] or ""


def reading(opened: Opened) -> tuple[Any, str | None, bool]:
    """The limit in tokens, if there is one; what a mask becomes; and whether it is causal."""
    network = opened.network
    if network is None:
        network = opened.whole.transformers_model
        if network is None or not hasattr(opened.tokenizer, "backend_tokenizer"):
            return None, getattr(opened.tokenizer, "mask_token", None), False
    causal = is_causal(network.config)
    return token_limit(network, opened.tokenizer), mask_token(opened.tokenizer, causal), causal


def _layers(layer: int, config: Any) -> tuple[int, int]:
    """How many layers there are, and how many run before the states are read."""
    count = text_config(config).num_hidden_layers
    if not -count - 1 <= layer <= count:
        raise AficionadosError(f"The layer must be from {-count - 1} to {count}, not {layer}.")
    return count, layer % (count + 1)

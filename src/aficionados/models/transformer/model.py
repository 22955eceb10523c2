"""`Transformer`, the embedding model that `hf:NAME` loads."""

import copy
from collections.abc import Callable, Iterator, Sequence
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
from aficionados.models.transformer.checkpoint import Checkpoint, loading, locate
from aficionados.models.transformer.configs import text_config
from aficionados.models.transformer.hardware import DeviceMap, Placement, limit_kernel_caches
from aficionados.models.transformer.opening import (
    Opened,
    open_checkpoint,
    open_object,
    sentence_module,
)
from aficionados.models.transformer.packed import CPU_BATCH_TOKENS
from aficionados.models.transformer.padded import Padded
from aficionados.models.transformer.pooling import POOLINGS, Pooling
from aficionados.models.transformer.projection import FILE, Projection
from aficionados.models.transformer.states import LayerBatch, StatePooler
from aficionados.models.transformer.tokens import SpanTokenizer
from aficionados.models.transformer.verified import PROBES, packed_pass, same_vectors
from aficionados.models.transformer.whole_texts import WholeTexts
from aficionados.plumbing.errors import AficionadosError, unknown

GPU_BATCH_TOKENS = 16_384
TRAINING_KEY = "aficionados_training"  # of config.json: what `aficionados train` did
_LAST_LAYER_ONLY = (
    "The modules of {} work only on its last layer. To read others, set the pooling too."
)


class Transformer:
    """Embeds contexts with a masked model, sentence encoder, causal model or encoder-decoder.

    Args:
        name: A Hub repository, a folder, or a `SentenceTransformer` in memory.
        revision: A branch, tag or commit of the repository, or the hash that a folder must have.
        layer: The layer to read, from 0 for the embeddings, or back from -1 for the last.
        pooling: Which tokens make the vector, such as `span` or `mean`.
        dtype: The precision. The default is float32, or the precision of a model in memory.
        device: Where the model runs. The default tries CUDA, then MPS, then the CPU.
        batch_tokens: The most tokens in a batch. It changes the vectors only by rounding.
        prompt: A text to put before each context.
        prompt_name: The name of a prompt that was saved with a sentence encoder.
        forward: `stock` turns off our faster forward pass for BERT and its kin.
        trust_remote_code: Whether the checkpoint's own code may run.
        ignore_remote_code: Whether the library's own class may stand in for that code.
        task: The task that a sentence encoder's `encode` takes, as Jina's models need.
        truncate_dim: How many of the first dimensions of a sentence encoder's vectors to keep.
        device_map: How to spread the weights over devices, as `transformers` takes it.

    Attributes:
        shortened: The contexts that were cut around their spans to fit the model.
        mask_token: The token that each `[MASK]` becomes, or None if it stays as text.
    """

    _pooler: StatePooler  # of any model whose tokens' states can be read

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
        task: str | None = None,
        truncate_dim: Positive | None = None,
        device_map: DeviceMap | None = None,
    ) -> None:
        self._arguments = {key: value for key, value in locals().items() if key != "self"}
        if pooling not in POOLINGS:
            raise unknown("pooling", pooling, POOLINGS)
        if prompt is not None and prompt_name is not None:
            raise AficionadosError("Set the option prompt or prompt_name, not both.")
        if trust_remote_code and ignore_remote_code:
            raise AficionadosError("Set trust_remote_code or ignore_remote_code, not both.")
        limit_kernel_caches()
        placement, named = Placement(device, device_map), isinstance(name, str | Path)
        self.shortened: set[Context] = set()
        with loading(str(name) if named else type(name).__name__):
            if named:
                checkpoint = locate(str(name), revision, trust_remote_code)
                opened = open_checkpoint(
                    checkpoint, dtype or "float32", placement, ignore_remote_code
                )
            else:
                opened = open_object(name, revision, dtype, placement)
            self._name, self._pooling = opened.name, pooling
            if task or truncate_dim:
                _set_up_encode(opened, pooling, task, truncate_dim)
            prompt = _saved_prompt(opened, prompt_name) if prompt is None else prompt
            budget = batch_tokens or usual_batch_tokens(opened.device)
            stock = forward == "stock" or device_map is not None
            settings = self._assemble(opened, layer, prompt, task, budget, stock)
            if truncate_dim and (width := self._embed(PROBES).shape[1]) != truncate_dim:
                raise AficionadosError(f"{opened.name} has only {width} dimensions to keep.")
            self._projection = None
            self._has_projection = named and "projection" in _training(opened)
            if self._has_projection and pooling == "auto":
                self._projection = _saved_projection(checkpoint, opened, settings["layer"])
                settings["head"] = ["Projection"]
        self.shortened.clear()  # of any probe
        if_used = {
            "prompt": prompt,
            "task": task,
            "forward": forward != "auto" and forward,
            "trust_remote_code": trust_remote_code,
            "ignore_remote_code": ignore_remote_code,
            "trained_by": _training(opened).get("command"),
        }
        parameters = sum(weights.numel() for weights in opened.whole.parameters())
        self.info = ModelInfo(
            name=opened.name,
            revision=opened.revision,
            dtype=str(opened.dtype).removeprefix("torch."),
            parameters=parameters + (self._projection.parameters if self._projection else 0),
            settings=settings | {key: value for key, value in if_used.items() if value},
        )

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        """Give one vector for each context."""
        if not contexts:
            return np.empty((0, 0), np.float32)
        vectors = self._embed(contexts)
        return self._projection(vectors) if self._projection else vectors

    def embed_layers(
        self, contexts: Sequence[Context], poolings: Sequence[str] = ()
    ) -> Iterator[LayerBatch]:
        """Yield, batch by batch, the vectors of every layer up to `layer`, from one pass.

        Args:
            contexts: What to embed.
            poolings: The poolings to apply at each layer. The default is the model's own.
        """
        chosen = {name: self._find_pooling(name) for name in poolings or [self._pooling]}
        if self._has_projection and "auto" in chosen:
            raise AficionadosError(_LAST_LAYER_ONLY.format(self._name))
        return self._pooler.embed_layers(contexts, chosen)

    def __reduce__(self) -> tuple[Any, ...]:
        """Packed weights cannot be pickled, so a Dask worker builds the model anew."""
        return partial(Transformer, **self._arguments), ()

    def _assemble(
        self, opened: Opened, layer: int, prompt: str, task: str | None, budget: int, stock: bool
    ) -> dict[str, Any]:
        """Choose how vectors are computed, and return the settings that say what they are.

        There are two ways. We pool the states of the network's tokens ourselves, or a sentence
        encoder's own `encode` runs. For its saved pooling, ours is taken only if the two agree.
        """
        # A task may switch the network's weights inside `encode`, so the network is not read.
        network = None if task else opened.network
        encoder = opened.whole if opened.is_sentence_encoder else None
        rules = opened.text_rules()
        self.mask_token = rules.mask
        self._poolings: dict[str, Pooling] = {}
        depth = count = None
        if network is not None:
            count, depth = _layers(layer, network.config)
            self._set_up_pooler(opened, count, prompt, budget)
        if encoder is not None:
            encode = WholeTexts(encoder, rules, prompt, task, budget, self.shortened).embed
            if network is not None and not encoder[0].processing_kwargs:
                own = sentence_module().own_pooling(encoder, prompt)
                if same_vectors(partial(self._pooler.embed, pooling=own), encode, network.dtype):
                    self._poolings["auto"] = own

        as_saved = encoder is not None and self._pooling == "auto" and layer in (-1, count)
        packed = None
        self._embed: Callable[[Sequence[Context]], Any]
        if as_saved and (stock or "auto" not in self._poolings):
            self._embed = encode
        else:
            pooling = self._find_pooling(self._pooling)
            assert depth is not None
            if not stock:
                packed = packed_pass(network, depth, opened.dtype, self._pooler.tokenizer)
            self._pooler = replace(self._pooler, forward=packed or Padded(network, depth))
            self._embed = partial(self._pooler.embed, pooling=pooling)
        if packed is None:
            opened.cast()
        if encoder is not None and self._pooling == "auto":
            pooled = sentence_module().settings(encoder, prompt)
        else:
            pooled = {"pooling": pooling.mode, "head": []}
        return {"layer": depth, **pooled, "max_tokens": rules.limit, "device": opened.device.type}

    def _set_up_pooler(self, opened: Opened, layers: int, prompt: str, budget: int) -> None:
        limit, mask, causal = opened.text_rules()
        assert limit is not None
        plain = not opened.is_sentence_encoder
        tokenizer = opened.tokenizer if plain else copy.deepcopy(opened.tokenizer)
        # A causal model's first state is an outlier whatever its token, so no text goes there.
        # A sentence encoder, though, gets the tokens that it was trained with.
        spans = SpanTokenizer(tokenizer, limit, mask, causal and plain, prompt, self.shortened)
        self._pooler = StatePooler(spans, Padded(opened.network, layers), budget)
        self._poolings = {mode: Pooling(mode) for mode in POOLINGS if mode != "auto"}
        if plain:
            usual = _training(opened).get("pooling", "onward" if causal else "span")
            self._poolings["auto"] = self._find_pooling(usual)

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


def usual_batch_tokens(device: torch.device) -> int:
    """Give the default number of tokens in a batch on a device."""
    return CPU_BATCH_TOKENS * torch.get_num_threads() if device.type == "cpu" else GPU_BATCH_TOKENS


def _set_up_encode(opened: Opened, pooling: str, task: str | None, dimensions: int | None) -> None:
    """Apply the options of a sentence encoder's `encode`, and refuse any that it would ignore."""
    if not opened.is_sentence_encoder or pooling != "auto":
        raise AficionadosError(
            "The options task and truncate_dim need a sentence encoder with its own pooling."
        )
    if task and "task" not in opened.whole.get_model_kwargs():
        raise AficionadosError(f"{opened.name} takes no task.")
    if dimensions:
        opened.whole.truncate_dim = dimensions


def _training(opened: Opened) -> dict[str, Any]:
    return getattr(getattr(opened.network, "config", None), TRAINING_KEY, {})


def _saved_projection(checkpoint: Checkpoint, opened: Opened, layer: int) -> Projection:
    if layer != text_config(opened.network.config).num_hidden_layers:
        raise AficionadosError(_LAST_LAYER_ONLY.format(opened.name))
    if (file := checkpoint.file(FILE)) is None:
        raise AficionadosError(f"{opened.name} lacks its {FILE}, which training saved with it.")
    return Projection.load(file)


def _saved_prompt(opened: Opened, name: str | None) -> str:
    saved = opened.whole.prompts if opened.is_sentence_encoder else {}
    if name is None:
        return saved.get(getattr(opened.whole, "default_prompt_name", None)) or ""
    if name not in saved:
        raise unknown("prompt_name", name, saved)
    return saved[name] or ""


def _layers(layer: int, config: Any) -> tuple[int, int]:
    """Count the network's layers, and those that run before the states are read."""
    count = text_config(config).num_hidden_layers
    if not -count - 1 <= layer <= count:
        raise AficionadosError(f"The layer must be from {-count - 1} to {count}, not {layer}.")
    return count, layer % (count + 1)

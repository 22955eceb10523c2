"""Opening a checkpoint, or a sentence encoder in memory, as a network and its tokenizer."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import torch
import transformers

from aficionados.models.transformer.checkpoint import (
    Checkpoint,
    load_network,
    refuse_slow_tokenizer,
    refuse_untokenised,
)
from aficionados.models.transformer.configs import is_causal, token_limit
from aficionados.models.transformer.hardware import Placement, choose_dtype, input_device
from aficionados.models.transformer.remote_code import refuse_replaced_network, replacement
from aficionados.models.transformer.tokens import mask_token
from aficionados.models.transformer.verified import PACKED
from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.progress import notice


class TextRules(NamedTuple):
    """How a model takes its text.

    Attributes:
        limit: The most tokens that it reads, or None if its tokenizer gives no offsets.
        mask: The token that each `[MASK]` becomes, or None if that stays as text.
        causal: Whether each token sees only those before it.
    """

    limit: int | None
    mask: str | None
    causal: bool


@dataclass(frozen=True)
class Opened:
    """A model that is loaded and placed.

    Attributes:
        name: Its name, for results and messages.
        revision: Its commit or its folder's hash, if known.
        whole: The sentence encoder, or else the network.
        network: The network whose tokens' states can be read. A static model has none.
        tokenizer: The network's tokenizer.
        is_sentence_encoder: Whether `whole` is from sentence-transformers.
        dtype: The precision to compute in. Weights that may be packed are still in float32.
    """

    name: str
    revision: str | None
    whole: Any
    network: Any
    tokenizer: Any
    is_sentence_encoder: bool
    dtype: torch.dtype

    @property
    def device(self) -> torch.device:
        """The device on which the model takes its input."""
        return input_device(self.whole)

    def cast(self) -> None:
        """Bring the weights to `dtype`. Buffers, such as rotary angles, keep their precision."""
        weights = [each for each in self.whole.parameters() if each.is_floating_point()]
        if weights and weights[0].dtype != self.dtype:
            for each in weights:
                each.data = each.data.to(self.dtype)

    def text_rules(self) -> TextRules:
        """Work out how the model takes its text."""
        network = self.whole.transformers_model if self.network is None else self.network
        if network is None or not hasattr(self.tokenizer, "backend_tokenizer"):
            return TextRules(None, getattr(self.tokenizer, "mask_token", None), False)
        causal, tokenizer = is_causal(network.config), self.tokenizer
        return TextRules(token_limit(network, tokenizer), mask_token(tokenizer, causal), causal)


def open_checkpoint(
    checkpoint: Checkpoint, dtype: str, placement: Placement, ignore_remote_code: bool = False
) -> Opened:
    """Load a checkpoint as a sentence encoder if it was saved as one, and else as a network."""
    name, precision = checkpoint.name, choose_dtype(dtype)
    modules = checkpoint.json("modules.json")
    first = PurePosixPath(modules[0]["path"] if modules else "")
    config = checkpoint.json(str(first / "config.json")) or {}
    if not checkpoint.trusted and not ignore_remote_code:
        refuse_replaced_network(name, config)  # before any weights are fetched
    may_be_packed = config.get("model_type") in PACKED and placement.device_map is None
    stored = torch.float32 if may_be_packed else precision
    is_sentence_encoder = modules is not None or config.get("model_type") == "model2vec"
    if is_sentence_encoder:
        if checkpoint.sentence_model_type() == "CrossEncoder":
            raise AficionadosError(
                f"{name} is a reranker, which gives no vector for a text. "
                "Evaluate cross-encoder, with this model as the option `name`."
            )
        sentence = sentence_module()
        whole = sentence.load(checkpoint, stored, placement)
        network, networks = sentence.text_network(whole), sentence.networks(whole)
        tokenizer: Any = getattr(whole, "tokenizer", None)
    else:
        whole = network = load_network(checkpoint, stored, placement)
        networks, tokenizer = [network], checkpoint.load(transformers.AutoTokenizer)
    if not ignore_remote_code:
        refuse_replaced_networks(name, networks)
    if network is not None:
        refuse_untokenised(name, tokenizer)
        refuse_slow_tokenizer(name, tokenizer)
    placement.move(whole.requires_grad_(False))
    return Opened(
        name, checkpoint.revision, whole, network, tokenizer, is_sentence_encoder, precision
    )


def open_object(
    model: Any, revision: str | None, dtype: str | None, placement: Placement
) -> Opened:
    """Borrow a sentence encoder in memory. By default it keeps its device and its precision."""
    if placement.device_map is not None:
        raise AficionadosError("A model that is loaded already takes no device_map.")
    sentence, name = sentence_module(), type(model).__name__
    whole = sentence.borrow(model)
    if placement.device != "auto":
        placement.move(whole)
    precision = choose_dtype(dtype) if dtype else whole.dtype or torch.float32
    for config in _built_in_configs(sentence.networks(whole)):
        if message := replacement(f"This {name}", config):
            notice(f"{message} It is scored as you loaded it.")
    network, tokenizer = sentence.text_network(whole), getattr(whole, "tokenizer", None)
    return Opened(name, revision, whole, network, tokenizer, True, precision)


def sentence_module() -> Any:
    """Import our module for sentence encoders, whose library takes seconds to import."""
    require("sentence_transformers", "baselines")
    from aficionados.models.transformer import sentence

    return sentence


def refuse_replaced_networks(name: str, networks: list[Any], can_ignore: bool = True) -> None:
    """Refuse a loaded network of the library's own that stands in for a checkpoint's code."""
    for config in _built_in_configs(networks):
        refuse_replaced_network(name, config, can_ignore)


def _built_in_configs(networks: list[Any]) -> list[dict[str, Any]]:
    return [n.config.to_dict() for n in networks if type(n).__module__.startswith("transformers.")]

"""From a name, a folder or an object in memory to a network and its tokenizer."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import torch
import transformers

from aficionados.models.transformer.checkpoint import Checkpoint, load_network
from aficionados.models.transformer.hardware import choose_device, choose_dtype
from aficionados.models.transformer.remote_code import replacement
from aficionados.models.transformer.verified import PACKED
from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.progress import notice


@dataclass(frozen=True)
class Opened:
    name: str
    revision: str | None
    whole: Any  # the sentence encoder, or else the network
    network: Any  # None if no states of tokens can be read, as in a static model
    tokenizer: Any
    is_sentence_encoder: bool
    device: torch.device
    dtype: torch.dtype  # to compute in; weights that may be packed are still in float32

    def cast(self) -> None:
        """Bring the weights to `dtype`. Buffers, such as rotary angles, keep their precision."""
        weights = [each for each in self.whole.parameters() if each.is_floating_point()]
        if weights and weights[0].dtype != self.dtype:
            for each in weights:
                each.data = each.data.to(self.dtype)


def open_checkpoint(
    checkpoint: Checkpoint, dtype: str, device: str, ignore_remote_code: bool
) -> Opened:
    place = choose_device(device)
    precision = choose_dtype(dtype)
    modules = checkpoint.json("modules.json")
    first = PurePosixPath(modules[0]["path"] if modules else "")
    config = checkpoint.json(str(first / "config.json")) or {}
    if not checkpoint.trusted and not ignore_remote_code:
        _refuse(replacement(checkpoint.name, config))  # before any weights are fetched
    stored = torch.float32 if config.get("model_type") in PACKED else precision
    is_sentence_encoder = modules is not None or config.get("model_type") == "model2vec"
    if is_sentence_encoder:
        sentence = _sentence()
        whole = sentence.load(checkpoint, stored)
        network, networks = sentence.text_network(whole), sentence.networks(whole)
        tokenizer: Any = getattr(whole, "tokenizer", None)
    else:
        whole = network = load_network(checkpoint, stored)
        networks, tokenizer = [network], checkpoint.load(transformers.AutoTokenizer)
    if not ignore_remote_code:
        _refuse(_replaced(checkpoint.name, networks))
    # Without its files, a tokenizer loads with its special tokens and nothing else.
    if network is not None and len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise AficionadosError(f"{checkpoint.name} has no tokenizer. Save one beside the weights.")
    whole.requires_grad_(False).to(place)
    name, revision = checkpoint.name, checkpoint.revision
    return Opened(name, revision, whole, network, tokenizer, is_sentence_encoder, place, precision)


def open_object(model: Any, revision: str | None, dtype: str | None, device: str) -> Opened:
    """Borrow a sentence encoder in memory. By default it keeps its device and its precision."""
    sentence, name = _sentence(), type(model).__name__
    whole = sentence.borrow(model)
    if device != "auto":
        whole.to(choose_device(device))
    own = whole.dtype or torch.float32
    precision = choose_dtype(dtype) if dtype else own
    if message := _replaced(f"This {name}", sentence.networks(whole)):
        notice(f"{message} It is scored as you loaded it.")
    network, tokenizer = sentence.text_network(whole), getattr(whole, "tokenizer", None)
    return Opened(name, revision, whole, network, tokenizer, True, whole.device, precision)


def _sentence() -> Any:
    require("sentence_transformers", "baselines")
    from aficionados.models.transformer import sentence

    return sentence


def _replaced(name: str, networks: list[Any]) -> str | None:
    built_in = [each for each in networks if type(each).__module__.startswith("transformers.")]
    return next(filter(None, (replacement(name, n.config.to_dict()) for n in built_in)), None)


def _refuse(message: str | None) -> None:
    if message:
        raise AficionadosError(
            f"{message} Set the option trust_remote_code=true to run that code, or "
            "ignore_remote_code=true if you know the two to be the same."
        )

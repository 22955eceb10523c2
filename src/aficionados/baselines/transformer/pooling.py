"""From the states of a context's tokens to one vector."""

from dataclasses import dataclass

import torch
from safetensors.torch import load_file

from aficionados.baselines.transformer.checkpoint import Checkpoint
from aficionados.plumbing.errors import AficionadosError

POOLINGS = ("auto", "span", "onward", "mean", "max", "cls", "last")
_SENTENCE_MODES = {
    "mean": "mean",
    "mean_tokens": "mean",
    "max": "max",
    "max_tokens": "max",
    "cls": "cls",
    "cls_token": "cls",
    "lasttoken": "last",
}
_ACTIVATIONS = {"Tanh": torch.nn.Tanh, "Identity": torch.nn.Identity}


@dataclass(frozen=True)
class Pooling:
    """Which tokens are read, and the modules that a sentence encoder puts after them."""

    mode: str
    head: tuple[torch.nn.Module, ...] = ()

    def read(self, span: range, length: int) -> range:
        return {
            "span": span,
            "onward": range(span.start, length),
            "cls": range(1),
            "last": range(length - 1, length),
        }.get(self.mode, range(length))

    def pool(self, states: torch.Tensor, counts: list[int]) -> torch.Tensor:
        """One float32 row for each `counts[i]` consecutive rows of `states`."""
        reduce = torch.amax if self.mode == "max" else torch.mean
        vectors = torch.stack([reduce(rows, 0) for rows in states.cpu().float().split(counts)])
        for module in self.head:
            vectors = module(vectors)
        return vectors


class Normalize(torch.nn.Module):
    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.normalize(vectors, dim=1)


def sentence_pooling(checkpoint: Checkpoint) -> Pooling | None:
    """The pooling that a sentence-transformers model declares, or None for any other model."""
    modules = checkpoint.json("modules.json")
    if modules is None:
        return None
    mode, head = "mean", []
    for module in modules:
        kind, path = module["type"].rpartition(".")[2], module["path"]
        if kind == "Pooling":
            mode = _mode(checkpoint, path)
        elif kind == "Dense":
            head += _dense(checkpoint, path)
        elif kind == "Normalize":
            head.append(Normalize())
        elif kind != "Transformer":
            raise _unsupported(checkpoint, f"the module {kind}")
    return Pooling(mode, tuple(head))


def _mode(checkpoint: Checkpoint, path: str) -> str:
    config = checkpoint.json(f"{path}/config.json")
    if config is None:
        raise AficionadosError(f"{checkpoint.name} lacks {path}/config.json.")
    prefix = "pooling_mode_"
    flags = [key.removeprefix(prefix) for key in config if key.startswith(prefix) and config[key]]
    mode = str(config.get("pooling_mode") or "+".join(flags))
    if mode not in _SENTENCE_MODES:
        raise _unsupported(checkpoint, f"the pooling {mode}")
    return _SENTENCE_MODES[mode]


def _dense(checkpoint: Checkpoint, path: str) -> list[torch.nn.Module]:
    config = checkpoint.json(f"{path}/config.json")
    weights = checkpoint.file(f"{path}/model.safetensors")
    if config is None or weights is None:
        raise _unsupported(checkpoint, f"a module {path} that is not saved as safetensors")
    activation = config["activation_function"].rpartition(".")[2]
    if activation not in _ACTIVATIONS:
        raise _unsupported(checkpoint, f"the activation {activation}")
    linear = torch.nn.Linear(config["in_features"], config["out_features"], config["bias"])
    torch.nn.ModuleDict({"linear": linear}).load_state_dict(load_file(weights))
    return [linear, _ACTIVATIONS[activation]()]


def _unsupported(checkpoint: Checkpoint, what: str) -> AficionadosError:
    return AficionadosError(
        f"{checkpoint.name} uses {what}, which is not supported. Set the pooling option, or "
        "score a function of your own that calls sentence-transformers."
    )

"""Score an embedding function on who is meant, and on what is left unsaid."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aficionados.dataset.context import MASK, Context
from aficionados.plumbing.errors import AficionadosError

if TYPE_CHECKING:
    from aficionados.benchmark.evaluate import evaluate
    from aficionados.benchmark.loading import load_model
    from aficionados.benchmark.result import ModelInfo, Result
    from aficionados.dataset.protocols import Protocol

__all__ = [
    "MASK",
    "AficionadosError",
    "Context",
    "ModelInfo",
    "Protocol",
    "Result",
    "evaluate",
    "load_model",
]
__version__ = "0.1.0"

_LAZY = {
    "ModelInfo": "benchmark.result",
    "Protocol": "dataset.protocols",
    "Result": "benchmark.result",
    "evaluate": "benchmark.evaluate",
    "load_model": "benchmark.loading",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(f"aficionados.{_LAZY[name]}"), name)
    raise AttributeError(f"module 'aficionados' has no attribute {name!r}")

"""Choosing where a network runs, and in what precision."""

import os
from dataclasses import dataclass
from typing import Any

import torch

from aficionados.plumbing.errors import AficionadosError, require, unknown

DTYPES = ("float32", "bfloat16", "float16")
# One layer's shapes must fit, or its kernels are compiled again for every layer.
CACHED_SHAPES = 256

DeviceMap = str | dict[str, str | int]


@dataclass(frozen=True)
class Placement:
    """Where a model's weights go: on one device, or spread over several.

    Attributes:
        device: A name that `choose_device` takes.
        device_map: As `transformers` takes it, such as `auto`.
    """

    device: str = "auto"
    device_map: DeviceMap | None = None

    def __post_init__(self) -> None:
        choose_device(self.device)  # so that a wrong name is refused before any download
        if self.device_map is not None:
            if self.device != "auto":
                raise AficionadosError("Set the option device or device_map, not both.")
            require("accelerate", "baselines")

    def loading_options(self) -> dict[str, Any]:
        """Give the arguments with which `transformers` spreads the weights as it loads them."""
        return {} if self.device_map is None else {"device_map": self.device_map}

    def move(self, model: Any) -> Any:
        """Put a loaded model on its device, unless loading has spread it already."""
        return model.to(choose_device(self.device)) if self.device_map is None else model


def input_device(network: Any) -> torch.device:
    """Find the device on which a network takes its input."""
    # Weights that `device_map` has moved out of the way are on "meta" until they are needed.
    return torch.device("cpu") if network.device.type == "meta" else network.device


def choose_device(name: str) -> torch.device:
    """Find the named device. `auto` is CUDA if there is one, then MPS, then the CPU."""
    accelerators = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    present = [kind for kind, available in accelerators.items() if available]
    present += ["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if name == "auto":
        return torch.device(present[0])
    if name not in present:
        raise AficionadosError(
            f"This machine has no device {name!r}. Choices: auto, {', '.join(present)}."
        )
    return torch.device(name)


def choose_dtype(name: str) -> torch.dtype:
    """Find the named precision. None is chosen by the hardware, since it would move the scores."""
    if name not in DTYPES:
        raise unknown("dtype", name, DTYPES)
    return getattr(torch, name)


def has_onednn(device: torch.device, dtype: torch.dtype) -> bool:
    """Tell whether matrix products should go through the oneDNN library."""
    if device.type != "cpu" or not torch.backends.mkldnn.is_available():
        return False
    if dtype == torch.bfloat16:
        return torch.ops.mkldnn._is_mkldnn_bf16_supported()
    # With AVX2 alone, PyTorch's own product and GELU are faster than oneDNN's.
    return dtype == torch.float32 and torch.backends.cpu.get_cpu_capability() != "AVX2"


def limit_kernel_caches() -> None:
    """Bound the memory of oneDNN's compiled kernels, unless the user has set a bound.

    oneDNN keeps a kernel for each shape, and packed batches have a gigabyte's worth of shapes. It
    reads these limits once, at the process's first product.
    """
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, str(CACHED_SHAPES))

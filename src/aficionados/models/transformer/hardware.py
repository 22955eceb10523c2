"""Choosing where a network runs, and in what precision."""

import os

import torch

from aficionados.plumbing.errors import AficionadosError, unknown

DTYPES = ("float32", "bfloat16", "float16")
# One layer's shapes must fit, or its kernels are compiled again for every layer.
CACHED_SHAPES = 256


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

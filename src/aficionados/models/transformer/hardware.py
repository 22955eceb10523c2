"""Choosing where a network runs, and in what precision."""

import os
import platform

import torch

from aficionados.plumbing.errors import AficionadosError, unknown

DTYPES = ("auto", "float32", "bfloat16", "float16")
# One layer's shapes must fit, or its kernels are compiled again for every layer.
CACHED_SHAPES = 256


def choose_device(name: str) -> torch.device:
    present = ["cuda"] * torch.cuda.is_available() + ["mps"] * torch.backends.mps.is_available()
    present += ["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if name == "auto":
        return torch.device(present[0])
    if name not in present:
        raise AficionadosError(
            f"This machine has no device {name!r}. Choices: auto, {', '.join(present)}."
        )
    return torch.device(name)


def choose_dtype(name: str, device: torch.device) -> torch.dtype:
    if name not in DTYPES:
        raise unknown("dtype", name, DTYPES)
    if name == "auto":
        return torch.bfloat16 if has_bfloat16(device) else torch.float32
    return getattr(torch, name)


def has_bfloat16(device: torch.device) -> bool:
    """Whether bfloat16 runs in hardware. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    if device.type != "cpu" or not has_onednn(device, torch.bfloat16):
        return False
    return platform.machine() == "aarch64" or torch.cpu._is_avx512_bf16_supported()


def has_onednn(device: torch.device, dtype: torch.dtype) -> bool:
    """Whether products go through oneDNN."""
    if device.type != "cpu" or not torch.backends.mkldnn.is_available():
        return False
    if dtype == torch.bfloat16:
        return torch.ops.mkldnn._is_mkldnn_bf16_supported()
    # With AVX2 alone, PyTorch's own product and GELU are faster than oneDNN's.
    return dtype == torch.float32 and torch.backends.cpu.get_cpu_capability() != "AVX2"


def limit_kernel_caches() -> None:
    """oneDNN keeps a kernel for each shape, and packed batches have a gigabyte's worth of shapes.

    It and PyTorch's wrapper of it read these limits once, at the process's first product.
    """
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, str(CACHED_SHAPES))

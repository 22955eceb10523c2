"""What a result records about the machine that made it."""

import os
import platform
import re
import sys
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from aficionados import __version__
from aficionados.plumbing.record import Record

_PACKAGES = "numpy scipy gensim sentence_transformers tokenizers torch transformers"


class Environment(Record):
    """The versions of Python and of the libraries that a run used, and its hardware."""

    python: str
    packages: dict[str, str]
    hardware: str


def environment() -> Environment:
    """Describe this process. Only libraries that have been imported are listed."""
    packages = {"aficionados": __version__}
    for name in filter(sys.modules.__contains__, _PACKAGES.split()):
        try:
            packages[name] = version(name)
        except PackageNotFoundError:
            continue
    return Environment(python=platform.python_version(), packages=packages, hardware=hardware())


def hardware() -> str:
    """Name the processor, the system, and the GPU if one is in use."""
    linux = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", linux.read_text()) if linux.exists() else None
    processor = named[1] if named else platform.processor() or platform.machine()
    parts = [processor, f"{os.cpu_count()} cores", platform.system()]
    if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
        parts.append(torch.cuda.get_device_name())
    return ", ".join(parts)

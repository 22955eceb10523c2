"""ELMo (Peters et al., 2018) in plain PyTorch, on the official weights."""

from aficionados.plumbing.errors import require

require("h5py", "baselines")
require("torch", "baselines")

from aficionados.baselines.elmo.model import Elmo  # noqa: E402

__all__ = ["Elmo"]

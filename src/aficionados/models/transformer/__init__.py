"""Any Hugging Face text model as a baseline."""

from aficionados.plumbing.errors import require

require("torch", "baselines")
require("transformers", "baselines")

from aficionados.models.transformer.model import Transformer  # noqa: E402

__all__ = ["Transformer"]

"""Hugging Face text models: loading them, and embedding contexts with them (`hf:NAME`)."""

from aficionados.plumbing.errors import require

require("torch", "baselines")
require("transformers", "baselines")

from aficionados.models.transformer.model import Transformer  # noqa: E402

__all__ = ["Transformer"]

"""Pair scorers made of Hugging Face models."""

from aficionados.plumbing.errors import require

require("torch", "baselines")
require("transformers", "baselines")

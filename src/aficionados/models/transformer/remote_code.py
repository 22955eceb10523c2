"""Checkpoints that bring code of their own, which `auto_map` names in their config."""

from collections.abc import Mapping
from typing import Any

from transformers import CONFIG_MAPPING

from aficionados.plumbing.errors import AficionadosError

_NETWORKS = ("AutoModel", "AutoModelForMaskedLM", "AutoModelForCausalLM", "AutoModelForSeq2SeqLM")
# For these, the class in `transformers` is a port of the checkpoint's own code.
_PORTED = ("eurobert", "gte", "jina_embeddings_v3", "nomic_bert")


def own_classes(config: Mapping[str, Any]) -> list[str]:
    """List the auto classes for which the checkpoint has a network of its own."""
    return [kind for kind in _NETWORKS if kind in (config.get("auto_map") or ())]


def replacement(name: str, config: Mapping[str, Any]) -> str | None:
    """Say so if, without the checkpoint's code, `transformers` would build another network."""
    kind = config.get("model_type")
    if not own_classes(config) or kind in _PORTED or kind not in CONFIG_MAPPING:
        return None
    return (
        f"{name} has code of its own for its network (auto_map), and without that code "
        f"transformers builds its own {kind}, which may be another network."
    )


def refuse_replaced_network(name: str, config: Mapping[str, Any], can_ignore: bool = True) -> None:
    """Refuse to score another network in place of a checkpoint's own.

    Args:
        name: The checkpoint's name.
        config: Its config.
        can_ignore: Whether the model takes the option `ignore_remote_code`.
    """
    if message := replacement(name, config):
        advice = "Type --option trust_remote_code=true to run that code"
        if can_ignore:
            advice += ", or ignore_remote_code=true if you know the two to be the same"
        raise AficionadosError(f"{message} {advice}.")

"""What a Hugging Face config says of its text network, whatever the architecture."""

from typing import Any

import transformers

USUAL_TOKEN_LIMIT = 512


def text_config(config: Any) -> Any:
    """Find the part of a config that describes the text network. A multimodal one nests it."""
    return config if config.is_encoder_decoder else config.get_text_config()


def is_causal(config: Any) -> bool:
    """Tell whether each token sees only the tokens before it."""
    if config.is_encoder_decoder:
        return False
    for part in (config, config.get_text_config()):
        # The other value, "vision", leaves text causal.
        both_ways = getattr(part, "use_bidirectional_attention", None) in (True, "all")
        if both_ways or getattr(part, "is_causal", None) is False:
            return False
    if type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING:
        return getattr(config, "is_decoder", False)
    own = getattr(config, "auto_map", None) or {}
    return (
        type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
        or type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
        or ("AutoModelForCausalLM" in own and "AutoModelForMaskedLM" not in own)
    )


def first_position(network: Any) -> int:
    """Find the first token's position. RoBERTa and its kin start after the padding token's id."""
    table = getattr(getattr(network, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return 0 if padding is None else padding + 1


def token_limit(network: Any, tokenizer: Any) -> int:
    """Find the most tokens that a network reads at once."""
    positions = getattr(text_config(network.config), "max_position_embeddings", None) or 0
    limits = (positions - first_position(network), tokenizer.model_max_length)
    # A tokenizer with no limit reports an enormous one.
    return min((limit for limit in limits if 0 < limit < 10**9), default=USUAL_TOKEN_LIMIT)

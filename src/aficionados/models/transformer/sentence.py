"""Loading and inspecting the models of sentence-transformers, a library that is slow to import."""

import copy
from functools import partial
from typing import Any

import sentence_transformers as library
import torch
import transformers
from sentence_transformers.sentence_transformer import modules

from aficionados.models.transformer.checkpoint import (
    NO_CODE,
    Checkpoint,
    encoder_of,
    refuse_missing,
)
from aficionados.models.transformer.hardware import Placement
from aficionados.models.transformer.pooling import ModulePooling
from aficionados.plumbing.errors import AficionadosError


def load(checkpoint: Checkpoint, dtype: torch.dtype, placement: Placement) -> Any:
    """Load a dense, sparse, static or cross-encoder, and refuse one that lacks weights."""
    name = str(checkpoint.folder or checkpoint.name)
    revision = None if checkpoint.folder else checkpoint.revision
    config = checkpoint.json("config.json") or {}
    if config.get("model_type") == "model2vec" and not checkpoint.file("modules.json"):
        parts = [modules.StaticEmbedding.load(name, revision=revision)]
        if config.get("normalize"):
            parts.append(modules.Normalize())
        return library.SentenceTransformer(modules=parts, device="cpu").eval()
    kinds: dict[str | None, Any] = {
        "SparseEncoder": library.SparseEncoder,
        # Its logits are wanted, and its config could name any function of PyTorch's to call.
        "CrossEncoder": partial(library.CrossEncoder, activation_fn=torch.nn.Identity()),
    }
    model = kinds.get(checkpoint.sentence_model_type(), library.SentenceTransformer)(
        name,
        revision=revision,
        device="cpu" if placement.device_map is None else None,
        trust_remote_code=checkpoint.trusted,
        model_kwargs={"dtype": dtype} | NO_CODE | placement.loading_options(),
    )
    for network in networks(model):
        # The library drops the loading report, but `transformers` marks each weight that it read.
        read = {k: hasattr(p, "_is_hf_initialized") for k, p in network.named_parameters()}
        if any(read.values()):
            refuse_missing(checkpoint.name, network, (key for key in read if not read[key]))
    return model.eval()


def borrow(model: Any) -> Any:
    """Copy a user's encoder, so that we may move it and change its mode. The weights are shared."""
    if not isinstance(model, library.SentenceTransformer | library.SparseEncoder):
        raise AficionadosError(
            f"A {type(model).__name__} does not give one vector for a text. Pass a "
            "SentenceTransformer or a SparseEncoder, or a function of your own. For a reranker, "
            "evaluate cross-encoder with its name as the option `name`."
        )
    shared: dict[int, Any] = {
        id(weights): torch.nn.Parameter(weights.data, requires_grad=False)
        for weights in model.parameters()
        if type(weights) is torch.nn.Parameter
    }
    # A trainer hangs on the model card, and an ONNX or OpenVINO session cannot be copied.
    sessions = networks(model) if model.backend != "torch" else []
    shared |= {id(part): part for part in (model.model_card_data, *sessions)}
    return copy.deepcopy(model, shared).eval()


def networks(model: Any) -> list[Any]:
    """List the Hugging Face networks inside an encoder. A router may have several."""
    return [part.model for part in model.modules() if isinstance(part, modules.Transformer)]


def text_network(model: Any) -> Any:
    """Give the encoder's first network, if its tokens can be found by character offsets."""
    first = model[0]
    readable = (
        isinstance(first, modules.Transformer)
        and isinstance(first.model, transformers.PreTrainedModel)
        and first.transformer_task == "feature-extraction"
        and first.module_output_name == "token_embeddings"
        and hasattr(first.tokenizer, "backend_tokenizer")
    )
    return encoder_of(first.model) if readable else None


def own_pooling(model: Any, prompt: str) -> ModulePooling:
    """Wrap the modules that follow the network as a pooling of its states."""
    rest = torch.nn.Sequential(*copy.deepcopy(list(model)[1:])).to("cpu", torch.float32)
    length = model.preprocess(["a"], prompt=prompt).get("prompt_length", 0)
    # Only then is it known that `cls` or `last` needs the state of one token alone.
    simple = len(rest) and type(rest[0]) is modules.Pooling and rest[0].include_prompt
    mode = settings(model, prompt)["pooling"] if simple else "own"
    return ModulePooling(mode, rest, length, model.truncate_dim)


def settings(model: Any, prompt: str) -> dict[str, Any]:
    """Describe the modules that follow the network, as a result records them."""
    found: dict[str, Any] = {"pooling": "own", "head": []}
    for part in list(model)[1:]:
        if isinstance(part, modules.Pooling):
            modes = [part.pooling_mode] if isinstance(part.pooling_mode, str) else part.pooling_mode
            found["pooling"] = "+".join(modes).replace("lasttoken", "last")
            if prompt and not part.include_prompt:
                found["include_prompt"] = False
        elif isinstance(part, modules.Dense):
            found["head"] += ["Linear", type(part.activation_function).__name__]
            if part.use_residual:
                found["head"].append("Residual")
        else:
            found["head"].append(type(part).__name__)
    dimensions = getattr(model, "truncate_dim", None)
    return found | ({"dimensions": dimensions} if dimensions else {})

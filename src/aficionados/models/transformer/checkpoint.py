"""Loading a model's files from the Hub or a folder, at one revision."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError

from aficionados.models.transformer.remote_code import own_classes
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, sha256

MODEL_FILES = {".bin", ".json", ".model", ".safetensors", ".txt"}
# A static sentence encoder and an adapter have no config.json.
_FIRST_FILES = ("config.json", "modules.json", "adapter_config.json")


@dataclass(frozen=True)
class Checkpoint:
    """A Hub repository at a commit, or a folder with the hash of its files."""

    name: str
    revision: str
    folder: Path | None
    trusted: bool = False  # whether its own code may run

    def file(self, path: str) -> Path | None:
        if self.folder:
            return self.folder / path if (self.folder / path).is_file() else None
        try:
            return Path(hf_hub_download(self.name, path, revision=self.revision))
        except EntryNotFoundError:
            return None

    def json(self, path: str) -> Any:
        file = self.file(path)
        return json.loads(read_text(file)) if file else None

    def load(self, auto_class: Any, **options: Any) -> Any:
        if self.folder is None:
            options["revision"] = self.revision
        return auto_class.from_pretrained(
            self.folder or self.name, trust_remote_code=self.trusted, **options
        )


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Silence the library's loading reports, and word its many kinds of error as ours."""
    logging = transformers.logging
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except AficionadosError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:400]
        raise AficionadosError(
            f"Cannot load {name!r} as a Hugging Face model, from a folder or the Hub: {cause}"
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def locate(name: str, revision: str | None, trusted: bool = False) -> Checkpoint:
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return Checkpoint(*_find_on_hub(name, revision), None, trusted)
    if not any((folder / file).is_file() for file in _FIRST_FILES):
        raise AficionadosError(f"{folder} is not a Hugging Face model: it has no config.json.")
    digest = _hash_folder(folder, trusted)
    if revision not in (None, digest):
        raise AficionadosError(f"The folder {folder} is at revision {digest}, not {revision}.")
    return Checkpoint(folder.resolve().name, digest, folder, trusted)


def _find_on_hub(name: str, revision: str | None) -> tuple[str, str]:
    """The repository and its commit. As in sentence-transformers, its own need no owner."""
    errors = []
    repositories = [name] if "/" in name else [name, f"sentence-transformers/{name}"]
    for file, repository in product(_FIRST_FILES, repositories):
        try:
            # The cache keeps each file under the commit that it came from.
            path = Path(hf_hub_download(repository, file, revision=revision))
            return repository, path.parent.name
        except (EntryNotFoundError, HfHubHTTPError) as error:
            errors.append(error)
    raise errors[0]


def _hash_folder(folder: Path, trusted: bool) -> str:
    # Numbered subfolders are a sentence encoder's modules; others hold training checkpoints.
    files = {*folder.glob("*"), *folder.glob("[0-9]*_*/**/*")}
    suffixes = MODEL_FILES | ({".py"} if trusted else set())
    if (folder / "modules.json").is_file():
        files |= {*folder.glob("*_[0-9]_[A-Z]*/**/*")}  # a Router's, such as query_0_Dense
        suffixes.add(".jinja")  # the chat template that it may put around each text
    listing = [
        (file.relative_to(folder).as_posix(), sha256(file))
        for file in sorted(files)
        if file.suffix in suffixes and file.is_file()
    ]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()


def load_network(checkpoint: Checkpoint, dtype: torch.dtype) -> Any:
    """The model without its head; of an encoder-decoder, the encoder."""
    own = own_classes(checkpoint.json("config.json") or {}) if checkpoint.trusted else []
    kind = own[0] if own else "AutoModel"
    model, report = checkpoint.load(
        getattr(transformers, kind), dtype=dtype, output_loading_info=True
    )
    refuse_missing(checkpoint.name, model, report["missing_keys"])
    return encoder_of(model if kind == "AutoModel" else model.base_model).eval()


def encoder_of(model: Any) -> Any:
    paired = hasattr(model, "encoder") and hasattr(model, "decoder")
    return model.get_encoder() if paired else model


def refuse_missing(name: str, model: Any, keys: Iterable[str]) -> None:
    """`transformers` fills the weights that a checkpoint lacks with random numbers."""
    unused = ("pooler.",) if encoder_of(model) is model else ("pooler.", "decoder.")
    if missing := sorted(key for key in keys if not key.startswith(unused)):
        raise AficionadosError(f"{name} lacks {len(missing)} of its weights, such as {missing[0]}.")


def text_config(config: Any) -> Any:
    """Find the part of a config that describes the text network. A multimodal one nests it."""
    return config if config.is_encoder_decoder else config.get_text_config()


def is_causal(config: Any) -> bool:
    """Whether a token sees only those before it."""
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
    """RoBERTa and its kin number positions from just after the padding token's id."""
    table = getattr(getattr(network, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return 0 if padding is None else padding + 1


def token_limit(network: Any, tokenizer: Any) -> int:
    """Find the most tokens that the network reads at once."""
    config = text_config(network.config)
    positions = (getattr(config, "max_position_embeddings", 0) or 0) - first_position(network)
    # A tokenizer with no limit reports an enormous one.
    stated = [limit for limit in (positions, tokenizer.model_max_length) if 0 < limit < 10**9]
    return min(stated, default=512)

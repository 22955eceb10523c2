"""Loading a model's files from the Hub or a folder, at one revision and with no remote code."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, sha256

MODEL_FILES = {".bin", ".json", ".model", ".safetensors", ".txt"}


@dataclass(frozen=True)
class Checkpoint:
    """A Hub repository at a commit, or a folder with the hash of its files."""

    name: str
    revision: str
    folder: Path | None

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
            self.folder or self.name, trust_remote_code=False, **options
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


def locate(name: str, revision: str | None) -> Checkpoint:
    folder = Path(name).expanduser()
    if not folder.is_dir():
        # The cache keeps each file under the commit that it came from.
        commit = Path(hf_hub_download(name, "config.json", revision=revision)).parent.name
        return Checkpoint(name, commit, None)
    if not (folder / "config.json").is_file():
        raise AficionadosError(f"{folder} is not a Hugging Face model: it has no config.json.")
    digest = _hash_folder(folder)
    if revision not in (None, digest):
        raise AficionadosError(f"The folder {folder} is at revision {digest}, not {revision}.")
    return Checkpoint(folder.resolve().name, digest, folder)


def _hash_folder(folder: Path) -> str:
    # Numbered subfolders are a sentence encoder's modules; others hold training checkpoints.
    files = sorted([*folder.glob("*"), *folder.glob("[0-9]*_*/*")])
    listing = [
        (file.relative_to(folder).as_posix(), sha256(file))
        for file in files
        if file.suffix in MODEL_FILES and file.is_file()
    ]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()


def load_network(checkpoint: Checkpoint, dtype: torch.dtype) -> Any:
    """The model without its head; of an encoder-decoder, the encoder."""
    model, report = checkpoint.load(transformers.AutoModel, dtype=dtype, output_loading_info=True)
    paired = hasattr(model, "encoder") and hasattr(model, "decoder")
    unused = ("pooler.", "decoder.") if paired else ("pooler.",)
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith(unused)):
        raise AficionadosError(
            f"{checkpoint.name} lacks {len(missing)} of its weights, such as {missing[0]}."
        )
    return (model.get_encoder() if paired else model).eval()


def is_causal(config: Any) -> bool:
    """Whether a token sees only those before it."""
    if config.is_encoder_decoder:
        return False
    if type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING:
        return getattr(config, "is_decoder", False)
    return type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING


def first_position(network: Any) -> int:
    """RoBERTa and its kin number positions from just after the padding token's id."""
    table = getattr(getattr(network, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return 0 if padding is None else padding + 1


def token_limit(network: Any, tokenizer: Any) -> int:
    positions = getattr(network.config, "max_position_embeddings", 0) - first_position(network)
    # A tokenizer with no limit reports an enormous one.
    stated = [limit for limit in (positions, tokenizer.model_max_length) if 0 < limit < 10**9]
    return min(stated, default=512)

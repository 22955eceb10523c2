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

from aficionados.models.transformer.hardware import Placement
from aficionados.models.transformer.remote_code import own_classes
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, sha256

MODEL_FILES = {".bin", ".json", ".model", ".safetensors", ".txt"}
# A static sentence encoder and an adapter have no config.json.
_FIRST_FILES = ("config.json", "modules.json", "adapter_config.json")
# A `.bin` file is a pickle, from which only tensors may be read. A checkpoint's own settings could
# otherwise ask for all of it, or for a kernel's code from any repository.
NO_CODE = {"weights_only": True, "allow_all_kernels": False}


@dataclass(frozen=True)
class Checkpoint:
    """A model's files: a Hub repository at one commit, or a folder.

    Attributes:
        name: The repository's name, or the folder's.
        revision: The commit, or the hash of the folder's files.
        folder: The folder, or None for a repository.
        trusted: Whether the checkpoint's own code may run.
    """

    name: str
    revision: str
    folder: Path | None
    trusted: bool = False

    def file(self, path: str) -> Path | None:
        """Find one of the checkpoint's files, if it has it, and download it if need be."""
        if self.folder:
            return self.folder / path if (self.folder / path).is_file() else None
        try:
            return Path(hf_hub_download(self.name, path, revision=self.revision))
        except EntryNotFoundError:
            return None

    def json(self, path: str) -> Any:
        """Read one of the checkpoint's JSON files, or give None if it has no such file."""
        file = self.file(path)
        return json.loads(read_text(file)) if file else None

    def sentence_model_type(self) -> str | None:
        """Name the class with which sentence-transformers saved the checkpoint, if it says."""
        return (self.json("config_sentence_transformers.json") or {}).get("model_type")

    def load(self, auto_class: Any, **options: Any) -> Any:
        """Load a part of the checkpoint with an auto class, such as `AutoTokenizer`."""
        if self.folder is None:
            options["revision"] = self.revision
        return auto_class.from_pretrained(
            self.folder or self.name, trust_remote_code=self.trusted, **options
        )

    def load_weights(
        self, auto_class: Any, dtype: torch.dtype, placement: Placement
    ) -> tuple[Any, dict[str, Any]]:
        """Load the model, with the library's report of the weights that it did not find."""
        options = NO_CODE | placement.loading_options()
        return self.load(auto_class, dtype=dtype, output_loading_info=True, **options)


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
    """Find a model in a folder or on the Hub, and pin its revision."""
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
    """Find the repository and its commit. A sentence-transformers model needs no owner's name."""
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


def load_network(checkpoint: Checkpoint, dtype: torch.dtype, placement: Placement) -> Any:
    """Load a model without its head. Of an encoder-decoder, only the encoder is kept."""
    own = own_classes(checkpoint.json("config.json") or {}) if checkpoint.trusted else []
    kind = own[0] if own else "AutoModel"
    model, report = checkpoint.load_weights(getattr(transformers, kind), dtype, placement)
    refuse_missing(checkpoint.name, model, report["missing_keys"])
    return encoder_of(model if kind == "AutoModel" else model.base_model).eval()


def encoder_of(model: Any) -> Any:
    """Give the encoder of an encoder-decoder, and any other model as it is."""
    paired = hasattr(model, "encoder") and hasattr(model, "decoder")
    return model.get_encoder() if paired else model


def refuse_missing(name: str, model: Any, keys: Iterable[str]) -> None:
    """Refuse a checkpoint that lacks weights, which `transformers` would fill at random."""
    unused = ("pooler.",) if encoder_of(model) is model else ("pooler.", "decoder.")
    if missing := sorted(key for key in keys if not key.startswith(unused)):
        raise AficionadosError(f"{name} lacks {len(missing)} of its weights, such as {missing[0]}.")


def refuse_untokenised(name: str, tokenizer: Any) -> None:
    """Refuse a tokenizer whose files are missing. It loads, but with special tokens alone."""
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise AficionadosError(f"{name} has no tokenizer. Save one beside the weights.")


def refuse_slow_tokenizer(name: str, tokenizer: Any) -> None:
    """Refuse a tokenizer that cannot say which characters each token came from."""
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise AficionadosError(
            f"{name} has only a slow tokenizer, which cannot say which tokens are in a span."
        )

"""Finding ELMo's two files, in a folder or by download, and reading them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import h5py
import numpy as np
from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, ValidationError

from aficionados.corpora.download import download
from aficionados.plumbing.errors import AficionadosError, invalid, unknown
from aficionados.plumbing.files import cache_dir, read_text, sha256

ADDRESS = "https://allennlp.s3.amazonaws.com/models/elmo"
RELEASES = {
    "original": "2x4096_512_2048cnn_2xhighway",
    "original-5.5b": "2x4096_512_2048cnn_2xhighway_5.5B",
    "medium": "2x2048_256_2048cnn_1xhighway",
    "small": "2x1024_128_2048cnn_1xhighway",
}
# Reported by a third party, since the publisher gives no checksums.
ORIGINAL_SHA256 = "a6b92b9ccbb13fe489faacd2221c795d4bebe84b75f8aded9d85ea464fa5c994"


class Convolutions(BaseModel):
    """The options of the network that makes a word's vector from its characters."""

    filters: list[tuple[PositiveInt, PositiveInt]]
    n_highway: int = Field(ge=0, le=100)
    max_characters_per_token: int = Field(ge=3, le=1000)
    activation: Literal["relu", "tanh"]


class Recurrence(BaseModel):
    """The options of the LSTMs."""

    n_layers: int = Field(ge=1, le=100)
    use_skip_connections: bool
    cell_clip: PositiveFloat
    proj_clip: PositiveFloat


class Options(BaseModel):
    """What the options file says, other than sizes that the weights show."""

    char_cnn: Convolutions
    lstm: Recurrence


@dataclass(frozen=True)
class Release:
    """One set of ELMo's weights, read from `file`, with its options."""

    name: str
    file: Path
    checksum: str
    options: Options
    arrays: dict[str, np.ndarray]


def load_release(weights: str) -> Release:
    """Read an official release by its name, or a folder that holds the same two files."""
    folder = _fetch(weights) if weights in RELEASES else Path(weights).expanduser()
    if not folder.is_dir():
        raise AficionadosError(f"{unknown('ELMo weights', weights, RELEASES)} Or give a folder.")
    options_file, file = _only(folder, "options.json"), _only(folder, "weights.hdf5")
    try:
        options = Options.model_validate_json(read_text(options_file, limit_mb=1))
    except ValidationError as error:
        raise invalid(options_file, error) from error
    arrays, checksum = _read_arrays(file), sha256(file)
    if odd := sorted(_array_names(options) ^ set(arrays)):
        raise AficionadosError(f"{file} and {options_file.name} disagree about {odd[0]}.")
    is_original = checksum == ORIGINAL_SHA256
    variant = weights if weights in RELEASES else folder.resolve().name
    return Release("elmo" if is_original else f"elmo ({variant})", file, checksum, options, arrays)


def lstm_arrays(direction: int, layer: int) -> list[str]:
    """Name the arrays of an LSTM's gate weights, gate bias and projection."""
    cell = f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell"
    return [f"{cell}/{name}" for name in ("W_0", "B", "W_P_0")]


def _array_names(options: Options) -> set[str]:
    layers = [("CNN", f"cnn_{index}") for index in range(len(options.char_cnn.filters))]
    for index in range(options.char_cnn.n_highway):
        layers += [(f"CNN_high_{index}", "carry"), (f"CNN_high_{index}", "transform")]
    layers.append(("CNN_proj", "proj"))
    names = {f"{group}/{kind}_{name}" for group, name in layers for kind in "Wb"}
    for layer in range(options.lstm.n_layers):
        names.update(lstm_arrays(0, layer), lstm_arrays(1, layer))
    return names | {"char_embed"}


def _fetch(weights: str) -> Path:
    release = RELEASES[weights]
    folder = cache_dir() / "elmo" / release
    advice = "With both files in a folder, pass --option weights=FOLDER."
    checksums = {
        f"elmo_{release}_options.json": None,
        f"elmo_{release}_weights.hdf5": ORIGINAL_SHA256 if weights == "original" else None,
    }
    for name, checksum in checksums.items():
        download(f"{ADDRESS}/{release}/{name}", folder / name, checksum, advice)
    return folder


def _only(folder: Path, ending: str) -> Path:
    found = [
        file
        for file in folder.iterdir()
        if file.name.lower().endswith(ending) and not file.name.startswith(".")
    ]
    if len(found) != 1:
        raise AficionadosError(
            f"{folder} must hold one file whose name ends in {ending}, and holds {len(found)}."
        )
    return found[0]


def _read_arrays(file: Path) -> dict[str, np.ndarray]:
    arrays = {}

    def keep(name: str, item: object) -> None:
        if isinstance(item, h5py.Dataset) and name.startswith(("char_embed", "CNN", "RNN_")):
            arrays[name] = np.asarray(item, np.float32)

    try:
        with h5py.File(file) as groups:
            groups.visititems(keep)
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        raise AficionadosError(
            f"{file} is damaged, or is not an HDF5 file of weights. Delete it and get it again."
        ) from error
    return arrays

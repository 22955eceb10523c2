"""Which class each MODEL argument names. Nothing is imported until one is chosen."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aficionados.benchmark.running.source_files import find_source
from aficionados.plumbing.errors import AficionadosError, unknown

# A wheel carries the project's rows. In a clone, they are where the repository keeps them.
_PACKAGE = Path(__file__).parents[2]
_IN_WHEEL = _PACKAGE / "leaderboard" / "reference"
REFERENCE_BOARD = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "leaderboard"

_HERE = "aficionados.baselines"
_ADAPTERS = "aficionados.models"
TRANSFORMER = f"{_ADAPTERS}.transformer:Transformer"
_ENDPOINT = f"{_ADAPTERS}.endpoint:Endpoint"
_LOCAL_CHAT = f"{_ADAPTERS}.chat.local:LocalChat"
WORD_VECTORS = f"{_ADAPTERS}.word_vectors:WordVectors"
_BLEND = f"{_HERE}.blend:Blend"
_URL = ("http://", "https://")
# For `PREFIX:TEXT`, the class and the option that the text fills.
_PREFIXES = {
    "hf": (TRANSFORMER, "name"),
    "openai": (_ENDPOINT, "model"),
    "chat": (_LOCAL_CHAT, "name"),
    "blend": (_BLEND, "folder"),
    "answers": (f"{_ADAPTERS}.answers:Answers", "path"),
}

# For each reference model, its `module:object` and the options that it is given.
BASELINES: dict[str, tuple[str, dict[str, Any]]] = {
    "count": (f"{_HERE}.count:Count", {}),
    "word2vec": (f"{_HERE}.word2vec:Word2Vec", {}),
    "nonce2vec": (f"{_HERE}.nonce2vec:Nonce2Vec", {}),
    "cbow": (f"{_HERE}.word2vec:Cbow", {}),
    "skipgram": (f"{_HERE}.word2vec:SkipGram", {}),
    "centred-profile": (f"{_HERE}.profile:CentredProfile", {}),
    "joined": (f"{_HERE}.joined:Joined", {}),
    "elmo": (f"{_HERE}.elmo:Elmo", {}),
    "bert-base": (TRANSFORMER, {"name": "google-bert/bert-base-uncased"}),
    "bert-large": (TRANSFORMER, {"name": "google-bert/bert-large-uncased"}),
    "verb-frequency": (f"{_HERE}.verb_frequency:VerbFrequency", {}),
    "target-blind": (f"{_HERE}.covert_controls:TargetBlind", {}),
    "noun-only": (f"{_HERE}.covert_controls:NounOnly", {}),
    "random": (f"{_HERE}.controls:Random", {}),
    "surface-cues": (f"{_HERE}.surface_cues:SurfaceCues", {}),
    "context-count": (f"{_HERE}.controls:ContextCount", {}),
    "names-only": (f"{_HERE}.controls:NamesOnly", {}),
    "absent-name": (f"{_HERE}.controls:AbsentName", {}),
    "lapata-lascarides": (f"{_HERE}.pairs.lapata:LapataLascarides", {}),
    "event-cues": (f"{_HERE}.pairs.cues.model:EventCues", {}),
    "masked-lm": (f"{_ADAPTERS}.pairs.masked:MaskedLikelihood", {}),
    "causal-lm": (f"{_ADAPTERS}.pairs.causal:CausalLikelihood", {}),
    "cross-encoder": (f"{_ADAPTERS}.pairs.cross:CrossEncoder", {}),
    "one-text": (f"{_ADAPTERS}.one_text:OneText", {}),
}
_NEURAL = ("masked-lm", "causal-lm", "cross-encoder")  # besides those that `hf:` would load
# For models that run another one: the option that names it, and its default.
_WRAPPERS = {"joined": ("encoder", "bert-base"), "one-text": ("model", "")}

# Options that change only speed and rounding, or give access. They do not make another model.
RUN_OPTIONS = ("dtype", "device", "device_map", "batch_tokens", "forward", "api_key")
# More of the same, for the package's own models. In a user's class they could mean anything.
BUILTIN_RUN_OPTIONS = (
    *RUN_OPTIONS,
    "batch_size",
    "concurrency",
    "retries",
    "timeout",
    "requests_per_minute",
)
# Options that let a file's or a repository's content run as code. The user must type them.
CODE_OPTIONS = ("allow_pickle", "trust_remote_code")


def resolve(spec: str) -> tuple[str, dict[str, Any]]:
    """Give the `module:object` or `file.py:object` that a MODEL names, and its options.

    A name with no other meaning is taken to be the path of a file of word vectors.
    """
    prefix, _, rest = spec.partition(":")
    if spec in BASELINES:
        return BASELINES[spec]
    if spec.lower().startswith(_URL):
        return _ENDPOINT, {"url": spec}
    if prefix == "chat" and rest.lower().startswith(_URL):
        return f"{_ADAPTERS}.chat.remote:RemoteChat", {"url": rest}
    if rest and prefix in _PREFIXES:
        target, option = _PREFIXES[prefix]
        return target, {option: rest}
    if spec.endswith(".py"):
        return f"{spec}:embed", {}
    if spec.rpartition(":")[2].isidentifier() and rest and not Path(spec).is_file():
        return spec, {}
    return WORD_VECTORS, {"path": spec}


def is_builtin(spec: str | None) -> bool:
    """Tell whether a MODEL is run by this package's code, and not by a user's."""
    return spec is not None and resolve(spec)[0].startswith((f"{_HERE}.", f"{_ADAPTERS}."))


def innermost(spec: str, options: Mapping[str, Any]) -> str:
    """Give the MODEL that a wrapper such as `joined` runs, or else the MODEL itself."""
    return str(options.get(*_WRAPPERS[spec])) if spec in _WRAPPERS else spec


def takes_dtype(spec: str | None, options: Mapping[str, Any]) -> bool:
    """Tell whether a MODEL is a built-in one whose precision the option `dtype` sets."""
    inner = innermost(spec or "", options)
    return inner in _NEURAL or resolve(inner)[0] in (TRANSFORMER, _LOCAL_CHAT, _BLEND)


def user_source(spec: str, options: Mapping[str, Any]) -> Path | None:
    """Find the file of a user's own code that a MODEL runs, if there is one to be found."""
    inner = innermost(spec, options)
    return None if is_builtin(inner) else find_source(resolve(inner)[0].rpartition(":")[0])


def run_options(spec: str | None) -> tuple[str, ...]:
    """Give the names of the options in which two runs of this one model may differ."""
    return (*(BUILTIN_RUN_OPTIONS if is_builtin(spec) else RUN_OPTIONS), *CODE_OPTIONS)


def unknown_model(spec: str, rows: list[str]) -> AficionadosError:
    """Word the error for a MODEL that names nothing. `rows` are the leaderboard's names."""
    return AficionadosError(
        f"{unknown('model', spec, sorted({*BASELINES, *rows}))} Or give hf:NAME, openai:NAME, an "
        "endpoint's URL, chat:URL, chat:NAME, blend:FOLDER, answers:FILE, file.py:object, "
        "module:object, or the path of a submission file or of word vectors."
    )

"""From whatever names a model to something that can be called."""

import hashlib
import importlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from pydantic import Field, JsonValue, ValidationError

from aficionados.benchmark.model_info import Disclosure, ModelInfo
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.tasks import TASKS, get_task, task_names
from aficionados.core.context import Context
from aficionados.plumbing.credentials import from_environment, hide, scrub
from aficionados.plumbing.errors import AficionadosError, invalid, unknown
from aficionados.plumbing.record import Record
from aficionados.plumbing.yaml_files import read_yaml

_TEXT_FACTS = ("model", "name", "about", "revision", "licence", "options.revision")
_TRANSFORMER = "aficionados.models.transformer:Transformer"
_ENDPOINT = "aficionados.models.endpoint:Endpoint"


class Submission(Record):
    """A submission file: YAML that names a model and says what the leaderboard needs of it."""

    model_config = ModelInfo.model_config

    format: Literal[1] = 1
    model: str = Field(description="As on the command line. A file is found beside this one.")
    options: dict[str, JsonValue] = Field(default={})
    name: str | None = None
    revision: str | None = None
    parameters: int | None = None
    about: str | None = None
    licence: str | None = None
    code_url: str | None = None
    trained_on_works: Disclosure | None = None
    whiten: bool | None = None


@dataclass(frozen=True)
class Model:
    """What `load_model` returns: a model that `evaluate` takes, with its `info` and `tasks`.

    `function` is its `embed_groups` if `grouped`, and else its `embed`.
    """

    function: Callable[[Any], Any]
    grouped: bool
    info: ModelInfo
    tasks: tuple[str, ...]
    own_name: str  # a submission may rename the model, which must not empty its cache
    paid: bool = False  # by the request
    score_pairs: Callable[..., Any] | None = None
    prepare: Callable[[Sequence[Context]], None] | None = None  # told of a run's contexts first
    # If it was named: where it was found, and its options with their credentials.
    module: ModuleType | None = None
    object_name: str = ""
    options: dict[str, Any] = field(default_factory=dict, repr=False)

    def described(self, **facts: Any) -> "Model":
        info, spec = self.info.described(**facts), self.info.spec
        found = f"{self.module and self.module.__name__}:{self.object_name}"
        if found == _ENDPOINT and info.revision != self.info.revision:
            # An endpoint files its answers by revision, so it must know the one that is stated.
            return replace(load_model(spec, self.options | {"revision": info.revision}), info=info)
        return replace(self, info=info)


def load_model(model: object, options: Mapping[str, Any] | None = None) -> Model:
    """Load a function, an object, a class, or any MODEL that the command line takes.

    `options` are the keyword arguments of a class, or those of `hf:` for a SentenceTransformer.
    """
    options = dict(options or {})
    if isinstance(model, str | Path) and str(model).lower().endswith((".yaml", ".yml")):
        return _load_submission(Path(model), options)
    recorded = hide(options)
    try:
        options = from_environment(options)
    except KeyError as error:
        raise AficionadosError(f"An option needs the environment variable {error}.") from None
    if not isinstance(model, str | Path):
        return _adapt(model, options)
    target, defaults = _resolve(str(model))
    module, name = _import(target)
    loaded = _adapt(getattr(module, name), defaults | options)
    loaded = replace(loaded, module=module, object_name=name, options=options)
    return loaded.described(spec=str(model), options=recorded)


@contextmanager
def user_code(what: str) -> Iterator[None]:
    """Report a fault in a user's code in one line that says where it is."""
    try:
        yield
    except AficionadosError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [
            frame
            for frame in frames
            if not frame.filename.startswith(("<", str(Path(__file__).parents[1]), sys.base_prefix))
        ]
        place = f" at {theirs[0].filename}, line {theirs[0].lineno}" if theirs else ""
        # A traceback would show the cause's own message, with any credential in it.
        told = "".join(traceback.format_exception(error))
        cause = error if scrub(told) == told else None
        raise AficionadosError(f"{what} raised {type(error).__name__}{place}: {error}") from cause


def read_submission(path: Path) -> Submission:
    try:
        return Submission.model_validate(read_yaml(path, as_typed=_TEXT_FACTS))
    except ValidationError as error:
        raise invalid(path, error) from None


def submitted_spec(path: Path, submission: Submission) -> str:
    spec = submission.model
    if spec.lower().endswith((".yaml", ".yml")):
        raise AficionadosError(f"{path} must name a model, not another submission file.")
    if spec not in BASELINES and (path.parent / spec.split(":")[0]).is_file():
        return str(path.parent / spec)
    return spec


def _load_submission(path: Path, options: dict[str, Any]) -> Model:
    submission = read_submission(path)
    spec = submitted_spec(path, submission)
    facts = submission.model_dump(exclude={"format", "model", "options"})
    return load_model(spec, submission.options | options).described(**facts)


def _resolve(spec: str) -> tuple[str, dict[str, Any]]:
    if spec in BASELINES:
        return BASELINES[spec]
    if spec.startswith("hf:"):
        return _TRANSFORMER, {"name": spec[3:]}
    if spec.startswith("openai:"):
        return _ENDPOINT, {"model": spec.removeprefix("openai:")}
    if spec.lower().startswith(("http://", "https://")):
        return _ENDPOINT, {"url": spec}
    if spec.endswith(".py"):
        return f"{spec}:embed", {}
    if Path(spec).is_file():
        return "aficionados.models.word_vectors:WordVectors", {"path": spec}
    if ":" in spec:
        return spec, {}
    raise AficionadosError(
        f"{unknown('model', spec, BASELINES)} Or give hf:NAME, openai:NAME, an endpoint's URL, "
        "file.py:object, module:object, or the path of a submission file or of word vectors."
    )


def _import(target: str) -> tuple[ModuleType, str]:
    source, _, name = target.rpartition(":")
    with user_code(f"Importing {source}"):
        if source.endswith(".py"):
            module = _import_file(Path(source))
        else:
            _allow_imports_from(Path.cwd())
            module = importlib.import_module(source)
    if not hasattr(module, name):
        public = [k for k, value in vars(module).items() if callable(value) and k[0] != "_"]
        raise unknown(f"object in {source}:", name, public)
    return module, name


def _import_file(path: Path) -> ModuleType:
    path = path.resolve()
    # A name of our own, so that a file called dataset.py or random.py shadows nothing.
    name = f"aficionados_model_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None:
        raise AficionadosError(f"There is no model file {path}.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    _allow_imports_from(path.parent)
    # Compiled afresh: cached bytecode misses an edit of equal length within the same second.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _allow_imports_from(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _adapt(model: Any, options: dict[str, Any]) -> Model:
    if inspect.isclass(model):
        model, options = _construct(model, options), {}
    if _is_sentence_encoder(model):
        model = _construct(getattr(*_import(_TRANSFORMER)), options | {"name": model})
    elif options:
        raise AficionadosError(f"Only a class takes options, so {', '.join(options)} is of no use.")
    if isinstance(model, Model):
        return model
    name = getattr(model, "__name__", type(model).__name__)
    grouped = hasattr(model, "embed_groups") or name == "embed_groups"
    function = getattr(model, "embed_groups" if grouped else "embed", model)
    pairs = model if name == "score_pairs" else getattr(model, "score_pairs", None)
    only_pairs = pairs and not grouped and not hasattr(model, "embed")
    if not only_pairs and not callable(function):
        raise AficionadosError(
            "A model is a function, or has a method embed, embed_groups or score_pairs; "
            f"this {name} is neither."
        )
    function = _no_vectors if only_pairs else function
    tasks = getattr(model, "tasks", task_names(masked=False) if only_pairs else TASKS)
    info, tasks = getattr(model, "info", None), tuple(get_task(task).name for task in tasks)
    info = info if isinstance(info, ModelInfo) else ModelInfo(name=name)
    paid = getattr(model, "paid", False) is True
    prepare = getattr(model, "prepare", None)
    prepare = prepare if paid and callable(prepare) else None
    return Model(function, grouped, info.described(), tasks, info.name, paid, pairs, prepare)


def _is_sentence_encoder(model: object) -> bool:
    """Told without importing that library. A subclass with a method of ours is called by it."""
    theirs = (kind.__module__.startswith("sentence_transformers.") for kind in type(model).__mro__)
    ours = (hasattr(model, method) for method in ("embed", "embed_groups", "score_pairs"))
    return any(theirs) and not any(ours)


def _no_vectors(_: object) -> None:
    raise AficionadosError("This needs vectors, and the model offers only score_pairs.")


def _construct(kind: type, options: dict[str, Any]) -> object:
    parameters = inspect.signature(kind).parameters
    if not any(p.kind is p.VAR_KEYWORD for p in parameters.values()):
        for name in options.keys() - parameters.keys():
            raise unknown("option", name, parameters)
    with user_code("Loading the model"):
        return kind(**options)

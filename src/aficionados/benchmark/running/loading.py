"""Loading a model from any way of naming it."""

import hashlib
import importlib
import importlib.util
import inspect
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from aficionados.benchmark.running.builtin import (
    TRANSFORMER,
    WORD_VECTORS,
    is_builtin,
    resolve,
    unknown_model,
    user_source,
)
from aficionados.benchmark.running.model import METHODS, Model, adapt, method_of, user_code
from aficionados.benchmark.running.source_files import module_file, source_hash
from aficionados.benchmark.running.submissions import (
    Submission,
    is_submission_file,
    read_row,
    read_submission,
    rows_by_name,
    with_typed_options,
)
from aficionados.plumbing.credentials import from_environment, hide
from aficionados.plumbing.errors import AficionadosError, unknown


def load_model(model: object, options: Mapping[str, Any] | None = None) -> Model:
    """Load a model once, so that it can be scored any number of times.

    Args:
        model: A function, an object, a class, a `SentenceTransformer`, or any MODEL that the
            command line takes, such as `count`, `minilm`, `hf:NAME` or `file.py:object`.
        options: The keyword arguments of a class. The value `env:NAME` stands for an environment
            variable, which is kept out of results.

    Returns:
        The model, with its `info` and `tasks`.

    Raises:
        AficionadosError: The name or an option is unknown, or the model's code fails.
    """
    options = dict(options or {})
    if not isinstance(model, str | Path):
        return _instantiate(model, _filled_in(options))
    spec = str(model)
    if is_submission_file(spec):
        return _load_described(read_submission(Path(spec)), options, spec)
    target, defaults = resolve(spec)
    if target == WORD_VECTORS and not Path(spec).is_file():
        rows = rows_by_name()
        if row := rows.get(spec.lower()):
            return _load_described(read_row(row), options, row)
        raise unknown_model(spec, list(rows))
    recorded, options = hide(options), _filled_in(options)
    module, name = _import(target)
    source = source_hash(user_source(spec, options) if is_builtin(spec) else module_file(module))
    loaded = _instantiate(getattr(module, name), defaults | options)
    loaded = replace(loaded, module=module, object_name=name, options=options)
    return loaded.described(spec=spec, options=recorded, source_sha256=source)


def _load_described(submission: Submission, typed: dict[str, Any], source: object) -> Model:
    options = with_typed_options(submission.options, typed, source)
    return load_model(submission.model, options).described(**submission.facts)


def _filled_in(options: dict[str, Any]) -> dict[str, Any]:
    hide(options)  # which notes each credential, so that no later message shows it
    try:
        return from_environment(options)
    except KeyError as error:
        raise AficionadosError(f"An option needs the environment variable {error}.") from None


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


def _instantiate(model: Any, options: dict[str, Any]) -> Model:
    if inspect.isclass(model):
        model, options = _construct(model, options), {}
    if _is_sentence_encoder(model):
        model = _construct(getattr(*_import(TRANSFORMER)), options | {"name": model})
    elif options:
        raise AficionadosError(f"Only a class takes options, so {', '.join(options)} is of no use.")
    return model if isinstance(model, Model) else adapt(model)


def _is_sentence_encoder(model: object) -> bool:
    """Recognise a `SentenceTransformer` with no method of ours, without importing its library."""
    theirs = (kind.__module__.startswith("sentence_transformers.") for kind in type(model).__mro__)
    return any(theirs) and not any(method_of(model, method) for method in METHODS)


def _construct(kind: type, options: dict[str, Any]) -> object:
    parameters = inspect.signature(kind).parameters
    if not any(p.kind is p.VAR_KEYWORD for p in parameters.values()):
        for name in options.keys() - parameters.keys():
            raise unknown("option", name, parameters)
    with user_code("Loading the model"):
        return kind(**options)

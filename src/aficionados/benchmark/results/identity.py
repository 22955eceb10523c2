"""Whether two descriptions are of one model. `merge` and `submit` both decide it here.

A user's model is known by the hash of its source, a Hub model by its revision, and every model
by its options and settings. Precision, device and batch size have no part in it. Nothing here runs
a user's code.
"""

import inspect
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from pkgutil import resolve_name
from typing import Any

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.running.builtin import (
    TRANSFORMER,
    is_builtin,
    resolve,
    run_options,
    user_source,
)
from aficionados.benchmark.running.source_files import definition_hashes, source_hash
from aficionados.benchmark.running.submissions import Submission
from aficionados.plumbing.credentials import hide

Difference = tuple[str, Any, Any]  # a fact, and its value on each side

# Word vectors are known by their text and training, wherever they were kept.
_PLACES_OF_VECTORS = ("vectors", "background")


def differences(one: ModelInfo, other: ModelInfo) -> Iterator[Difference]:
    """Yield each fact that shows two results to be of different models."""
    if not _same_name(one, other):
        yield "model", one.spec or one.name, other.spec or other.name
    elif one.source_sha256 and other.source_sha256 and one.source_sha256 != other.source_sha256:
        yield "source code's hash", one.source_sha256[:12], other.source_sha256[:12]
    first, second = _facts(one), _facts(other)
    yield from ((fact, first[fact], second[fact]) for fact in first if first[fact] != second[fact])


def differences_from_file(model: ModelInfo, submission: Submission) -> Iterator[Difference]:
    """Yield each fact in which a result's model is not the one that a submission file names."""
    spec = submission.model
    named = ModelInfo(name=model.name, spec=spec, source_sha256=hash_of(spec, submission.options))
    if model.spec is None:
        if not _could_define(spec, model):
            yield "model", f"the Python object {model.name}", spec
    elif not _same_name(model, named):
        yield "model", model.spec, spec
    elif model.source_sha256 and named.source_sha256 not in (None, model.source_sha256):
        yield "source code's hash", model.source_sha256[:12], str(named.source_sha256)[:12]
    if model.whiten != bool(submission.whiten):
        yield "whitening", model.whiten, bool(submission.whiten)
    stated, given = _lasting(hide(submission.options), model), _lasting(model.options, model)
    shown = model.settings | {"revision": model.revision}
    for name in sorted(given.keys() - stated.keys() - {"revision"}):
        if given[name] != _default(spec, name):
            yield f"option {name}", given[name], "its default"
    for name, wanted in stated.items():
        used = [known[name] for known in (given, shown) if name in known]
        if not used and model.spec is None:  # an object's arguments are not recorded
            continue
        if wanted not in used and (name in given or wanted != _default(spec, name)):
            yield f"option {name}", used[0] if used else "its default", wanted


def hash_of(spec: str, options: Mapping[str, Any]) -> str | None:
    """Hash the source of a user's model as it is now, or give None if it is not to be found."""
    return source_hash(user_source(spec, options))


def _same_name(one: ModelInfo, other: ModelInfo) -> bool:
    """Tell whether two MODEL arguments can name one model, on this machine or on two."""
    if one.spec is None or other.spec is None:
        return (one.spec or one.name) == (other.spec or other.name)
    if is_builtin(one.spec) or is_builtin(other.spec):
        return _builtin_name(one.spec) == _builtin_name(other.spec)
    (first, _, name), (second, _, other_name) = (
        resolve(spec)[0].replace("\\", "/").rpartition(":") for spec in (one.spec, other.spec)
    )
    if name != other_name or (one.source_sha256 and other.source_sha256):
        return name == other_name
    # An earlier release recorded no hash, so the paths or the files as they are now must agree.
    shorter, longer = sorted((PurePosixPath(first).parts, PurePosixPath(second).parts), key=len)
    now = [info.source_sha256 or hash_of(str(info.spec), {}) for info in (one, other)]
    return now[0] == now[1] if all(now) else longer[-len(shorter) :] == shorter


def _builtin_name(spec: str) -> tuple[str, ...]:
    """A folder or a file may move, since the revision or the settings hold its content's hash."""
    target, options = resolve(spec)
    if "url" in options or "model" in options:  # both are among an endpoint's settings
        return (target,)
    return (target, *(_last_part(str(value)) for value in options.values()))


def _last_part(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rsplit("/")[-1]


def _could_define(spec: str, model: ModelInfo) -> bool:
    """Tell whether a MODEL can be the function or object that was scored in Python."""
    target, options = resolve(spec)
    if is_builtin(spec):
        name = options["name"] if target == TRANSFORMER else next(iter(options.values()), spec)
        scored = _last_part(model.name).removesuffix("-whitened")
        return not model.source_sha256 and scored in (_last_part(name), spec)
    if model.source_sha256 and (file := user_source(spec, {})):
        return model.source_sha256 in definition_hashes(file)
    return model.name == target.rpartition(":")[2] or model.revision is not None


def _facts(model: ModelInfo) -> dict[str, Any]:
    shown = {*model.settings, "revision"}  # an option that is also a setting says nothing more
    return {
        "revision": model.revision,
        "options": {k: v for k, v in _lasting(model.options, model).items() if k not in shown},
        "settings": _without(model.settings, run_options(model.spec)),
        "whitening": model.whiten,
        "background": model.background,
    }


def _lasting(options: Mapping[str, Any], model: ModelInfo) -> dict[str, Any]:
    """Keep the options that make a model what it is."""
    places = _PLACES_OF_VECTORS if "background_sha256" in model.settings else ()
    return _without(options, (*run_options(model.spec), *places))


def _without(values: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Drop the names, also from the `options` that one model passes on to another."""
    kept = {name: value for name, value in values.items() if name not in names}
    if isinstance(kept.get("options"), dict) and (inner := _without(kept.pop("options"), names)):
        kept["options"] = inner
    return kept


def _default(spec: str, option: str) -> Any:
    """Give a built-in model's default for an option. Reading a user's would run their code."""
    if not is_builtin(spec):
        return inspect.Parameter.empty
    parameter = inspect.signature(resolve_name(resolve(spec)[0])).parameters.get(option)
    return parameter.default if parameter else inspect.Parameter.empty

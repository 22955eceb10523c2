"""Models that a stored file describes: a submission file, or a row of the leaderboard."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, JsonValue, ValidationError

from aficionados.benchmark.model_info import Disclosure, ModelInfo
from aficionados.benchmark.running.builtin import (
    BASELINES,
    CODE_OPTIONS,
    REFERENCE_BOARD,
    innermost,
    takes_dtype,
)
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import read_text
from aficionados.plumbing.record import Record
from aficionados.plumbing.yaml_files import read_yaml

_TEXT_FACTS = ("model", "name", "about", "revision", "licence", "options.revision")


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
    ceiling: bool | None = None

    @property
    def facts(self) -> dict[str, Any]:
        """The fields that go into the model's `info`."""
        return self.model_dump(exclude={"format", "model", "options"})


def is_submission_file(name: object) -> bool:
    """Tell whether a MODEL argument is the path of a submission file."""
    return isinstance(name, str | Path) and str(name).lower().endswith((".yaml", ".yml"))


def read_submission(path: Path) -> Submission:
    """Read a submission file. A model file beside it is given by its path from here."""
    try:
        submission = Submission.model_validate(read_yaml(path, as_typed=_TEXT_FACTS))
    except ValidationError as error:
        raise invalid(path, error) from None
    spec = submission.model
    if is_submission_file(spec):
        raise AficionadosError(f"{path} must name a model, not another submission file.")
    if spec not in BASELINES and (path.parent / spec.split(":")[0]).is_file():
        return submission.model_copy(update={"model": str(path.parent / spec)})
    return submission


def with_typed_options(
    stored: Mapping[str, Any], typed: Mapping[str, Any], source: object
) -> dict[str, Any]:
    """Combine a file's options with those that the user typed, which win.

    Raises:
        AficionadosError: The file gives an option that runs code, and the user did not type it.
    """
    for name, value in stored.items():
        if name not in typed and any(_code_options({name: value})):
            raise AficionadosError(
                f"{source} sets {next(_code_options({name: value}))}, which lets a model's files "
                "run code. Only you can allow that. If you trust them, add "
                f"--option '{name}={json.dumps(value)}'."
            )
    return {**stored, **typed}


def _code_options(value: Any) -> Iterator[str]:
    """Yield the options that run code, at any depth: one model may hold another's options."""
    if isinstance(value, Mapping):
        yield from (name for name in CODE_OPTIONS if value.get(name, False) is not False)
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _code_options(inner)


def rows_by_name() -> dict[str, Path]:
    """Give a row for each model on the project's board, and on any board in the working folder."""
    rows = (
        row
        for board in (REFERENCE_BOARD, Path("leaderboard"))
        for row in sorted((board / "results").glob("*.json"))  # the standard protocol's is last
    )
    return {row.name.partition(".")[0]: row for row in rows}


def read_row(path: Path) -> Submission:
    """Describe a row's model as a submission file would, in the default precision.

    Raises:
        AficionadosError: The row names a submitter's own code or server, which a bare name must
            not reach, or trained weights that are not here.
    """
    try:
        model = ModelInfo.model_validate(json.loads(read_text(path))["model"])
    except (ValueError, LookupError, TypeError):
        raise AficionadosError(f"{path} is not a valid row.") from None
    spec, options = model.spec or "", dict(model.options)
    inner = innermost(spec, options)
    is_local = inner in BASELINES or takes_dtype(spec, options)
    if not is_local or '"env:' in json.dumps(options):
        raise AficionadosError(
            f"The row {model.name} uses its submitter's own code, files or server "
            f"({model.code_url}). If you trust them, name the model itself: {spec}."
        )
    training, weights = model.settings.get("trained_by"), inner.split(":", 1)[-1]
    if not Path(weights).is_dir():
        if f" --output {weights} " in f"{training} ":
            raise AficionadosError(f"{model.name} needs trained weights. First run: {training}")
        if spec.startswith("hf:") and model.revision:
            options.setdefault("revision", model.revision)
    options.pop("dtype", None)
    facts = model.model_dump(include=set(Submission.model_fields) - {"options", "revision"})
    return Submission(model=spec, options=options, **facts)

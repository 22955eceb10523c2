"""Running a row's model again, and comparing. Unlike validation, this runs a submitter's code."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.loading import load_model
from aficionados.benchmark.result import Result
from aficionados.leaderboard.rules import why_unranked
from aficionados.leaderboard.validation import refusal
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

# Another processor or precision moves a few near ties, and with them a score's third decimal.
TOLERANCE = 0.01


@dataclass(frozen=True)
class Comparison:
    scores: dict[str, tuple[float, float]]  # as reported, and as rerun

    @property
    def difference(self) -> float:
        return max(abs(reported - rerun) for reported, rerun in self.scores.values())

    @property
    def agrees(self) -> bool:
        return self.difference <= TOLERANCE


def model_to_run(
    row: Result, model: str | None, options: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """The row's `command` is text for readers, and is never what runs."""
    spec = model or row.model.spec
    if spec is None:
        raise AficionadosError(
            f"{row.model.name} was passed as a Python object, so the row cannot load it. "
            f"Fetch its code from {row.model.code_url}, and name it with --model."
        )
    return spec, {**row.model.options, **options}


def rerun_row(
    row: Result, spec: str, options: Mapping[str, Any], data: Path | None = None
) -> Comparison:
    model = load_model(spec, options)
    if model.info.revision not in (None, row.model.revision):
        notice(f"This is revision {model.info.revision}, and the row's is {row.model.revision}.")
    fresh = evaluate(
        model, data=data, tasks=list(row.tasks), protocol=row.protocol, seed=row.seed, cache=False
    )
    if reasons := [reason for task in fresh.tasks for reason in why_unranked(fresh, task)]:
        raise refusal("The rerun", list(dict.fromkeys(reasons)))
    # Median ranks and phi move in steps, so rounding alone can move them far.
    steady = [key for key in row.scores if key.endswith((".mrr", ".average_precision"))]
    return Comparison({key: (row.scores[key], fresh.scores[key]) for key in steady})

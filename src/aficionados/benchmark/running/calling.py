"""One call of a model. It gets copies, and its output is checked before anything rests on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from aficionados.benchmark.running.loading import Model, user_code
from aficionados.benchmark.vectors import Matrix, as_matrix, first_not_finite, misaligned
from aficionados.core.context import Context
from aficionados.plumbing.errors import AficionadosError

_RETRIED = 8  # inputs of a call that changed its list


def call_model(model: Model, inputs: Sequence[Any]) -> Matrix:
    """One row for each input: a context or, for `embed_groups`, a list of them."""
    rows, changed = _call(model, inputs)
    if changed and len(inputs) > 1:
        # Emptying the list is harmless, and sorting it is not. Another order tells them apart.
        step = 1 if model.grouped else max(1, len(inputs) // _RETRIED)
        order = np.roll(np.arange(0, len(inputs), step), 1)
        if misaligned(rows[order], _call(model, [inputs[index] for index in order.tolist()])[0]):
            raise AficionadosError(
                "The model changed the list that it was given, and its rows are not in the order "
                "of that list. Work on a copy, as `sorted` gives, and return row i for input i."
            )
    return rows


def _call(model: Model, inputs: Sequence[Any]) -> tuple[Matrix, bool]:
    """The rows, and whether the model changed its list."""
    given = list(map(_copy, inputs))
    before = list(given)
    with user_code("The model"):
        output = model.function(given)
    unit = "group" if model.grouped else "context"
    rows = as_matrix(output, len(inputs), unit)
    if (bad := first_not_finite(rows)) is not None:
        context = inputs[bad][0] if model.grouped else inputs[bad]
        raise AficionadosError(
            f"The model returned NaN or infinite values, first for the {unit} with the span "
            f"{context.start} to {context.end} of {context.text[:500]!r}. "
            f"For a {unit} that it cannot represent, it should return zeros."
        )
    return rows, list(map(id, given)) != list(map(id, before))


def _copy(given: Any) -> Any:
    if isinstance(given, Context):
        return replace(given)
    return [replace(context) for context in given]

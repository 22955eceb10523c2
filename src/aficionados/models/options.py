"""Checking a model's options against the annotations of its `__init__`."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Annotated, Any, TypeVar, cast

from pydantic import Field, TypeAdapter, ValidationError

from aficionados.plumbing.errors import invalid, unknown

# Strict, because YAML reads `yes` as True and pydantic would read that as 1.
Positive = Annotated[int, Field(strict=True, ge=1)]
Natural = Annotated[int, Field(strict=True, ge=0)]
Seed = Annotated[int, Field(strict=True, ge=0, lt=2**32)]
Rate = Annotated[float, Field(strict=True, gt=0, allow_inf_nan=False)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]

Init = TypeVar("Init", bound=Callable[..., None])


def checked(init: Init) -> Init:
    """Decorate a model's `__init__`, so that each option is validated against its annotation.

    A bad or misspelt option then raises an `AficionadosError` that names it.
    """
    parameters = list(signature(init).parameters.values())[1:]
    types = {parameter.name: parameter.annotation for parameter in parameters}

    def check(name: str, value: object) -> object:
        if name not in types:
            raise unknown("option", name, types)
        try:
            return TypeAdapter(types[name]).validate_python(value)
        except ValidationError as error:
            raise invalid(f"The option {name}={value!r}", error) from error

    @wraps(init)
    def checking(self: object, *values: Any, **options: Any) -> None:
        options |= dict(zip(types, values, strict=False))
        init(self, **{name: check(name, value) for name, value in options.items()})

    return cast(Init, checking)

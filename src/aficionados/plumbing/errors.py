"""The one error that users are meant to see, and helpers that word it."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from aficionados.plumbing.credentials import scrub

if TYPE_CHECKING:
    from pydantic import ValidationError


class AficionadosError(Exception):
    """Bad input or a missing prerequisite. The command line prints it without a traceback."""

    def __init__(self, message: object = "") -> None:
        super().__init__(scrub(str(message)))


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the extra that provides it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise AficionadosError(
            f"This needs the package {error.name}. Install the '{extra}' extra: "
            f'pip install ".[{extra}]" in a clone of the project.'
        ) from error


def unknown(kind: str, name: object, choices: Iterable[object]) -> AficionadosError:
    """Word a misspelt name, with the nearest valid one."""
    names = [str(choice) for choice in choices]
    nearest = get_close_matches(str(name), names, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return AficionadosError(
        f"Unknown {kind} {name!r}.{hint} Choices: {', '.join(names) or 'none'}."
    )


def invalid(source: object, error: "ValidationError") -> AficionadosError:
    """Word the first few faults that pydantic found in a user's file or settings."""
    faults = []
    for fault in error.errors()[:3]:
        message = "unknown name" if fault["type"] == "extra_forbidden" else fault["msg"]
        place = ".".join(map(str, fault["loc"]))
        faults.append(f"{place}: " * bool(place) + message.removeprefix("Value error, "))
    return AficionadosError(f"{source} is not valid. {'; '.join(faults)}")

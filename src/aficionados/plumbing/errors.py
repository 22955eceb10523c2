"""The one kind of error that users are meant to see, and functions that word its messages."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from aficionados.plumbing.credentials import scrub

if TYPE_CHECKING:
    from pydantic import ValidationError

# Libraries written in Rust or C++ report a failed write in their own exceptions and words.
_NO_ROOM = re.compile(
    "No space left on device|Disk quota exceeded|File too large|not enough space on the disk"
    "|database or disk is full|disk I/O error"  # SQLite
    "|file write failed|unexpected pos [0-9]+ vs"  # PyTorch
    "|[0-9]+ requested and [0-9]+ written"  # NumPy
)


class AficionadosError(Exception):
    """Bad input or a missing prerequisite. The command line prints it without a traceback."""

    def __init__(self, message: object = "") -> None:
        super().__init__(scrub(str(message)))


def is_full_disk(error: BaseException | None) -> bool:
    """Tell whether an error, or one that led to it, is a write that failed for lack of room."""
    while error is not None and not _NO_ROOM.search(str(error)):
        error = error.__cause__ or error.__context__
    return error is not None


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency.

    Args:
        module: The name to import.
        extra: The extra of this package that installs it, which the error names if it is missing.
    """
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise AficionadosError(
            f"This needs the package {error.name}. Install the '{extra}' extra: "
            f'pip install ".[{extra}]" in a clone of the project.'
        ) from error


def unknown(kind: str, name: object, choices: Iterable[object]) -> AficionadosError:
    """Make the error for a name that is not among `choices`, suggesting the nearest one."""
    names = [str(choice) for choice in choices]
    nearest = get_close_matches(str(name), names, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return AficionadosError(
        f"Unknown {kind} {name!r}.{hint} Choices: {', '.join(names) or 'none'}."
    )


def invalid(source: object, error: "ValidationError") -> AficionadosError:
    """Make the error for a file or settings that pydantic refused, with the first few faults."""
    faults = []
    for fault in error.errors()[:3]:
        message = "unknown name" if fault["type"] == "extra_forbidden" else fault["msg"]
        place = ".".join(map(str, fault["loc"]))
        message = message.removeprefix("Value error, ")
        faults.append(f"{place}: {message}" if place else message)
    return AficionadosError(f"{source} is not valid. {'; '.join(faults)}")

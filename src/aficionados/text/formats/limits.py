"""The size past which a book is refused."""

from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.header import LIMIT_MB

LIMIT_BYTES = LIMIT_MB * 1_000_000


def check_size(size: int, what: object) -> None:
    """Refuse a number of bytes that is past the limit, naming `what` has them."""
    if size > LIMIT_BYTES:
        raise AficionadosError(f"{what} is larger than the limit of {LIMIT_MB} MB.")


def read_bytes(path: Path) -> bytes:
    """Read a file that is within the limit."""
    try:
        check_size(path.stat().st_size, path)
        return path.read_bytes()
    except OSError as error:
        raise AficionadosError(f"Cannot read {path}: {error.strerror}.") from error

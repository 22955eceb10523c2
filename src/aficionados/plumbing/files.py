"""Reading users' files, and writing ours whole or not at all."""

import hashlib
import os
import shutil
import tempfile
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError


def cache_dir() -> Path:
    """The folder for downloads and everything else that can be made again."""
    if chosen := os.environ.get("AFICIONADOS_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("aficionados")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_text(path: Path, limit_mb: int | None = None) -> str:
    """Read UTF-8, with any BOM dropped and every line end as a newline."""
    try:
        if limit_mb is not None and path.stat().st_size > limit_mb * 1_000_000:
            raise AficionadosError(f"{path} is larger than the limit of {limit_mb} MB.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise AficionadosError(
            f"{path} is not UTF-8 text (byte {error.start}). If it is text, save it as UTF-8."
        ) from error
    except OSError as error:
        raise AficionadosError(f"Cannot read {path}: {error.strerror}.") from error


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be made or written in. Nothing is left behind."""
    existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        advice = " Set AFICIONADOS_CACHE to a folder that you can write in."
        in_cache = folder.absolute().is_relative_to(cache_dir().absolute())
        raise AficionadosError(
            f"Cannot write in {folder}: {error.strerror}.{advice * in_cache}"
        ) from error


def check_output_file(path: Path) -> None:
    if path.is_dir():
        raise AficionadosError(f"The output must be a file, and {path} is a folder.")
    check_writable(path.parent)


def make_folder(folder: Path) -> None:
    check_writable(folder)
    folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden folder for unfinished work. If the process is killed, the next one clears it."""
    from filelock import FileLock

    make_folder(folder)
    for lock in list(folder.glob(".*.partial/lock")):
        # The system frees a lock when its holder dies. Timeout, for a live one, is an OSError.
        with suppress(OSError):
            with FileLock(lock, timeout=0):
                pass
            _clear(lock.parent)
    scratch = folder / f".{uuid.uuid4().hex[:12]}.partial"
    try:
        with FileLock(scratch / "lock"):
            (scratch / "new").mkdir(parents=True)
            yield scratch / "new"
    finally:
        _clear(scratch)


def _clear(scratch: Path) -> None:
    """First put back a folder that was moved aside for a replacement that never came."""
    for old in scratch.glob("old/*"):
        if not (scratch.parent / old.name).exists():
            old.rename(scratch.parent / old.name)
    shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` if the block succeeds."""
    with scratch_in(path.parent) as scratch:
        yield scratch / path.name
        (scratch / path.name).replace(path)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder that replaces `path`, and all in it, if the block succeeds."""
    path = path.resolve()
    with scratch_in(path.parent) as scratch:
        yield scratch
        if path.exists():
            scratch.with_name("old").mkdir()
            path.rename(scratch.with_name("old") / path.name)
        scratch.rename(path)


def files_in(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".DS_Store")
    return sorted(path.relative_to(folder).as_posix() for path in found)


def check_replaceable(folder: Path, ours: Collection[str], output: str) -> None:
    """Refuse a folder that holds anything but the files that we wrote there before."""
    if folder.is_file():
        raise AficionadosError(f"{folder} is a file. Choose a new or empty folder.")
    check_writable(folder.resolve().parent)
    if others := [name for name in files_in(folder) if name not in ours]:
        raise AficionadosError(
            f"{folder} holds {others[0]}, which writing {output} there would delete. "
            "Choose a new or empty folder."
        )


def write_text(path: Path, text: str) -> None:
    with atomic_file(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")

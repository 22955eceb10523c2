"""Reading users' files, and writing ours whole or not at all."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aficionados.plumbing.errors import AficionadosError


def cache_dir() -> Path:
    """The folder for downloads and everything else that can be made again."""
    if chosen := os.environ.get("AFICIONADOS_CACHE"):
        return Path(chosen).expanduser()
    import pooch

    return Path(pooch.os_cache("aficionados"))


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


def read_yaml(path: Path) -> Any:
    import yaml

    try:
        return yaml.safe_load(read_text(path, limit_mb=1))
    except yaml.YAMLError as error:
        raise AficionadosError(f"{path} is not YAML: {' '.join(str(error).split())}") from error


def _beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{uuid.uuid4().hex[:12]}.partial{path.suffix}")


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` if the block succeeds."""
    scratch = _beside(path)
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder that replaces `path`, and all in it, if the block succeeds."""
    path = path.resolve()
    scratch, old = _beside(path), _beside(path)
    scratch.mkdir()
    try:
        yield scratch
        if path.exists():
            path.rename(old)
        scratch.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        shutil.rmtree(scratch, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def files_in(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".DS_Store")
    return sorted(path.relative_to(folder).as_posix() for path in found)


def check_replaceable(folder: Path, ours: Collection[str], output: str) -> None:
    """Refuse a folder that holds anything but the files that we wrote there before."""
    if folder.is_file():
        raise AficionadosError(f"{folder} is a file. Choose a new or empty folder.")
    if others := [name for name in files_in(folder) if name not in ours]:
        raise AficionadosError(
            f"{folder} holds {others[0]}, which writing {output} there would delete. "
            "Choose a new or empty folder."
        )


def write_text(path: Path, text: str) -> None:
    with atomic_file(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")

"""Reads users' files, and writes the program's own.

Two rules hold for every output. It is written whole or not at all, and a command replaces only
files that it wrote. A command calls `claim_folder` or `claim_file` before its long work, and
writes through the object that it gets back.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError

# A file's inode, size and time of last change. Saving the file again changes at least one.
Stamp = tuple[int, int, int]


def cache_dir() -> Path:
    """Return the folder for downloads and everything else that can be made again."""
    if chosen := os.environ.get("AFICIONADOS_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("aficionados")


def sha256(path: Path) -> str:
    """Return the SHA-256 of a file's bytes, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_text(path: Path, limit_mb: int | None = None) -> str:
    """Read a UTF-8 file, dropping any BOM and turning every line end into a newline.

    Raises:
        AficionadosError: The file cannot be read, is not UTF-8, or is larger than `limit_mb`.
    """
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


def files_in(folder: Path) -> list[str]:
    """List the files under a folder as sorted relative paths, without macOS's `.DS_Store`."""
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".DS_Store")
    return sorted(path.relative_to(folder).as_posix() for path in found)


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be made or written in. Nothing is left behind."""
    existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        message = f"Cannot write in {folder}: {error.strerror}."
        if folder.absolute().is_relative_to(cache_dir().absolute()):
            message += " Set AFICIONADOS_CACHE to a folder that you can write in."
        raise AficionadosError(message) from error


def check_output_file(path: Path) -> None:
    """Refuse a path at which no ordinary file can be written."""
    if path.exists() and not path.is_file():
        kind = "a folder" if path.is_dir() else "a device or a pipe"
        raise AficionadosError(f"The output must be a file, and {path} is {kind}.")
    check_writable(path.parent)


def make_folder(folder: Path) -> None:
    """Make a folder and its parents, or say why that cannot be done."""
    check_writable(folder)
    folder.mkdir(parents=True, exist_ok=True)


@dataclass
class OutputFile:
    """A file that a command may write. `claim_file` makes one."""

    path: Path
    stamp: Stamp | None  # of the file that may be replaced, if there is one

    @contextmanager
    def replace(self) -> Iterator[Path]:
        """Yield a scratch path that becomes the file if the block succeeds.

        A file that someone else saved there since the claim is kept under another name.
        """
        with atomic_file(self.path) as scratch:
            yield scratch
            if _stamp(self.path) not in (None, self.stamp):
                _keep_beside(self.path, self.path)
        self.stamp = _stamp(self.path)

    def write_text(self, text: str) -> None:
        """Replace the file with UTF-8 text."""
        with self.replace() as scratch:
            scratch.write_text(text, encoding="utf-8", newline="\n")


def claim_file(
    path: Path,
    what: str,
    is_ours: Callable[[Path], object] | None = None,
    inputs: Iterable[Path] = (),
) -> OutputFile:
    """Check that a command may write a file that the user named.

    Args:
        path: The file. It may be new, empty, or an earlier output of the same kind.
        what: The kind of output, for messages, such as "a result".
        is_ours: Tells whether an existing file is such an output. It can be the format's reader:
            a false value, an `AficionadosError` or a `ValueError` all mean no. Without it, no
            file is replaced.
        inputs: Files that the command reads, and so must not replace.

    Raises:
        AficionadosError: The path cannot be written, is an input, or holds something else.
    """
    check_output_file(path)
    if path.exists():
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise AficionadosError(f"{path} is an input, and would be lost. Name a new file.")
        recognised = not path.stat().st_size
        if is_ours and not recognised:
            with suppress(AficionadosError, ValueError):
                recognised = bool(is_ours(path))
        if not recognised:
            raise AficionadosError(
                f"{path} exists, and would be lost by writing {what} there. "
                "Name a new file, or delete that one."
            )
    return OutputFile(path.resolve(), _stamp(path.resolve()))


@dataclass
class OutputFolder:
    """A folder that a command may write. `claim_folder` makes one."""

    path: Path
    stamps: dict[str, Stamp | None]  # of the files that may be deleted, by relative path

    @contextmanager
    def replace(self) -> Iterator[Path]:
        """Yield an empty scratch folder that becomes the folder if the block succeeds.

        Only claimed files that have not changed since the claim are deleted. Any other file stays
        in the folder, under another name if the new output needs its name.
        """
        with scratch_in(self.path.parent) as scratch:
            yield scratch
            written = _stamps(scratch, files_in(scratch))
            old = scratch.with_name("old") / self.path.name
            if self.path.exists():
                old.parent.mkdir()
                self.path.rename(old)
            scratch.rename(self.path)
            for name, stamp in self.stamps.items():
                if stamp and _stamp(old / name) == stamp:
                    (old / name).unlink()
                    for parent in Path(name).parents:
                        with suppress(OSError):  # fails unless the folder is now empty
                            (old / parent).rmdir()
            self.stamps = written
            # Leaving `scratch_in` moves whatever remains in `old` back into the folder.


def claim_folder(folder: Path, what: str, ours: Collection[str] = ()) -> OutputFolder:
    """Check that a command may write a folder that the user named.

    Args:
        folder: The folder. It may be new, empty, or an earlier output of the same kind.
        what: The kind of output, for messages, such as "a dataset".
        ours: The relative paths of the files that an earlier run wrote there.

    Raises:
        AficionadosError: The folder cannot be written, or holds a file that is not in `ours`.
    """
    if folder.exists() and not folder.is_dir():
        raise AficionadosError(f"{folder} is a file. Choose a new or empty folder.")
    check_writable(folder.resolve().parent)
    present = files_in(folder)
    if others := sorted(set(present).difference(ours)):
        raise AficionadosError(
            f"{folder} holds {others[0]}, which is not part of {what}. "
            "Replacing the whole folder would delete it, so choose a new or empty folder."
        )
    return OutputFolder(folder.resolve(), _stamps(folder, present))


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder that replaces `path`, and the files now in it, on success.

    Use it only for a folder that the program names, in the cache or among the pipeline's outputs.
    """
    with OutputFolder(path.resolve(), _stamps(path, files_in(path))).replace() as scratch:
        yield scratch


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` if the block succeeds.

    Use it for a file that the program names. A file that the user names needs `claim_file`.
    """
    with scratch_in(path.parent) as scratch:
        yield scratch / path.name
        (scratch / path.name).replace(path)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text through `atomic_file`."""
    with atomic_file(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder, inside `folder`, for unfinished work.

    The hidden folder is removed afterwards. If the process is killed, the next call removes it.
    """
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
            try:
                yield scratch / "new"
            finally:
                _restore(scratch)  # under the lock, so that no other process does it too
    finally:
        _clear(scratch)


def _clear(scratch: Path) -> None:
    _restore(scratch)
    shutil.rmtree(scratch, ignore_errors=True)


def _restore(scratch: Path) -> None:
    """Move back whatever is left of a folder that was set aside to be replaced."""
    for old in scratch.glob("old/*"):
        _move_back(old, scratch.parent / old.name)


def _move_back(old: Path, target: Path) -> None:
    if not os.path.lexists(target):
        old.rename(target)
    elif old.is_dir() and target.is_dir() and not old.is_symlink():
        for child in list(old.iterdir()):
            _move_back(child, target / child.name)
        old.rmdir()
    else:
        _keep_beside(old, target)


def _keep_beside(file: Path, target: Path) -> None:
    """Move a file to a free name beside `target`, and tell the user."""
    names = (target.with_name(f"{target.stem}.kept-{n}{target.suffix}") for n in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    file.rename(kept)
    print(f"{target} changed while the command ran. That version is now {kept}.", file=sys.stderr)


def _stamp(path: Path) -> Stamp | None:
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _stamps(folder: Path, names: Iterable[str]) -> dict[str, Stamp | None]:
    return {name: _stamp(folder / name) for name in names}

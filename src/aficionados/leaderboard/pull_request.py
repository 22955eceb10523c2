"""What an outsider's pull request may do to the leaderboard: add rows, and nothing else.

The request is read as git objects and never checked out, so none of its code can run.
"""

import subprocess
import tempfile
from pathlib import Path, PurePosixPath

from aficionados.benchmark.results.result import LIMIT_MB
from aficionados.leaderboard.folder import BOARD, MARKS, RESULTS, row_files
from aficionados.leaderboard.validation import refusal, validate_result
from aficionados.plumbing.errors import AficionadosError

_ROWS = PurePosixPath(BOARD, RESULTS)
_MARKS = PurePosixPath(BOARD, MARKS)


def validate_pull_request(commit: str) -> list[str]:
    """List the rows that a commit adds to the checked-out branch.

    Raises:
        AficionadosError: A row is not valid, or the commit changes a row or the marks.
    """
    head = (
        _git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}").decode().strip()
    )
    changes = _git("diff", "--raw", "-z", "--no-renames", "--no-abbrev", f"HEAD...{head}")
    fields = changes.decode(errors="replace").split("\0")[:-1]
    existing = _git("ls-tree", "-rz", "--full-tree", "--name-only", "HEAD", str(_ROWS))
    taken = existing.decode(errors="replace").split("\0")
    added, others, reasons = [], [], []
    for change, name in zip(fields[::2], fields[1::2], strict=True):
        _, mode, _, blob, status = change.split()
        # Some file systems ignore case, and there `Marks.json` would be the marks.
        path = PurePosixPath(name.casefold())
        if path.is_relative_to(_MARKS):
            reasons.append(f"It changes {name!r}. Only the maintainers set marks.")
        elif not path.is_relative_to(_ROWS):
            others.append(name)
        elif status != "A" or name in taken:
            reasons.append(f"It changes or removes {name!r}. Add a row under another name.")
        elif PurePosixPath(name).parent != _ROWS or mode not in ("100644", "100755"):
            reasons.append(f"{name!r} is not a plain file directly in {_ROWS}.")
        else:
            added.append(name)
            reasons += _row_faults(name, blob)
    if added and others:
        reasons.append(f"It adds a row and also changes {others[0]!r}. Send that separately.")
    if reasons:
        raise refusal("The pull request", reasons)
    return added


def _row_faults(name: str, blob: str) -> list[str]:
    if int(_git("cat-file", "-s", blob)) > LIMIT_MB * 1_000_000:
        return [f"{name!r} is larger than the limit of {LIMIT_MB} MB."]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, PurePosixPath(name).name)
        copy.write_bytes(_git("cat-file", "blob", blob))
        try:
            validate_result(copy, as_row=True, beside=row_files(BOARD))
        except AficionadosError as error:
            return [str(error).replace(scratch, str(_ROWS)).replace("\n", "\n  ")]
    return []


def _git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], capture_output=True, check=False)
    if done.returncode:
        raise AficionadosError(
            f"git {arguments[0]}: {done.stderr.decode(errors='replace').strip()}"
        )
    return done.stdout

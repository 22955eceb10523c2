"""The leaderboard's folder: `results/` with one file per model and protocol, and `marks.json`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from aficionados.benchmark.running.builtin import REFERENCE_BOARD
from aficionados.plumbing.errors import AficionadosError

if TYPE_CHECKING:
    from aficionados.benchmark.results.result import Result

BOARD = Path("leaderboard")
RESULTS = "results"
MARKS = "marks.json"
REFERENCE = REFERENCE_BOARD


def slug(name: str) -> str:
    """Turn a name into ASCII for a file's name, dropping its case, accents and punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", bare.casefold())
    return "-".join(word.encode("punycode").decode().strip("-") for word in words)[:120]


@cache
def appearance(name: str) -> str:
    """Give a key that names share if they look alike, as with a Cyrillic е in place of an e."""
    from confusable_homoglyphs.confusables import confusables_data

    def latin(letter: str) -> str:
        twins = (twin["c"] for twin in confusables_data.get(letter, ()))
        return next((twin for twin in twins if twin.isascii()), letter)

    visible = (c for c in unicodedata.normalize("NFKD", name) if unicodedata.category(c) != "Cf")
    return slug("".join(c if c.isascii() else latin(c) for c in visible)).replace("i", "l")


def row_name(result: "Result") -> str:
    """Name a result's row after its model, and its protocol or else that it is a sample."""
    return f"{slug(result.model.name)}.{'sample' if result.sample else result.protocol.name}.json"


def row_files(board: Path) -> list[Path]:
    """List the rows of one board."""
    return sorted((board / RESULTS).glob("*.json"))


def known_rows(board: Path = BOARD) -> list[Path]:
    """List the board's rows and, unless another board is named, the package's that it lacks."""
    packaged = row_files(REFERENCE) if board == BOARD else []
    return sorted(
        {row.name: row for row in (*packaged, *row_files(board))}.values(), key=lambda row: row.name
    )


def is_row(path: Path, board: Path) -> bool:
    """Tell whether a file lies among a board's rows."""
    return path.resolve().parent == (board / RESULTS).resolve()


def result_files(paths: Iterable[Path]) -> list[Path]:
    """List the files named, and the JSON files directly inside the folders named, each once."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(path.glob("*.json")) if path.is_dir() else [path]
        if not found:
            raise AficionadosError(f"{path} holds no result (*.json).")
        files |= {file.resolve(): file for file in found}
    return list(files.values())


def row_path(result: "Result", board: Path = BOARD) -> Path:
    """Give the file in which a board keeps a result's row."""
    return board / RESULTS / row_name(result)

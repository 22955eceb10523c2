"""The leaderboard's folder: `results/` with one file per model and protocol, and `marks.json`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from aficionados.plumbing.errors import AficionadosError

if TYPE_CHECKING:
    from aficionados.benchmark.results.result import Result

BOARD = Path("leaderboard")
RESULTS = "results"
MARKS = "marks.json"
# A wheel carries the project's rows. In a clone, they are where the repository keeps them.
_PACKAGED = Path(__file__).with_name("reference")
REFERENCE = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / BOARD


def slug(name: str) -> str:
    """ASCII for any file system. Names that differ in case, accents or punctuation are one."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", bare.casefold())
    return "-".join(word.encode("punycode").decode().strip("-") for word in words)[:120]


@cache
def appearance(name: str) -> str:
    """The same for names that look alike, such as one with a Cyrillic е for its e."""
    from confusable_homoglyphs.confusables import confusables_data

    def latin(letter: str) -> str:
        twins = (twin["c"] for twin in confusables_data.get(letter, ()))
        return next((twin for twin in twins if twin.isascii()), letter)

    visible = (c for c in unicodedata.normalize("NFKD", name) if unicodedata.category(c) != "Cf")
    return slug("".join(c if c.isascii() else latin(c) for c in visible)).replace("i", "l")


def row_name(result: "Result") -> str:
    return f"{slug(result.model.name)}.{result.protocol.name}.json"


def row_files(board: Path) -> list[Path]:
    return sorted((board / RESULTS).glob("*.json"))


def known_rows(board: Path = BOARD) -> list[Path]:
    """The board's rows and, unless another board is named, the package's that it lacks."""
    packaged = row_files(REFERENCE) if board == BOARD else []
    return sorted(
        {row.name: row for row in (*packaged, *row_files(board))}.values(), key=lambda row: row.name
    )


def is_row(path: Path, board: Path) -> bool:
    return path.resolve().parent == (board / RESULTS).resolve()


def result_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the JSON files directly inside the folders named, each once."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(path.glob("*.json")) if path.is_dir() else [path]
        if not found:
            raise AficionadosError(f"{path} holds no result (*.json).")
        files |= {file.resolve(): file for file in found}
    return list(files.values())


def row_path(result: "Result", board: Path = BOARD) -> Path:
    return board / RESULTS / row_name(result)

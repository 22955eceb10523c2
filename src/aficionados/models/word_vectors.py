"""A user's own word vectors, from a word2vec, GloVe or gensim file."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
from pydantic import StrictBool

from aficionados import AficionadosError, Context, ModelInfo
from aficionados.models.averaging import mean_vectors
from aficionados.models.options import Positive, checked
from aficionados.models.words import WORD
from aficionados.plumbing.errors import require
from aficionados.plumbing.files import sha256

GENSIM_SUFFIXES = (".kv", ".model", ".wordvectors")  # of pickles
_ENDS_IN_A_FRACTION = re.compile(r" -?\d+\.\d+$")

WordVector = tuple[str, np.ndarray]


class WordVectors:
    """Embeds a context as the mean of its words' vectors, which are read from a file.

    Args:
        path: A file in word2vec's text or binary format, in GloVe's, or in gensim's.
        window: How many words on each side of a mask are averaged.
        limit: How many of the file's first words are read. The default is all of them.
        allow_pickle: Whether gensim's format may be read. It is a pickle, which can run code.
    """

    @checked
    def __init__(
        self,
        path: Path,
        window: Positive = 5,
        limit: Positive | None = None,
        allow_pickle: StrictBool = False,
    ) -> None:
        path = path.expanduser()
        if not path.is_file():
            raise AficionadosError(f"There is no file of word vectors at {path}.")
        table = _lower_case(islice(_entries(path, limit, allow_pickle), limit))
        if not table:
            raise AficionadosError(f"{path} holds no vector for a plain word.")
        self.index = {word: row for row, word in enumerate(table)}
        self.vectors = np.stack(list(table.values()))
        if not (finite := np.isfinite(self.vectors).all(axis=1)).all():
            word = list(table)[finite.argmin()]
            raise AficionadosError(f"In {path}, the vector of {word!r} holds NaN or infinity.")
        self.window = window
        self.info = ModelInfo(
            name=path.name,
            dtype=str(self.vectors.dtype),
            parameters=self.vectors.size,
            settings={"window": window, "limit": limit, "sha256": sha256(path)},
        )

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Give one vector for each context. It is zero if no word is known."""
        return mean_vectors(contexts, self.index, self.vectors, self.window)


def _lower_case(entries: Iterable[WordVector]) -> dict[str, np.ndarray]:
    """Keep the plain words, in lower case. Of several casings, the first and commonest wins."""
    table: dict[str, np.ndarray] = {}
    for word, vector in entries:
        if WORD.fullmatch(word):
            table.setdefault(word.lower(), vector)
    return table


def _entries(path: Path, limit: int | None, allow_pickle: bool) -> Iterable[WordVector]:
    name = path.name.lower().removesuffix(".gz")
    if not name.endswith((".bin", *GENSIM_SUFFIXES)):
        return _text_entries(path)
    if name.endswith(GENSIM_SUFFIXES) and not allow_pickle:
        raise AficionadosError(
            f"{path} is named as one of gensim's pickles, and loading a pickle runs any code in "
            "it. If you trust the file, type --option allow_pickle=true."
        )
    keyed = require("gensim.models", "vectors").KeyedVectors
    file, binary = str(path.resolve()), name.endswith(".bin")
    try:
        if binary:
            loaded = keyed.load_word2vec_format(
                file, binary=True, unicode_errors="replace", limit=limit
            )
        else:
            loaded = keyed.load(file)
        loaded = getattr(loaded, "wv", loaded)  # a whole model
        return zip(map(str, loaded.index_to_key), loaded.vectors, strict=True)
    except Exception as error:  # a damaged pickle can raise anything
        kind = "word2vec's binary format" if binary else "gensim's format"
        raise AficionadosError(f"{path} is damaged, or is not in {kind}: {error}") from error


def _text_entries(path: Path) -> Iterator[WordVector]:
    """Read word2vec's text format, which has a header of two counts, or GloVe's, which has none."""
    lines = _lines(path)
    if (first := next(lines, None)) is None:
        return
    fields = first[1].split()
    if len(fields) == 2 and all(field.isdecimal() for field in fields):
        promised, width = map(int, fields)
    else:
        promised, width, lines = None, len(fields) - 1, chain([first], lines)
    count = 0
    for number, line in lines:
        try:
            yield _entry(line, width)
        except ValueError as error:
            raise AficionadosError(
                f"Line {number} of {path} is not a word and then {width or 'its'} numbers, "
                f"separated by spaces: {line[:60]!r}"
            ) from error
        count += 1
    if promised not in (None, count):
        raise AficionadosError(
            f"The header of {path} promises {promised:,} vectors, but it holds {count:,}."
        )


def _entry(line: str, width: int) -> WordVector:
    # Counted from the right, and not by str.split(): some published words hold a space or are one.
    fields = [field for field in line.replace("\t", " ").split(" ") if field]
    word = " ".join(fields[:-width])
    if not word or _ENDS_IN_A_FRACTION.search(word):
        raise ValueError("too few numbers, or too many")
    return word, np.array(fields[-width:], dtype=np.float32)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield from ((n, line.rstrip()) for n, line in enumerate(file, 1) if line.strip())
    except UnicodeDecodeError as error:
        raise AficionadosError(
            f"{path} is not UTF-8 text. Word2vec's binary files must end in .bin, "
            f"and gensim's in one of {', '.join(GENSIM_SUFFIXES)}."
        ) from error
    except (OSError, EOFError, zlib.error) as error:
        raise AficionadosError(f"Cannot read {path}: {error}") from error

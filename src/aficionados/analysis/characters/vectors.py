"""Makes and saves a table of characters' vectors."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from aficionados.analysis.characters.casts import (
    BookCast,
    Folders,
    character_encoder,
    embed_casts,
    read_casts,
)
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.files import OutputFile, claim_file

SEPARATORS = {".csv": ",", ".tsv": "\t"}
COLUMNS = ["dataset", "work_id", "title", "label", "mentions"]


def character_vectors(
    model: object,
    *,
    data: Folders = None,
    works: Sequence[int] | None = None,
    centred: bool = True,
    contexts: int | str = 40,
    cache: bool = True,
) -> pd.DataFrame:
    """Embed every character of some books, from sentences in which its name is masked.

    Args:
        model: A model that gives vectors, as for `load_model`.
        data: A dataset of novels, or several. The default is the one that `build` made.
        works: The ids of the works to use. The default is all.
        centred: Scale each vector to unit length, and subtract the mean of its book's vectors.
        contexts: How many of a character's sentences the model is shown, or "all".
        cache: Keep vectors on disk, if the model states its revision.

    Returns:
        A row for each character, with `dataset`, `work_id`, `title`, `label`, `mentions` and
        `vector`.

    Raises:
        AficionadosError: A work is unknown, or the model cannot embed characters.
    """
    casts = read_casts(data, works, contexts)
    rows, _ = embed_casts(character_encoder(model, cache), casts, centred)
    return describe(casts).assign(vector=list(rows))


def describe(casts: Sequence[BookCast]) -> pd.DataFrame:
    """Make a table that names each character and its book, in the order of `embed_casts`."""
    return pd.DataFrame(
        [
            (cast.dataset, cast.info.work_id, cast.info.title, c.entity.label, c.entity.mentions)
            for cast in casts
            for c in cast.characters
        ],
        columns=COLUMNS,
    )


def claim_table(path: Path) -> OutputFile:
    """Check that a path suits a table of vectors, and is new or holds an earlier one."""
    if path.suffix.lower() not in (*SEPARATORS, ".parquet"):
        raise AficionadosError(f"The table must end in .csv, .tsv or .parquet, not {path}.")
    return claim_file(path, "characters' vectors", _is_table)


def _is_table(path: Path) -> bool:
    """Tell whether a file has the columns that `save_vectors` writes, and none of a user's."""
    if separator := SEPARATORS.get(path.suffix.lower()):
        columns = list(pd.read_csv(path, sep=separator, nrows=0))
        return columns == COLUMNS + [f"v{n}" for n in range(len(columns) - len(COLUMNS))]
    return pq.read_schema(path).names == [*COLUMNS, "vector"]


def save_vectors(table: pd.DataFrame, output: OutputFile) -> None:
    """Save the table. Parquet keeps a vector in one cell, and CSV gives each dimension a column."""
    with output.replace() as scratch:
        if separator := SEPARATORS.get(scratch.suffix.lower()):
            safe = {name: table[name].map(as_cell) for name in ("dataset", "title", "label")}
            numbers = pd.DataFrame(np.stack(table["vector"].tolist())).add_prefix("v")
            wide = table.drop(columns="vector").assign(**safe).join(numbers)
            wide.to_csv(scratch, sep=separator, index=False, lineterminator="\n")
        else:
            table.to_parquet(scratch, index=False)

"""Saves and loads the experiments' tables, as Parquet with their settings in the metadata."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pydantic import BaseModel

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import claim_file

FORMAT = 1
RUNS, NEIGHBOURS, TRAINING = "runs.parquet", "neighbours.parquet", "training.parquet"


def with_settings(table: pd.DataFrame, name: str, settings: BaseModel) -> pd.DataFrame:
    """Record in a table its file's name, its format, and the settings that made it."""
    table.attrs = {"format": FORMAT, "table": name, "settings": settings.model_dump()}
    return table


def save_table(table: pd.DataFrame, folder: str | Path) -> Path:
    """Save an experiment's table, for the `tables` argument of `analyze`.

    Args:
        table: What `run_conditions` or `count_neighbours` returned.
        folder: Where to put it. An earlier table of the same experiment is replaced.

    Returns:
        The file's path.
    """
    path = Path(folder) / table.attrs["table"]
    with claim_file(path, "an experiment's table", _is_table).replace() as scratch:
        table.to_parquet(scratch, compression="zstd", index=False)
    return path


save = save_table


def load(folder: Path) -> dict[str, pd.DataFrame]:
    """Load the experiments' tables that a folder holds, by file name."""
    names = (RUNS, NEIGHBOURS, TRAINING)
    found = {name: _load(folder / name) for name in names if (folder / name).is_file()}
    if not found:
        raise AficionadosError(f"{folder} holds none of {', '.join(names)}.")
    return found


def _is_table(path: Path) -> bool:
    return pd.read_parquet(path).attrs.get("table") == path.name


def _load(path: Path) -> pd.DataFrame:
    try:
        table = pd.read_parquet(path)
    except (OSError, pa.ArrowException) as error:
        raise AficionadosError(f"{path} is damaged. Make it again.") from error
    if (table.attrs.get("format"), table.attrs.get("table")) != (FORMAT, path.name):
        raise AficionadosError(f"{path} is not that table in format {FORMAT}. Make it again.")
    return table

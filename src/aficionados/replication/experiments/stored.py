"""An experiment's table on disk: Parquet, with its format and settings in the metadata."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pydantic import BaseModel

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_file

FORMAT = 1
RUNS, NEIGHBOURS, TRAINING = "runs.parquet", "neighbours.parquet", "training.parquet"


def with_settings(table: pd.DataFrame, name: str, settings: BaseModel) -> pd.DataFrame:
    table.attrs = {"format": FORMAT, "table": name, "settings": settings.model_dump()}
    return table


def save(table: pd.DataFrame, folder: Path) -> Path:
    path = folder / table.attrs["table"]
    with atomic_file(path) as scratch:
        table.to_parquet(scratch, compression="zstd", index=False)
    return path


def load(folder: Path) -> dict[str, pd.DataFrame]:
    """The tables that the folder holds, by file name."""
    names = (RUNS, NEIGHBOURS, TRAINING)
    found = {name: _load(folder / name) for name in names if (folder / name).is_file()}
    if not found:
        raise AficionadosError(f"{folder} holds none of {', '.join(names)}.")
    return found


def _load(path: Path) -> pd.DataFrame:
    try:
        table = pd.read_parquet(path)
    except (OSError, pa.ArrowException) as error:
        raise AficionadosError(f"{path} is damaged. Make it again.") from error
    if (table.attrs.get("format"), table.attrs.get("table")) != (FORMAT, path.name):
        raise AficionadosError(f"{path} is not that table in format {FORMAT}. Make it again.")
    return table

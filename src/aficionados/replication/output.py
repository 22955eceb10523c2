"""Writes an analysis's folder and its CSV tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import pandas as pd
from pydantic import BaseModel, ValidationError

from aficionados.plumbing.errors import invalid
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.files import (
    OutputFolder,
    claim_folder,
    files_in,
    read_text,
    write_text,
)
from aficionados.replication.findings import Findings
from aficionados.replication.frames import groups

MANIFEST = "analysis.json"


class Listing(BaseModel):
    """The contents of `analysis.json`: the files that a later analysis may replace."""

    format: Literal[1] = 1
    files: list[str] = []


def claim_analysis(folder: Path) -> OutputFolder:
    """Check that a folder is new, empty, or holds only an earlier analysis."""
    ours = Listing()
    if (path := folder / MANIFEST).is_file():
        try:
            ours = Listing.model_validate_json(read_text(path, limit_mb=1))
        except ValidationError as error:
            raise invalid(path, error) from error
    return claim_folder(folder, "the analysis", ours.files)


@contextmanager
def writing(output: OutputFolder) -> Iterator[Path]:
    """Yield a scratch folder that replaces the output, with its listing, if the block succeeds."""
    with output.replace() as scratch:
        for name in ("figures", "tables"):
            (scratch / name).mkdir()
        yield scratch
        manifest = Listing(files=sorted([MANIFEST, *files_in(scratch)]))
        write_text(scratch / MANIFEST, manifest.model_dump_json(indent=2) + "\n")


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write a table with five significant digits, and with text that no spreadsheet will run."""

    def as_text(cell: object) -> object:
        return as_cell(cell) if isinstance(cell, str) else cell

    table = table.map(as_text).rename(columns=as_text)
    table.to_csv(path, index=False, float_format="%.5g", lineterminator="\n")


def plot_tables(findings: Findings) -> dict[str, pd.DataFrame]:
    """Reshape the findings for `dvc plots`, which takes a row for a bar or a column for a line."""
    tables = {}
    for keys, rows in groups(findings.scores, "measure"):
        tables[keys["measure"]] = _bars(rows, "run", "task", "category")
    tables["controls"] = _bars(findings.controls, "model", "control")
    tables["correlations"] = _bars(findings.correlations, "run", "measure", "variable")
    tables["metonymy"] = _bars(findings.metonymy, "scorer", "measure")
    if len(rows := findings.contexts):
        rows = rows.assign(line=_joined(rows, "model", "protocol", "category"))
        tables["contexts"] = rows.pivot(index="contexts", columns="line", values="value")
    if len(rows := findings.precision_recall):
        lines = rows.pivot(index="recall", columns="scorer", values="precision")
        tables["precision_recall"] = lines.bfill()
    return {
        f"plot_{name}": table.reset_index(allow_duplicates=True)
        for name, table in tables.items()
        if len(table)
    }


def _bars(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    if rows.empty:
        return rows
    return rows.set_index(_joined(rows, *columns).rename("bar"))[["value", "low", "high"]]


def _joined(rows: pd.DataFrame, *columns: str) -> pd.Series:
    return rows[list(columns)].agg(" ".join, axis=1)

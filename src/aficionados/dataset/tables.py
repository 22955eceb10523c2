"""A dataset folder: Parquet tables, a card that `load_dataset` reads, and `dataset.json`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
import yaml
from jinja2 import StrictUndefined, Template
from pydantic import BaseModel, ValidationError

from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import OutputFolder, claim_folder, read_text, sha256

MANIFEST = "dataset.json"


class Column(NamedTuple):
    """One column of a table, with its meaning for the card."""

    name: str
    type: pa.DataType
    doc: str


@dataclass(frozen=True)
class Config:
    """One table of a dataset, which `load_dataset` calls a config."""

    name: str
    doc: str
    columns: tuple[Column, ...]

    @property
    def schema(self) -> pa.Schema:
        """The columns' names and types, for Arrow."""
        return pa.schema([(column.name, column.type) for column in self.columns])

    def table(self, rows: Sequence[Mapping[str, Any]]) -> pa.Table:
        """Make an Arrow table of rows. Keys that are not columns are ignored."""
        return pa.Table.from_pylist(list(rows), self.schema)


class Manifest(BaseModel):
    """What `dataset.json` holds. `version` is None for data that is not frozen."""

    format: Literal[1] = 1
    name: str
    kind: str  # novels, metonymy, or a task's own
    version: str | None = None
    statistics: dict[str, int] = {}
    splits: dict[str, list[str]] = {}
    files: list[str] = []


def write_dataset(
    folder: Path | OutputFolder,
    manifest: Manifest,
    tables: Mapping[Config, Mapping[str, pa.Table]],
    card: str,
    extra_files: Mapping[str, str] | None = None,
    note: str = "",
    card_values: Mapping[str, Any] | None = None,
) -> None:
    """Write a whole dataset, in place of any earlier one in the folder.

    Args:
        folder: Where to write it, or what `claim_dataset_folder` gave before the long work began.
        manifest: Its name, kind, version and statistics.
        tables: Its tables, by config and then by split. Each chunk of a table becomes a row group,
            which can be read alone.
        card: The folder beside this module whose `card.md` is the card's Jinja template. That is
            YAML front matter, then text that may use `name`, `version`, `note`, and the Markdown
            blocks `schema` and `statistics`.
        extra_files: Further text files, by their path within the folder.
        note: A sentence about this copy, for the card.
        card_values: Further variables for the card's template.

    Raises:
        AficionadosError: If the folder holds a file that no earlier build wrote.
    """
    with claim_dataset_folder(folder).replace() as scratch:
        (scratch / "data").mkdir()
        for config, splits in tables.items():
            for split, table in splits.items():
                with pq.ParquetWriter(
                    scratch / _file(config.name, split), config.schema, compression="zstd"
                ) as writer:
                    # `load_dataset` fails on an empty row group.
                    for batch in filter(len, table.to_batches()):
                        writer.write_batch(batch)
        # `load_dataset` refuses a split with no rows, so the card does not list one.
        filled = {
            config: names
            for config, splits in tables.items()
            if (names := [split for split, table in splits.items() if table.num_rows])
        }
        readme = _card(card, manifest, filled, {"note": note, **(card_values or {})}, scratch)
        texts = {"README.md": readme, **(extra_files or {})}
        manifest = manifest.model_copy(
            update={
                "splits": {config.name: list(splits) for config, splits in tables.items()},
                "files": sorted(
                    [MANIFEST, *texts, *(_file(c.name, s) for c in tables for s in tables[c])]
                ),
            }
        )
        texts[MANIFEST] = json.dumps(manifest.model_dump(), indent=2) + "\n"
        for name, text in texts.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(text, encoding="utf-8", newline="\n")


def claim_dataset_folder(folder: Path | OutputFolder) -> OutputFolder:
    """Claim a folder for a dataset, and refuse it if it holds anything but an earlier dataset."""
    if isinstance(folder, OutputFolder):
        return folder
    ours = read_manifest(folder).files if (folder / MANIFEST).is_file() else []
    return claim_folder(folder, "a dataset", ours=ours)


def is_built(folder: Path, name: str, version: str) -> bool:
    """Tell whether a folder holds this version of this dataset."""
    manifest = read_manifest(folder) if (folder / MANIFEST).is_file() else None
    return manifest is not None and (manifest.name, manifest.version) == (name, version)


def read_manifest(folder: Path) -> Manifest:
    """Read a dataset's `dataset.json`."""
    try:
        return Manifest.model_validate_json(read_text(folder / MANIFEST, limit_mb=20))
    except ValidationError as error:
        raise invalid(folder / MANIFEST, error) from error


def read_table(
    folder: Path,
    config: str,
    split: str = "test",
    columns: Sequence[str] | None = None,
    work_id: int | None = None,
) -> pa.Table:
    """Read one split of one config, optionally only some columns or one work's rows."""
    path = folder / _file(config, split)
    try:
        return pq.read_table(
            path, columns=columns, filters=None if work_id is None else [("work_id", "=", work_id)]
        )
    except (OSError, pa.ArrowException) as error:
        raise AficionadosError(f"{path} is missing or damaged. Build the dataset again.") from error


def _file(config: str, split: str) -> str:
    return f"data/{config}-{split}.parquet"


def _card(
    template: str,
    manifest: Manifest,
    splits: Mapping[Config, list[str]],
    values: Mapping[str, Any],
    folder: Path,
) -> str:
    statistics = ["| | Count |", "|---|--:|"] + [
        f"| {name.replace('_', ' ').capitalize()} | {count:,} |"
        for name, count in manifest.statistics.items()
    ]
    text = Template(
        read_text(Path(__file__).parent / template / "card.md"), undefined=StrictUndefined
    ).render(
        name=manifest.name,
        version=manifest.version,
        **values,
        schema="\n\n".join(map(_describe, splits)),
        statistics="\n".join(statistics),
    )
    _, front, body = text.split("---\n", 2)
    header = yaml.safe_load(front)
    header["configs"] = [
        {
            "config_name": config.name,
            # `datasets` keys its cache on the folder's name and these entries, not on the files.
            "description": " ".join(
                f"SHA-256 of {s}: {sha256(folder / _file(config.name, s))}." for s in names
            ),
            "data_files": [{"split": s, "path": _file(config.name, s)} for s in names],
            **({} if index else {"default": True}),
        }
        for index, (config, names) in enumerate(splits.items())
    ]
    header["dataset_info"] = [
        {"config_name": config.name, "features": _features(config.schema)} for config in splits
    ]
    return f"---\n{yaml.safe_dump(header, sort_keys=False, allow_unicode=True)}---\n{body}\n"


def _describe(config: Config) -> str:
    rows = "\n".join(f"| `{column.name}` | {column.doc} |" for column in config.columns)
    return f"### `{config.name}`\n\n{config.doc}\n\n| Column | Meaning |\n|---|---|\n{rows}"


def _features(fields: Any) -> list[dict[str, Any]]:
    """Declare Arrow fields as a dataset card does."""

    def declare(kind: pa.DataType) -> Any:
        if pa.types.is_list(kind):
            return {"list": declare(kind.value_type)}
        if pa.types.is_struct(kind):
            return _features(kind)
        return {"float": "float32", "double": "float64"}.get(str(kind), str(kind))

    return [
        {"name": field.name, "list": declare(field.type.value_type)}
        if pa.types.is_list(field.type)
        else {"name": field.name, "dtype": declare(field.type)}
        for field in fields
    ]

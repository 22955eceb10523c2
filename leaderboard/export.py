"""Regenerate what validation rests on: `python leaderboard/export.py schema|items`."""

import json
from pathlib import Path

import typer

from aficionados import Result
from aficionados.cli import run
from aficionados.leaderboard.items import write_table
from aficionados.plumbing.files import write_text

SCHEMA = Path(__file__).with_name("result.schema.json")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def schema(output: Path = SCHEMA) -> None:
    """Export the JSON Schema of a result."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    write_text(output, json.dumps(dialect | Result.model_json_schema(), indent=1) + "\n")


@app.command()
def items(data: Path = Path("dataset")) -> None:
    """Rewrite the package's table of frozen items from the built datasets."""
    write_table(data)


if __name__ == "__main__":
    run(app)

"""Regenerate what validation rests on: `python leaderboard/export.py schema|items`."""

import json
from pathlib import Path

import typer
from pydantic import create_model

from aficionados import Result
from aficionados.benchmark.freezing import write_table
from aficionados.benchmark.results.result import declared_tasks
from aficionados.benchmark.tasks import TASKS
from aficionados.cli import run
from aficionados.plumbing.files import write_text

SCHEMA = Path(__file__).with_name("result.schema.json")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def schema(output: Path = SCHEMA) -> None:
    """Export the JSON Schema of a result."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    declared = create_model("Result", __base__=Result, tasks=declared_tasks(tuple(TASKS)))
    write_text(output, json.dumps(dialect | declared.model_json_schema(), indent=1) + "\n")


@app.command()
def items(data: Path = Path("dataset"), task: list[str] | None = None) -> None:
    """Add new tasks to the package's table of frozen items, from the built datasets."""
    write_table(data, task or TASKS)


if __name__ == "__main__":
    run(app)

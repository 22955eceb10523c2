"""The command line. Commands import what they need when they run, so `--help` is quick."""

import sys
from collections.abc import Callable

import typer

from aficionados.cli import books
from aficionados.cli.analyze import analyze
from aficionados.cli.build import build
from aficionados.cli.check import check
from aficionados.cli.evaluate import evaluate
from aficionados.cli.leaderboard import leaderboard, mark, rerun, submit, validate
from aficionados.cli.metonymy import export_sheet, import_sheet, mine, paraphrase
from aficionados.cli.publish import publish
from aficionados.plumbing.errors import AficionadosError

app = typer.Typer(
    help="Do embeddings capture who is meant, and what is left unsaid?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    check,
    evaluate,
    analyze,
    build,
    *books.COMMANDS,
    paraphrase,
    mine,
    export_sheet,
    import_sheet,
    submit,
    validate,
    leaderboard,
    rerun,
    mark,
    publish,
):
    app.command()(command)


def run(program: Callable[[], object]) -> None:
    """Turn bad input, and a file that cannot be used, into one line and a failing exit."""
    try:
        program()
    except (AficionadosError, OSError) as error:
        sys.exit(f"Error: {error}")


def main() -> None:
    run(app)

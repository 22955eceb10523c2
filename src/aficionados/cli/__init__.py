"""The command line. Commands import what they need when they run, so `--help` is quick."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer

from aficionados import __version__
from aficionados.cli import books
from aficionados.cli.analyze import analyze
from aficionados.cli.build import build
from aficionados.cli.characters import similar, vectors
from aficionados.cli.check import check
from aficionados.cli.compare import compare, table
from aficionados.cli.demo import demo
from aficionados.cli.evaluate import evaluate, merge
from aficionados.cli.export import export
from aficionados.cli.leaderboard import leaderboard
from aficionados.cli.metonymy import export_sheet, import_sheet, mine, paraphrase
from aficionados.cli.mistakes import mistakes
from aficionados.cli.publish import publish
from aficionados.cli.submitting import mark, rerun, submit, validate
from aficionados.cli.sweep import sweep
from aficionados.cli.train import train
from aficionados.plumbing.credentials import scrub
from aficionados.plumbing.errors import AficionadosError, is_full_disk

app = typer.Typer(
    help="Do embeddings capture who is meant, and what is left unsaid?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    demo,
    check,
    evaluate,
    merge,
    export,
    sweep,
    train,
    compare,
    mistakes,
    table,
    analyze,
    build,
    *books.COMMANDS,
    vectors,
    similar,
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


def _print_version(asked: bool) -> None:
    if asked:
        print(f"aficionados {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    pass


def run(program: Callable[[], object]) -> None:
    """Run a program, and turn the failures that are not bugs into one line and a failing exit.

    Those are bad input, a file that cannot be used and a full disk. If the reader of the output
    has gone, as `head` does, the program stops without a message.
    """
    try:
        program()
        sys.stdout.flush()
    except BrokenPipeError:
        sys.exit(1)
    except AficionadosError as error:
        sys.exit(f"Error: {error}")
    except Exception as error:
        if is_full_disk(error):
            sys.exit(f"Error: There is no room to write ({scrub(str(error))}). Free some space.")
        if isinstance(error, OSError):
            sys.exit(f"Error: {scrub(str(error))}")
        raise


def main() -> None:
    """Run the `aficionados` command, keeping standard output for its results alone.

    A model's C libraries and child processes print past `sys.stdout`, even as the program exits.
    So results get a copy of the descriptor, and the original is pointed at standard error.
    """
    gc.set_threshold(100_000)  # importing PyTorch makes millions of objects, and no garbage
    results = os.fdopen(
        os.dup(1), "w", buffering=1, encoding=sys.stdout.encoding, errors="backslashreplace"
    )
    os.dup2(2, 1)
    sys.stdout = results
    try:
        run(app)
    finally:
        sys.stdout = sys.stderr
        with suppress(OSError):  # closing repeats a failed write, which `run` has dealt with
            results.close()
        gc.freeze()  # or Python searches all those objects again as it exits

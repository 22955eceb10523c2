"""`aficionados submit`, `validate`, `rerun` and `mark`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, confirm

from aficionados.cli.evaluate import ModelOptions, parse_options
from aficionados.leaderboard.folder import BOARD, RESULTS, is_row, result_files, row_files
from aficionados.plumbing.credentials import hide
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

Board = Annotated[Path, Option(help="The folder that holds results/ and the marks.")]


def submit(
    result: Annotated[Path, Argument(metavar="RESULT", help="From `evaluate --output`.")],
    name: Annotated[str | None, Option(help="What the page calls the model.")] = None,
    revision: Annotated[str | None, Option(help="Pins its code and weights.")] = None,
    parameters: Annotated[int | None, Option(help="The number of its weights.")] = None,
    licence: Annotated[str | None, Option(help="Such as MIT.")] = None,
    code_url: Annotated[str | None, Option(help="A link to what reruns it.")] = None,
    trained_on_works: Annotated[
        str | None,
        Option(metavar="yes|no|unknown", help="Did it learn from these books or their pages?"),
    ] = None,
    submission: Annotated[
        Path | None, Option(help="Take the facts from this submission file.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Overwrite the model's row.")] = False,
    board: Board = BOARD,
    about: Annotated[str | None, Option(help="What it is, in one line for the page.")] = None,
    ceiling: Annotated[
        bool, Option("--ceiling", help="It shows how well the questions can be answered.")
    ] = False,
) -> None:
    """Validate a result, and add it to the leaderboard's folder."""
    from aficionados.leaderboard.submit import submit_result

    row = submit_result(
        result,
        board,
        submission,
        replace,
        name=name,
        about=about,
        ceiling=ceiling or None,
        revision=revision,
        parameters=parameters,
        licence=licence,
        code_url=code_url,
        trained_on_works=trained_on_works,
    )
    print(row)
    notice("See it with `aficionados leaderboard`. To join, send this one file as a pull request.")


def validate(
    results: Annotated[
        list[Path] | None,
        Argument(metavar="[RESULT]...", help="Files or folders. By default, the board's rows."),
    ] = None,
    pull_request: Annotated[
        str | None,
        Option(metavar="COMMIT", help="Instead, judge an outsider's commit against this branch."),
    ] = None,
    board: Board = BOARD,
) -> None:
    """Check results against the frozen items, and recompute their scores."""
    from aficionados.leaderboard.pull_request import validate_pull_request
    from aficionados.leaderboard.validation import validate_result

    if pull_request:
        if results:
            raise AficionadosError("Name either results or a pull request.")
        rows = validate_pull_request(pull_request)
        print("\n".join(f"{row} is valid." for row in rows) or "It changes no row.")
        return
    files, refused = result_files(results or [board / RESULTS]), 0
    for path in files:
        try:
            validate_result(path, is_row(path, board), row_files(board))
            print(f"{path} is valid.")
        except AficionadosError as error:
            notice(str(error))
            refused += 1
    if refused:
        raise AficionadosError(f"{refused} of {len(files)} refused.")


def rerun(
    row: Annotated[Path, Argument(metavar="ROW", help="A row's file.")],
    model: Annotated[
        str | None, Option(help="The MODEL as you have it, if not where the row says.")
    ] = None,
    option: ModelOptions = None,
    data: Annotated[
        Path | None, Option(help="The folder of datasets.", show_default="./dataset")
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Run the model's code without asking.")] = False,
    and_mark: Annotated[
        bool, Option("--mark", help="For maintainers: mark the row as rerun if it agrees.")
    ] = False,
    seed: Annotated[
        int, Option(min=0, max=2**32 - 1, help="Draws the sample on which the rules are tested.")
    ] = 0,
    board: Board = BOARD,
) -> None:
    """Test a row's model against the rules, and repeat its run. This runs the submitter's code."""
    from aficionados.benchmark.scoring import TOLERANCE
    from aficionados.leaderboard.marks import require_row, set_mark
    from aficionados.leaderboard.rerun import model_to_run, rerun_row
    from aficionados.leaderboard.rules import training_command
    from aficionados.leaderboard.validation import validate_result

    result = validate_result(row, is_row(row, board))
    if and_mark:
        require_row(row, board)
    spec, options = model_to_run(result, model, parse_options(option))
    notice(
        f"This will load and run {spec!r} with the options {hide(options)!r},\n"
        f"on {', '.join(result.tasks)} under the {result.protocol.name} protocol.\n"
        f"Its code: {result.model.code_url or 'this package'}"
    )
    if training := training_command(result.model):
        notice(f"If you lack its trained weights, first run:\n{training}")
    if not yes:
        confirm("It can do all that you can on this machine. Run it?", abort=True, err=True)
    with redirect_stdout(sys.stderr):
        comparison = rerun_row(result, spec, options, data, seed)
    print(f"{'Score':40}{'Row':>8}{'Rerun':>8}")
    for key, (reported, again) in comparison.scores.items():
        print(f"{key:40}{reported:8.4f}{again:8.4f}")
    gap = f"The largest difference is {comparison.difference:.4f}, and {TOLERANCE} is allowed."
    if not comparison.agrees:
        raise AficionadosError(f"The rerun does not agree with the row. {gap}")
    print(f"The rerun agrees. {gap}")
    if and_mark:
        set_mark(row, board, comparison.difference)


def mark(
    rows: Annotated[list[Path], Argument(metavar="ROW...", help="Rows' files.")],
    board: Board = BOARD,
) -> None:
    """For maintainers: mark rows that they produced themselves as run by the maintainers."""
    from aficionados.leaderboard.marks import require_row, set_mark
    from aficionados.leaderboard.validation import validate_result

    for row in rows:
        require_row(row, board)
        validate_result(row, as_row=True)
    for row in rows:
        set_mark(row, board)
        print(f"{row} is marked as run by the maintainers.")

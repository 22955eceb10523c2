"""`aficionados analyze`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aficionados.plumbing.errors import AficionadosError


def analyze(
    results: Annotated[
        list[Path], Argument(metavar="RESULT...", help="Files from `evaluate --output`.")
    ],
    output: Annotated[Path, Option(help="The folder to write.")] = Path("analysis"),
    data: Annotated[
        Path | None, Option(help="A dataset, or a folder of them.", show_default="./dataset")
    ] = None,
    work: Annotated[
        list[int] | None, Option(help="Also show who is mistaken for whom here. Repeatable.")
    ] = None,
    further: Annotated[
        list[str] | None,
        Option(metavar="MODEL", help="Run this model under every condition. Repeatable."),
    ] = None,
    splits: Annotated[
        int | None,
        Option(min=0, max=1000, help="Random splits for --further.", show_default="100"),
    ] = None,
    tables: Annotated[
        Path | None, Option(help="A folder of experiments' tables that were saved earlier.")
    ] = None,
) -> None:
    """Draw both papers' figures for saved results, and judge the papers' claims."""
    from aficionados.replication.analyze import analyze as write
    from aficionados.replication.experiments.settings import Rerunning

    if splits is not None and not further:
        raise AficionadosError("--splits needs a model to run. Name one with --further.")
    chosen = {} if splits is None else {"splits": splits}
    settings = Rerunning.model_validate({"models": further, **chosen}) if further else None
    with redirect_stdout(sys.stderr):
        pages = write(results, output, data=data, works=work or (), tables=tables, further=settings)
    print(*pages, sep="\n")

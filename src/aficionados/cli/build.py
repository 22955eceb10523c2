"""`aficionados build`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def build(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]...",
            help="novel_aficionados, novel_aficionados_2020, metonymy, eltec, austen_alike, "
            "covert_event_2 or sample. By default, the first three.",
        ),
    ] = None,
    output: Annotated[Path, Option(help="Each dataset gets a folder in here.")] = Path("dataset"),
) -> None:
    """Build the datasets from the raw files and the frozen annotation."""
    from aficionados.dataset.build import DEFAULT, build_datasets

    for folder in build_datasets(output, names or DEFAULT):
        print(folder)

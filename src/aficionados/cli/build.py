"""`aficionados build`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aficionados.dataset import dataset_names


def build(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]...",
            help=f"Any of {', '.join(dataset_names())}. By default, the first three.",
        ),
    ] = None,
    output: Annotated[Path, Option(help="Each dataset gets a folder in here.")] = Path("dataset"),
) -> None:
    """Build the datasets from the raw files and the frozen annotation."""
    from aficionados.dataset.build import build_datasets

    for folder in build_datasets(output, names or ()):
        print(folder)

"""The commands for a user's own books."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def annotate(
    path: Annotated[
        Path, Argument(help="A plain-text book in UTF-8, or a folder of .txt books. 50 MB each.")
    ],
    output: Annotated[Path, Option(metavar="DIR", help="Write the dataset in this folder.")],
    page: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="A text about the book, for the Quality test. "
            "In a folder, NAME.page.txt goes with NAME.txt.",
        ),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Spread books over this Dask cluster.")
    ] = None,
) -> None:
    """Make a dataset from your own books, for `evaluate --data`."""
    from aficionados.dataset.books import annotate_books

    for book in annotate_books(path, output, page, scheduler):
        print(
            f"Work {book.work_id}: {book.path.name}, "
            f"{book.sentences:,} sentences, {book.characters:,} characters"
        )


COMMANDS = (annotate,)

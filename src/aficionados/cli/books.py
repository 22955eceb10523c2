"""The commands for a user's own books."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def annotate(
    path: Annotated[
        Path,
        Argument(
            help="A book in plain text, TEI, EPUB, HTML or Markdown, or a folder of them. "
            "50 MB each."
        ),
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
    one_book: Annotated[
        bool, Option("--one-book", help="The folder's files are the chapters of one book.")
    ] = False,
    language: Annotated[
        str | None,
        Option(
            metavar="CODE",
            help="en, fr, de, es or pt. By default, the language that the book states, or English.",
        ),
    ] = None,
    marked: Annotated[
        bool,
        Option("--marked", help="The characters are already marked as $name$, in any language."),
    ] = False,
) -> None:
    """Make a dataset from your own books, for `evaluate --data`.

    Check it in DIR/read.html, correct DIR/cast.csv and DIR/sections.csv, and run this again.
    """
    from aficionados.books import annotate_books

    for book in annotate_books(path, output, page, scheduler, one_book, language, marked):
        print(
            f"Work {book.work_id}: {book.path.name}, "
            f"{book.sentences:,} sentences, {book.characters:,} characters"
        )


def read(
    output: Annotated[
        Path, Option(metavar="DIR", help="Write ID-TITLE.html in this folder.")
    ] = Path("reading"),
    data: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="A dataset of novels, such as dataset/eltec_fr. By default, the 59 works.",
        ),
    ] = None,
    work: Annotated[
        list[int] | None, Option(metavar="ID", help="Only this work. May be repeated.")
    ] = None,
) -> None:
    """Write a page for each work, with its text, its cast and what was left out."""
    from aficionados.benchmark.running.planning import novels_folder
    from aficionados.books.reading.built import write_pages

    for page in write_pages(novels_folder(data), output, work or ()):
        print(page)


COMMANDS = (annotate, read)

"""`aficionados vectors` and `aficionados similar`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aficionados.cli.evaluate import ModelArgument, ModelOptions, parse_options

Datasets = Annotated[
    list[Path] | None,
    Option(metavar="DIR", help="A dataset of novels. Repeatable.", show_default="the built one"),
]
Raw = Annotated[bool, Option("--raw", help="Do not centre the vectors within each book.")]
Contexts = Annotated[str, Option(metavar="N|all", help="Sentences shown of each character.")]


def vectors(
    model: ModelArgument,
    output: Annotated[Path, Option(help="The table to write: .csv, .tsv or .parquet.")],
    data: Datasets = None,
    work: Annotated[list[int] | None, Option(help="Only this work. Repeatable.")] = None,
    raw: Raw = False,
    contexts: Contexts = "40",
    option: ModelOptions = None,
) -> None:
    """Write each character's vector under a model."""
    from aficionados import load_model
    from aficionados.analysis.characters import vectors as tables

    file = tables.claim_table(output)
    with redirect_stdout(sys.stderr):
        loaded = load_model(model, parse_options(option))
        table = tables.character_vectors(
            loaded, data=data, works=work, centred=not raw, contexts=contexts
        )
    tables.save_vectors(table, file)
    print(f"{len(table):,} characters, {len(table['vector'][0]):,} dimensions: {output}")


def similar(
    model: ModelArgument,
    character: Annotated[str, Argument(help="A label or an alias, such as mr_darcy.")],
    work: Annotated[int | None, Option(help="Its work, if several have such a name.")] = None,
    data: Datasets = None,
    top: Annotated[int, Option(help="How many matches to list.")] = 10,
    sentences: Annotated[int, Option(help="How many to show from each side of a match.")] = 2,
    raw: Raw = False,
    contexts: Contexts = "40",
    option: ModelOptions = None,
) -> None:
    """List the characters of other books that are most like one, and the sentences behind it."""
    from aficionados import load_model
    from aficionados.analysis.characters.similar import similar_characters
    from aficionados.leaderboard.rules import visible

    with redirect_stdout(sys.stderr):
        matches = similar_characters(
            load_model(model, parse_options(option)),
            character,
            work=work,
            data=data,
            top=top,
            sentences=sentences,
            centred=not raw,
            contexts=contexts,
        )
    for match in matches.itertuples():
        work_name = f"work {match.work_id}"
        if data and len(data) > 1:
            work_name += f" of {match.dataset}"
        lines = [f"{match.similarity:.3f}  {match.label}, {match.title} ({work_name})"]
        lines += (f"    {match.label}: {text}" for text in match.sentences)
        lines += (f"    {character}: {text}" for text in match.query_sentences)
        print(*map(visible, lines), sep="\n")

"""`aficionados evaluate`."""

import json
import re
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import check_output_file

if TYPE_CHECKING:
    from aficionados.benchmark.results.result import Result

ModelArgument = Annotated[
    str,
    Argument(
        metavar="MODEL",
        help="A baseline's name, hf:NAME, openai:NAME, an endpoint's URL, file.py:object, "
        "module:object, a word-vector file or a submission file.",
    ),
]
ModelOptions = Annotated[
    list[str] | None, Option(metavar="NAME=VALUE", help="An option of the model. Repeatable.")
]


def evaluate(
    model: ModelArgument,
    data: Annotated[
        Path | None,
        Option(help="A dataset, a folder of them, or hf:OWNER.", show_default="./dataset"),
    ] = None,
    task: Annotated[
        list[str] | None,
        Option(help=f"{', '.join(TASKS)}. Repeatable."),
    ] = None,
    protocol: Annotated[str, Option(help="standard, names-visible or paper.")] = "standard",
    work: Annotated[list[int] | None, Option(help="Only this work. Repeatable.")] = None,
    split: Annotated[str, Option(help="test, or development to tune on.")] = "test",
    category: Annotated[str | None, Option(help="proper scores characters alone.")] = None,
    output: Annotated[Path | None, Option(help="Save the result in this JSON file.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores alone, as JSON.")] = False,
    option: ModelOptions = None,
    revision: Annotated[
        str | None, Option(help="Names the state of your weights, and turns the cache on.")
    ] = None,
    contexts: Annotated[
        str | None, Option(metavar="N|all", help="Contexts per entity and part.")
    ] = None,
    nouns: Annotated[str, Option(help="frequent, or matched to the characters.")] = "frequent",
    split_seed: Annotated[int | None, Option(help="Split each novel at random.")] = None,
    balanced: Annotated[
        bool, Option("--balanced", help="Only entities with the full number of contexts.")
    ] = False,
    seed: Annotated[int, Option(help="For the order of input, and the bootstrap.")] = 0,
    cache: Annotated[bool, Option(help="Keep vectors on disk, so that a run resumes.")] = True,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Spread works over this Dask cluster.")
    ] = None,
    whiten: Annotated[
        bool, Option("--whiten", help="Whiten the vectors, for the whole-cast track.")
    ] = False,
    quick: Annotated[
        bool, Option("--quick", help="Only the characters of a fixed third of the works.")
    ] = False,
) -> None:
    """Score a model."""
    import aficionados
    from aficionados.benchmark.results.result import matrices_path

    settings = aficionados.Protocol.named(
        protocol, contexts, nouns=nouns, split_seed=split_seed, balanced=balanced
    )
    if output:
        output = output.absolute()  # a model may change the working folder
        check_output_file(output)
        check_output_file(matrices_path(output))
    with redirect_stdout(sys.stderr):
        loaded = aficionados.load_model(model, parse_options(option)).described(revision=revision)
        result = aficionados.evaluate(
            loaded,
            data=data,
            tasks=task,
            protocol=settings,
            works=work,
            split=split,
            category=category,
            seed=seed,
            cache=cache,
            scheduler=scheduler,
            whiten=whiten,
            quick=quick,
        )
    if output:
        result.save(output)
    if as_json:
        print(json.dumps(result.scores, indent=2))
    else:
        print_scores(result)
        print_beside_rows(result)


def merge(
    results: Annotated[list[Path], Argument(metavar="RESULT...", help="Results or rows.")],
    output: Annotated[Path, Option(help="The JSON file to write.")],
    data: Annotated[
        Path | None, Option(help="Their data, to join works.", show_default="as they recorded")
    ] = None,
) -> None:
    """Join runs of one model, over different tasks or different works."""
    import aficionados

    result = aficionados.merge(results, data)
    result.save(output)
    print_scores(result)


def parse_options(options: list[str] | None) -> dict[str, Any]:
    """Values are JSON, such as -2 or true; anything else, and any revision, is text."""
    parsed: dict[str, Any] = {}
    for number, option in enumerate(options or (), 1):
        name, equals, value = option.partition("=")
        if not equals or not re.fullmatch(r"[\w.-]+", name):
            # Not quoted, since it may hold a credential.
            raise AficionadosError(f"Write option {number} as NAME=VALUE.")
        name = name.replace("-", "_")
        parsed[name] = value
        if name != "revision" or value.startswith('"') or value == "null":
            with suppress(ValueError):
                parsed[name] = json.loads(value)
    return parsed


def print_scores(result: "Result") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from aficionados.benchmark.task import chance

    numbers = (Column(title, justify="right") for title in ("Value", "95% interval", "Chance"))
    table = Table(Column("Score", overflow="fold"), *numbers, box=box.SIMPLE_HEAD)
    for key, value in result.scores.items():
        columns = get_task(key.partition(".")[0]).columns
        if column := {c.key.split(".")[-1]: c for c in columns}.get(key.split(".")[-1]):
            show = f"{{:.{column.digits}f}}".format
            interval = " to ".join(map(show, result.intervals.get(key, ())))
            level = chance(column, key, result.scores)
            table.add_row(key, show(value), interval, "" if level is None else show(level))
    datasets = " and ".join(dict.fromkeys(held.dataset for held in result.tasks.values()))
    background = f"; background: {result.model.background}" if result.model.background else ""
    split = f", {result.split} split" * (result.split != "test")
    track = f", {result.track} track" * bool(result.track)
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(
        f"{result.model.name} on {datasets}, {result.protocol.name} protocol{split}{track}"
        + background
    )
    console.print(table)


def print_beside_rows(result: "Result") -> None:
    from aficionados.leaderboard.beside import beside_rows
    from aficionados.leaderboard.summary import print_table

    header, rows = beside_rows(result)
    if len(rows) > 1:
        print_table("Beside the leaderboard's rows, on the same items", header, rows)

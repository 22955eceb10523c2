"""`aficionados evaluate` and `merge`, and the table of scores that they print."""

import json
import re
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tracks import READER
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

if TYPE_CHECKING:
    from aficionados.benchmark.results.result import Result

# What a result's `counts` are called.
_COUNTS = {
    "shortened": "inputs shortened to fit the model",
    "cut_off": "replies cut off",
    "prompt_tokens": "tokens sent",
    "completion_tokens": "tokens written",
}

ModelArgument = Annotated[
    str,
    Argument(
        metavar="MODEL",
        help="A baseline's or a row's name, hf:NAME, openai:NAME, an endpoint's URL, chat:URL, "
        "chat:NAME, blend:FOLDER, answers:FILE, file.py:object, module:object, a word-vector file "
        "or a submission file.",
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
    split: Annotated[str, Option(help="test, or train or development to tune on.")] = "test",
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
    cache: Annotated[bool, Option(help="Keep answers on disk, so that a run resumes.")] = True,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Spread works over this Dask cluster.")
    ] = None,
    whiten: Annotated[
        bool, Option("--whiten", help="Whiten the vectors, for the whole-cast track.")
    ] = False,
    quick: Annotated[
        bool, Option("--quick", help="Only the characters of a fixed third of the works.")
    ] = False,
    language: Annotated[
        str | None, Option(metavar="CODE", help="Only the novels in this language, such as fr.")
    ] = None,
    sample: Annotated[
        int | None,
        Option(metavar="N", help="Only a fixed sample of N questions of each kind."),
    ] = None,
) -> None:
    """Score a model."""
    import aficionados
    from aficionados.benchmark.results.result import claim_result_file

    settings = aficionados.Protocol.named(
        protocol, contexts, nouns=nouns, split_seed=split_seed, balanced=balanced
    )
    save = claim_result_file(output) if output else None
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
            language=language,
            sample=sample,
        )
    if save:
        save(result)
    if as_json:
        for name in filter(result.coverage, result.tasks):
            notice(f"{name} covers: {result.coverage(name)}.")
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
    from aficionados.benchmark.results.result import claim_result_file

    save = claim_result_file(output)
    result = aficionados.merge(results, data)
    save(result)
    print_scores(result)


def parse_options(options: list[str] | None) -> dict[str, Any]:
    """Read each NAME=VALUE. A value is JSON, such as -2 or true, or else text, as a revision is."""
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
    """Print each task's main scores, under a line that says what they cover if not the whole test.

    No line is wrapped, so a key stays whole in a narrow terminal and in a pipe.
    """
    from aficionados.leaderboard.rules import visible

    datasets = " and ".join(dict.fromkeys(held.dataset for held in result.tasks.values()))
    facts = [f"{result.model.name} on {datasets}", f"{result.protocol.name} protocol"]
    if result.track:
        facts.append(f"{result.track} track")
    if result.model.background:
        facts.append(f"background: {result.model.background}")
    print(visible(", ".join(facts)))

    header = ["Score", "Value", "95% interval", "Chance"]
    rows = {name: _score_rows(result, name) for name in result.tasks}
    every = [header, *(row for some in rows.values() for row in some)]
    key_width, *widths = (max(map(len, column)) for column in zip(*every, strict=True))

    def print_row(key: str, *numbers: str) -> None:
        print("  ".join([key.ljust(key_width), *map(str.rjust, numbers, widths)]).rstrip())

    print()
    print_row(*header)
    for name, some in rows.items():
        print()
        if covers := result.coverage(name):
            print(f"{name}: {visible(covers)}")
        for row in some:
            print_row(*row)
    if counts := [f"{result.counts[k]:,} {_COUNTS[k]}" for k in _COUNTS if k in result.counts]:
        print(f"\n{'; '.join(counts)}.")


def _score_rows(result: "Result", task: str) -> list[list[str]]:
    """List the scores of the kinds that tables show, and a reader's abstentions and memory."""
    from aficionados.benchmark.task import Measure, chance

    columns = {column.key.split(".")[-1]: column for column in get_task(task).columns}
    if result.track == READER:
        for key in ("abstained", "named", "known", "unknown_accuracy"):
            columns.setdefault(key, Measure(key, key))
    rows = []
    for key, value in result.scores.items():
        if key.startswith(f"{task}.") and (column := columns.get(key.split(".")[-1])):
            interval = " to ".join(map(column.show, result.intervals.get(key, ())))
            level = chance(column, key, result.scores)
            rows.append([key, column.show(value), interval, column.show(level)])
    return rows


def print_beside_rows(result: "Result") -> None:
    """Print the main scores beside those of the leaderboard's rows on the same items."""
    from aficionados.leaderboard.beside import beside_rows
    from aficionados.leaderboard.summary import print_table

    header, rows = beside_rows(result)
    if len(rows) > 1:
        print_table("Beside the leaderboard's rows, on the same items", header, rows)

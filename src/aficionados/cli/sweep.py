"""`aficionados sweep`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aficionados.cli.evaluate import ModelOptions, parse_options


def sweep(
    model: Annotated[
        str, Argument(metavar="MODEL", help="hf:NAME, bert-base, or a submission file of one.")
    ],
    data: Annotated[
        Path | None,
        Option(help="A dataset, a folder of them, or hf:OWNER.", show_default="./dataset"),
    ] = None,
    task: Annotated[str, Option(help="One with a development split.")] = "doppelganger-eltec",
    pooling: Annotated[
        list[str] | None, Option(help="A pooling to try in the same pass. Repeatable.")
    ] = None,
    protocol: Annotated[str, Option(help="standard or names-visible.")] = "standard",
    work: Annotated[list[int] | None, Option(help="Only this work. Repeatable.")] = None,
    max_works: Annotated[int | None, Option(help="Only the first so many works.")] = None,
    contexts: Annotated[
        str | None, Option(metavar="N|all", help="Contexts per entity and part.")
    ] = None,
    split: Annotated[str, Option(help="Only development: never tune on a test.")] = "development",
    category: Annotated[str, Option(help="proper, common or all.")] = "proper",
    as_json: Annotated[bool, Option("--json", help="Print the table as JSON.")] = False,
    option: ModelOptions = None,
) -> None:
    """Score every layer of a Hugging Face model in one pass, and name the best."""
    import aficionados

    with redirect_stdout(sys.stderr):
        found = aficionados.sweep_layers(
            model,
            parse_options(option),
            data=data,
            task=task,
            poolings=pooling or (),
            protocol=aficionados.Protocol.named(protocol, contexts),
            works=work,
            max_works=max_works,
            split=split,
            category=None if category == "all" else category,
        )
    if as_json:
        rows = json.loads(found.table.to_json(orient="records", double_precision=15))
        print(json.dumps({"key": found.key, "best": found.best, "table": rows}, indent=2))
        return
    print(found.table.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
    print(f"low and high bound the 95% interval of {task}.{found.key}. The best by that score:")
    print(*(f"--option {name}={value}" for name, value in found.best.items()))

"""`aficionados mistakes`."""

from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from aficionados.cli.leaderboard import Board
from aficionados.leaderboard.folder import BOARD
from aficionados.plumbing.errors import AficionadosError


def mistakes(
    result: Annotated[str, Argument(help="A result's file, or a row's name such as bert-base.")],
    task: Annotated[
        str | None, Option(help="By default, the result's first task that picks a candidate.")
    ] = None,
    data: Annotated[
        Path | None, Option(help="The datasets. By default, those that the result was scored on.")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many mistakes to show.")] = 5,
    sentences: Annotated[int, Option(min=1, help="At most this many for each character.")] = 8,
    board: Board = BOARD,
) -> None:
    """Show the questions on which a model ranked the answer lowest, with their sentences."""
    from aficionados.benchmark.running.planning import DEFAULT
    from aficionados.benchmark.tasks import get_task
    from aficionados.leaderboard.beside import find_results
    from aficionados.leaderboard.rules import visible

    (found,) = find_results([result], board)
    name = task or next((n for n in found.tasks if get_task(n).predictions), None)
    if name is None:
        raise AficionadosError(f"{result} holds no task that picks a candidate.")
    frame = found.predictions(name, data or found.scope().data or DEFAULT)
    wrong = frame[frame["rank"] > 1].sort_values("rank", ascending=False, kind="stable")
    print(f"{name}: the answer was not first alone in {len(wrong):,} of {len(frame):,} questions.")
    # Works take turns among equal ranks, so that one novel does not fill the list.
    wrong = wrong.assign(turn=wrong.groupby(["rank", "work_id"]).cumcount())
    worst = wrong.sort_values(["rank", "turn"], ascending=[False, True], kind="stable").head(top)
    titles = get_task(name).cluster_titles() if found.tasks[name].version else {}
    for row in worst.to_dict("records"):
        work = titles.get(row["work_id"], f"work {row['work_id']}")
        heading = f"{row['item']}, {work}: the answer was ranked {row['rank']:g}"
        print("", *map(visible, chain([heading], *_parts(row, sentences))), sep="\n")


def _parts(row: dict[Any, Any], sentences: int) -> list[list[str]]:
    picked = row["note"] or row.get("predicted_label", row["predicted"])
    parts = {
        "Clue": row["clue"],
        f"Answer: {row.get('answer_label', row['answer'])}": row["answer_text"],
        f"Predicted: {picked}": row["predicted_text"],
    }
    return [[f"  {title}", *(f"    {t}" for t in own[:sentences])] for title, own in parts.items()]

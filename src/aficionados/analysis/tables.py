"""Results as a pandas frame, and as a table for a paper."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from aficionados.benchmark.results.frozen_items import frozen_key
from aficionados.benchmark.scoring import value
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tasks.scores import figures
from aficionados.leaderboard.beside import Named, find_result, same_items
from aficionados.leaderboard.folder import BOARD
from aficionados.plumbing.errors import AficionadosError, unknown

_LATEX = str.maketrans(
    {letter: f"\\{letter}" for letter in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
)


def score_table(
    results: Sequence[Named], *, keys: Sequence[str] | None = None, board: str | Path = BOARD
) -> pd.DataFrame:
    """A row for each result, file or row's name: its `model`, its `track`, and a column a score.

    Each task is scored on the items of the first result that has it. The default `keys` are those
    of the leaderboard's table.
    """
    found = [find_result(each, Path(board)) for each in results]
    rows = []
    for result in found:
        held = {}
        for task, own in result.tasks.items():
            leader = next(each for each in found if task in each.tasks)
            if not (items := own.items if result is leader else same_items(leader, result, task)):
                raise AficionadosError(
                    f"{result.model.name} lacks the items that {leader.model.name} has in "
                    f"{frozen_key(task, leader.protocol.name)}. Name the result with the fewest "
                    "works first, and keep to one dataset and protocol."
                )
            held[task] = own.model_copy(update={"items": items})
        scores = {key: value(figure) for key, figure in figures(held).items()}
        rows.append({"model": result.model.name, "track": result.track, **scores})
    table = pd.DataFrame(rows)
    for key in (key for key in keys or () if key not in table.columns[2:]):
        raise unknown("score", key, table.columns[2:])
    return table.reindex(
        columns=["model", "track", *(keys or (k for k in _titles() if k in table))]
    )


def latex_table(
    results: Sequence[Named], *, keys: Sequence[str] | None = None, board: str | Path = BOARD
) -> str:
    """The same as a `tabular`, which needs the package booktabs."""
    table, titles = score_table(results, keys=keys, board=board), _titles()
    lines = [["Model", "Track", *(titles.get(key, key) for key in table.columns[2:])]]
    for model, track, *scores in table.itertuples(index=False):
        numbers = ("--" if pd.isna(score) else f"{score:.3f}" for score in scores)
        lines.append([model, "--" if pd.isna(track) else track, *numbers])
    header, *body = (
        " & ".join(" ".join(cell.split()).translate(_LATEX) for cell in line) + r" \\"
        for line in lines
    )
    opening = rf"\begin{{tabular}}{{ll{'r' * (len(table.columns) - 2)}}}"
    rules = [opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    return "\n".join(rules) + "\n"


def _titles() -> dict[str, str]:
    return {f"{name}.{c.key}": c.brief for name in TASKS for c in get_task(name).brief_columns}

"""Tabulates several results: as a pandas frame, or as a paper's table in Markdown or LaTeX."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from aficionados import __version__
from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.scoring import Figures, Statistic, interval, resamples, summarise, value
from aficionados.benchmark.task import Measure, chance
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tasks.scores import figures
from aficionados.leaderboard.beside import (
    Named,
    distinct_names,
    find_results,
    required_items,
    same_items,
    with_items,
)
from aficionados.leaderboard.entries import shown_interval
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.markdown import pipe_table
from aficionados.leaderboard.views import HEADLINES
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.escaping import as_markdown
from aficionados.plumbing.progress import notice

_LATEX = str.maketrans(
    {letter: f"\\{letter}" for letter in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"†": r"$\dagger$"}
)


class _Line(NamedTuple):
    """One result, scored on the items that the table covers."""

    name: str
    result: Result
    figures: Figures

    @property
    def competes(self) -> bool:
        return not (self.result.model.control or self.result.model.ceiling)


class _Cell(NamedTuple):
    score: str = ""
    ends: tuple[str, ...] = ()  # of its interval
    is_best: bool = False
    is_tied: bool = False  # with the best


class _PaperTable(NamedTuple):
    """A table as plain text, before it is escaped for Markdown or LaTeX."""

    headings: list[list[str]]  # each score's heading, as its lines
    rows: Sequence[tuple[str, str, list[_Cell]]]  # model, track and scores; chance is the last
    caption: str


def score_table(
    results: Sequence[Named], *, keys: Sequence[str] | None = None, board: str | Path = BOARD
) -> pd.DataFrame:
    """Tabulate several models' scores on the same items.

    Each task is scored on the items of the result that has the fewest. So a quick run can stand
    beside full runs, which are cut down to its works.

    Args:
        results: Each is a `Result`, its file, or the name of a row of the leaderboard.
        keys: The scores to show, or the names of tasks for their main scores. The default is the
            main scores of every task that any result has.
        board: The leaderboard's folder.

    Returns:
        A row for each result, with its `model`, its `track` and a column for each score. The last
        column, `covers`, names each task whose scores are not those of the whole test under the
        standard protocol, and says why.

    Raises:
        AficionadosError: If two results differ in their data, split or protocol on a task that is
            shown, or no result has one of the `keys`.
    """
    lines, covered = _score_together(results, keys, Path(board))
    brief = [f"{task}.{column.key}" for task in covered for column in get_task(task).brief_columns]
    shown = _chosen_keys(keys, lines) if keys else [key for key in brief if _any_has(lines, key)]
    rows = []
    for line in lines:
        scores = {key: value(line.figures[key]) for key in shown if key in line.figures}
        tasks = dict.fromkeys(map(_task_of, scores))
        covers = [f"{task}: {text}" for task in tasks if (text := covered[task].coverage(task))]
        rows.append({"model": line.name, "track": line.result.track, **scores})
        rows[-1]["covers"] = "; ".join(covers)
    return pd.DataFrame(rows, columns=["model", "track", *shown, "covers"])


def markdown_table(
    results: Sequence[Named], *, keys: Sequence[str] | None = None, board: str | Path = BOARD
) -> str:
    """Write a table for a paper in Markdown, with intervals, chance and a caption.

    The best score of each column is in bold, and a dagger marks those that a paired test cannot
    tell from it. A column that does not cover the whole test says so in its heading.

    Args:
        results: As for `score_table`.
        keys: The scores or tasks to show. The default is the headline tasks that the results
            have, and all the tasks of any result that has no headline.
        board: The leaderboard's folder.

    Raises:
        AficionadosError: As for `score_table`.
    """

    def show(cell: _Cell) -> str:
        text = f"**{cell.score}**" if cell.is_best else cell.score
        text = f"{text}†" if cell.is_tied else text
        return f"{text} ({' to '.join(cell.ends)})" if cell.ends else text

    table = _paper_table(results, keys, Path(board))
    header = ["Model", "Track", *(as_markdown(" ".join(lines)) for lines in table.headings)]
    rows = [[as_markdown(name), track, *map(show, cells)] for name, track, cells in table.rows]
    return f"{pipe_table(header, rows, text_columns=2)}\n\nTable: {as_markdown(table.caption)}\n"


def latex_table(
    results: Sequence[Named], *, keys: Sequence[str] | None = None, board: str | Path = BOARD
) -> str:
    """Write the table of `markdown_table` as a LaTeX `table*`, which needs the package booktabs.

    Args:
        results: As for `score_table`.
        keys: As for `markdown_table`.
        board: The leaderboard's folder.

    Raises:
        AficionadosError: As for `score_table`.
    """

    def show(cell: _Cell) -> str:
        text = rf"\textbf{{{cell.score}}}" if cell.is_best else cell.score or "--"
        text = rf"{text}$^\dagger$" if cell.is_tied else text
        text = rf"{text} {{\scriptsize ({', '.join(cell.ends)})}}" if cell.ends else text
        return text.replace("-0", "$-$0")

    def row(*cells: str) -> str:
        return " & ".join(cells) + r" \\"

    table = _paper_table(results, keys, Path(board))
    headings = (r" \\ ".join(map(_as_latex, lines)) for lines in table.headings)
    *models, by_chance = (
        row(_as_latex(name), track, *map(show, cells)) for name, track, cells in table.rows
    )
    lines = [
        *(r"\begin{table*}", r"\centering\small"),
        rf"\begin{{tabular}}{{ll{'r' * len(table.headings)}}}",
        r"\toprule",
        row("Model", "Track", *(rf"\shortstack[r]{{{heading}}}" for heading in headings)),
        *(r"\midrule", *models, r"\midrule", by_chance, r"\bottomrule", r"\end{tabular}"),
        rf"\caption{{{_as_latex(table.caption)}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _as_latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)


def _task_of(key: str) -> str:
    return key.partition(".")[0]


def _any_has(lines: Sequence[_Line], key: str) -> bool:
    return any(key in line.figures for line in lines)


def _score_together(
    named: Sequence[Named], keys: Sequence[str] | None, board: Path, headlines: bool = False
) -> tuple[list[_Line], dict[str, Result]]:
    """Score every result on the same items of each task that is to be shown.

    Returns:
        The lines, and for each task the result whose items they were all scored on.
    """
    if not named:
        raise AficionadosError("A table needs at least one result.")
    results = find_results(named, board)
    names = distinct_names(named, results)
    present = [t for t in dict.fromkeys([*HEADLINES, *TASKS]) if any(t in r.tasks for r in results)]
    wanted = set(map(_task_of, keys)) if keys else set(present)
    if missing := sorted(wanted.difference(present)):
        raise unknown("task of these results", missing[0], present)
    if headlines and not keys:
        wanted = {t for r in results for t in r.tasks.keys() & HEADLINES.keys() or r.tasks}
        if others := ", ".join(task for task in present if task not in wanted):
            notice(f"Not in the table: {others}. To choose its columns, name tasks with --key.")
    lines = [_Line(name, result, {}) for name, result in zip(names, results, strict=True)]
    covered = {}
    for task in (task for task in present if task in wanted):
        having = [line for line in lines if task in line.result.tasks]
        fewest = min(having, key=lambda line: len(required_items(line.result, task)))
        covered[task] = fewest.result
        for line in having:
            if not (items := same_items(fewest.result, line.result, task)):
                one, other = (
                    f"{each.name} ({each.result.coverage(task) or 'the whole test'})"
                    for each in (line, fewest)
                )
                raise AficionadosError(
                    f"On {task}, {one} lacks the items of {other}. One column needs one dataset, "
                    "split and protocol, so make a table for each."
                )
            line.figures.update(figures(with_items(line.result, task, items).tasks))
    return lines, covered


def _chosen_keys(keys: Sequence[str], lines: Sequence[_Line]) -> list[str]:
    """Check the keys, and turn a task's name into the key of its main score."""
    chosen = [_main_key(key, lines) if key in TASKS else key for key in keys]
    for key in chosen:
        if not _any_has(lines, key):
            raise unknown("score", key, dict.fromkeys(k for line in lines for k in line.figures))
    return list(dict.fromkeys(chosen))


def _main_key(task: str, lines: Sequence[_Line]) -> str:
    """Choose the task's first column that most results have. An old row has raw scores only."""
    keys = (f"{task}.{column.key}" for column in get_task(task).columns)
    return max(keys, key=lambda key: sum(key in line.figures for line in lines))


def _paper_table(named: Sequence[Named], keys: Sequence[str] | None, board: Path) -> _PaperTable:
    lines, covered = _score_together(named, keys, board, headlines=True)
    shown = _chosen_keys(keys or list(covered), lines)
    headings = [_heading(key, covered[_task_of(key)]) for key in shown]
    columns = [list(_cells(key, lines)) for key in shown]
    labels = [*((_label(line), line.result.track or "") for line in lines), ("Chance", "")]
    rows = [(*label, [column[n] for column in columns]) for n, label in enumerate(labels)]
    return _PaperTable(headings, rows, _caption(covered, lines))


def _label(line: _Line) -> str:
    if line.result.model.ceiling:
        return f"{line.name} (model-labelled ceiling)"
    return f"{line.name} (control)" if line.result.model.control else line.name


def _measure(key: str) -> Measure:
    """Find a score's column among its task's, or else make a plain one."""
    task, _, own = key.partition(".")
    plain = Measure(own, own, ascending=own.endswith(("rank", "abstained")))
    return next((column for column in get_task(task).columns if column.key == own), plain)


def _heading(key: str, covered: Result) -> list[str]:
    task = get_task(_task_of(key))
    notes = [covered.coverage(task.name), "superseded" if task.superseded_by else ""]
    return [f"{task.title}:", _measure(key).title, *(f"({note})" for note in notes if note)]


def _cells(key: str, lines: Sequence[_Line]) -> Iterator[_Cell]:
    """Yield one column: a cell for each result, and then one for chance."""
    measure = _measure(key)
    sign = -1 if measure.ascending else 1
    rivals = [line.figures.get(key) for line in lines if line.competes]
    scored = [score for score in rivals if isinstance(score, Statistic)]
    best = max(scored, key=lambda score: sign * value(score)) if len(scored) > 1 else None
    for line in lines:
        if (score := line.figures.get(key)) is None:
            yield _Cell()
            continue
        cell = _Cell(measure.show(value(score)))
        if ends := summarise({key: score}, line.result.seed)[1].get(key):
            cell = cell._replace(ends=tuple(map(measure.show, shown_interval(score, ends))))
        if best and line.competes and isinstance(score, Statistic):
            is_best = abs(value(best) - value(score)) <= TIE
            cell = cell._replace(is_best=is_best, is_tied=not is_best and _is_tied(best, score))
        yield cell
    scores = {k: value(f) for line in lines for k, f in line.figures.items() if ".chance_" in k}
    yield _Cell(measure.show(chance(measure, key, scores)))


def _is_tied(best: Statistic, other: Statistic) -> bool:
    """Tell whether the paired interval of two scores' difference holds zero, as the board does."""
    if len(best.clusters) < 2 or list(best.clusters) != list(other.clusters):
        return len(best.clusters) < 2  # a single work can show no difference
    weights = resamples(len(best.clusters), 0)
    low, high = interval(best.of(weights) - other.of(weights))
    return low <= TIE and high >= -TIE


def _caption(covered: dict[str, Result], lines: Sequence[_Line]) -> str:
    sentences = [
        f"Scores on Aficionados {__version__}, with 95% bootstrap intervals (binomial for a "
        "perfect score).",
        "Bold marks the best model of each column, whatever its track, and † a model that a paired "
        "bootstrap cannot tell from it.",
    ]
    for name, result in covered.items():
        task, held = get_task(name), result.tasks[name]
        version = f"version {held.version}" if held.version else "not frozen"
        protocol = f"{result.protocol.name} protocol" if task.has_protocols else ""
        facts = [f"dataset {held.dataset}", version, f"{result.split} split", protocol]
        facts += result.coverage(name).removeprefix("the ").split(", ")
        stated = ", ".join(dict.fromkeys(filter(None, facts)))
        sentences.append(f"{task.title}: {stated} (source: {task.citation}).")
        for line in lines:
            if share := value(line.figures.get(f"{name}.abstained", 0)):
                sentences.append(f"{line.name} abstained on {share:.1%} of its questions.")
    return " ".join(sentences)

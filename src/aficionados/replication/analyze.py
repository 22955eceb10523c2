"""Turns saved results into the papers' figures and tables, and a replication report."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.planning import task_folder
from aficionados.core.protocols import Protocol
from aficionados.plumbing.errors import AficionadosError, require, unknown
from aficionados.plumbing.files import write_text
from aficionados.plumbing.progress import notice
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.reruns import run_conditions
from aficionados.replication.experiments.settings import Rerunning
from aficionados.replication.figures import canvas
from aficionados.replication.figures.metonymy import metonymy_figures
from aficionados.replication.figures.novels import heat_map, novel_figures
from aficionados.replication.findings import Findings, compute_findings
from aficionados.replication.mistakes import WorkConfusion, confusion_tables, confusions_in_work
from aficionados.replication.output import claim_analysis, plot_tables, write_csv, writing
from aficionados.replication.report.pages import pages, work_page
from aficionados.replication.runs import TESTS, load_runs


def analyze(
    results: Sequence[Result | str | Path],
    output: str | Path = "analysis",
    *,
    data: str | Path | None = None,
    works: Sequence[int] = (),
    tables: str | Path | None = None,
    further: Rerunning | None = None,
) -> list[Path]:
    """Write the analyses of saved results, and the report on the papers' claims.

    An analysis that lacks what it needs, such as the dataset, is left out with a notice.

    Args:
        results: Results of `evaluate`, or the paths of their files.
        output: The folder to write. An earlier analysis there is replaced.
        data: A dataset folder, or a folder of them. The default is `./dataset`, if it exists.
        works: The ids of works that each get a page on who is mistaken for whom. Those pages quote
            the book.
        tables: A folder of experiments' tables that `save_table` wrote.
        further: Models to run under every condition now, in place of any such runs in `tables`.

    Returns:
        The paths of the Markdown pages.

    Raises:
        AficionadosError: No result has a task to analyse, or `output` holds other files.
    """
    output, data = Path(output), None if data is None else Path(data)
    require("matplotlib", "analysis")
    claimed = claim_analysis(output)
    if data is not None:
        task_folder("metonymy", Protocol(), data)  # refuses a folder that holds no dataset at all
    notes: list[str] = []
    runs = load_runs(results, notes)
    scored = sorted({item.work_id for run in runs for _, item in run.items()})
    if works and not scored:
        raise AficionadosError(
            f"--work needs a result on one of {', '.join(TESTS)}. "
            "For the other tasks, see `aficionados mistakes`."
        )
    for work_id in works:
        if work_id not in scored:
            raise unknown("work", work_id, scored)
    confused = {work_id: confusions_in_work(runs, work_id, data, notes) for work_id in works}
    saved = {} if tables is None else stored.load(Path(tables))
    if further:
        saved[stored.RUNS] = run_conditions(further, data)
    findings = compute_findings(runs, saved, data, notes)
    if not findings.tables():
        raise AficionadosError(f"The analyses need a result on {', '.join(TESTS)} or metonymy.")
    notes = list(dict.fromkeys(notes))
    for note in notes:
        notice(note)
    with writing(claimed) as folder, canvas.style():
        written = pages(findings, _write_findings(findings, folder), notes)
        for work_id, found in confused.items():
            if found:
                _write_views(work_id, found, folder)
                written[f"work-{work_id}.md"] = work_page(work_id, found)
        for name, text in written.items():
            write_text(folder / name, text)
    return [output / name for name in written]


def _write_findings(findings: Findings, folder: Path) -> list[str]:
    """Write the tables and figures, and return the figures' names."""
    for name, table in (findings.tables() | plot_tables(findings)).items():
        write_csv(table, folder / "tables" / f"{name}.csv")
    drawn = []
    for name, figure in chain(novel_figures(findings), metonymy_figures(findings)):
        canvas.save(figure, folder / "figures" / f"{name}.png")
        drawn.append(name)
    return drawn


def _write_views(work_id: int, found: Sequence[WorkConfusion], folder: Path) -> None:
    for number, view in enumerate(found, 1):
        canvas.save(heat_map(view), folder / "figures" / f"work-{work_id}-{number}.png")
    for name, table in confusion_tables(found).items():
        if len(table):
            write_csv(table, folder / "tables" / f"work-{work_id}-{name}.csv")

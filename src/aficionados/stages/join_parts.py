from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.result import MatchingRun, Result
from aficionados.benchmark.scoring import score
from aficionados.benchmark.tasks import Trial, fingerprint, matching
from aficionados.dataset.selection import NOVEL_TASKS
from aficionados.plumbing.errors import AficionadosError
from aficionados.stages import BASELINES, NOVELS
from aficionados.stages.add_row import add
from aficionados.stages.params import Params
from aficionados.stages.score_part import PARTS


def run(_params: Params, name: str) -> None:
    """Score the phrases, add the parts' works, and put the whole on the leaderboard."""
    parts = {path: Result.load(path) for path in sorted((PARTS / name).glob("*.json"))}
    phrases = evaluate(BASELINES / f"{name}.yaml", tasks=["metonymy", "covert-event"])
    add(name, join(phrases, parts, NOVELS))


def join(phrases: Result, parts: Mapping[Path, Result], novels: Path) -> Result:
    """The result that one run of every task gives."""
    for path, part in parts.items():
        for field in ("model", "protocol", "seed"):
            if getattr(part, field) != getattr(phrases, field):
                raise AficionadosError(f"{path} is of another {field}. Score it again.")
    jobs = matching.jobs(novels, NOVEL_TASKS, phrases.protocol, None)
    runs: dict[Any, Any] = {
        task: _join_task(task, parts, [t for job in jobs for t in job if t.task == task])
        for task in NOVEL_TASKS
    }
    runs |= phrases.tasks
    scores, intervals = score(runs, phrases.seed)
    flags = "".join(f" --task {task}" for task in NOVEL_TASKS)
    command = phrases.command.replace(" --task ", f"{flags} --task ", 1)
    return phrases.model_copy(
        update={"tasks": runs, "scores": scores, "intervals": intervals, "command": command}
    )


def _join_task(task: Any, parts: Mapping[Path, Result], trials: list[Trial]) -> MatchingRun:
    runs = {p: run for p, r in parts.items() if isinstance(run := r.tasks.get(task), MatchingRun)}
    for path, part in runs.items():
        works = {item.work_id for item in part.items}
        if part.fingerprint != fingerprint(trial for trial in trials if trial.gold[0] in works):
            raise AficionadosError(f"{path} is of other data. Score it again.")
    items = sorted((i for part in runs.values() for i in part.items), key=lambda i: i.work_id)
    if [[item.work_id, item.category, item.labels] for item in items] != [t.gold for t in trials]:
        raise AficionadosError(f"The parts do not hold each work's {task} test exactly once.")
    first = next(iter(runs.values()))
    return first.model_copy(update={"fingerprint": fingerprint(trials), "items": items})

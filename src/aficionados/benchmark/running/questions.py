"""Choosing among a run's questions: the fixed sample, and those that an answer file holds."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from aficionados.benchmark.running.planning import Plan, Scope, plan
from aficionados.benchmark.scorer import Posed, Scorer
from aficionados.benchmark.task import Outcome, Trial
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.wording import some_of
from aficionados.core.context import Context
from aficionados.core.protocols import Protocol
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

MOST_MISSING = 0.1  # the share of a task's questions that an answer file may lack

Unit = tuple[str, str]  # a subset of a task, and questions in it that are sampled together


def posed_questions(
    task: str,
    data: str | Path | None = None,
    split: str = "test",
    works: Sequence[int] | None = None,
    sample: int | None = None,
    language: str | None = None,
) -> list[Posed]:
    """List the questions that `evaluate` would ask, in an order that tells nothing of the answers.

    The arguments are those of `evaluate`.

    Raises:
        AficionadosError: The task is not made of questions, or the data has none for it.
    """
    if not get_task(task).has_questions:
        names = ", ".join(name for name in TASKS if get_task(name).has_questions)
        raise AficionadosError(f"The task {task} is not made of questions. These are: {names}.")
    scope = Scope(data, Protocol(), split, works, language=language, sample=sample)
    if reason := scope.excludes(get_task(task)):
        raise AficionadosError(reason)
    if task not in (plans := plan([task], scope)):
        raise AficionadosError(f"The data has no questions for {task}. Run `aficionados build`.")
    questions = _questions(sampled(plans[task].trials, sample))
    return sorted(questions, key=lambda posed: _rank(posed.question_id))


def sample_units(units: Iterable[Unit], size: int) -> set[Unit]:
    """Choose the fixed sample: whole units of each subset, until it has `size` questions.

    Units are taken in the order of their ids' hashes, so a larger sample holds every smaller one.

    Args:
        units: The unit of each question.
        size: The least number of questions to take from each subset that has so many.
    """
    chosen, taken = set(), defaultdict[str, int](int)
    for unit, count in sorted(Counter(units).items(), key=lambda each: _rank(each[0][1])):
        if taken[unit[0]] < size:
            chosen.add(unit)
            taken[unit[0]] += count
    return chosen


def sampled(trials: Sequence[Trial], size: int | None, whole_cast: bool = True) -> list[Trial]:
    """Narrow a task's trials to its fixed sample, or keep them whole if `size` is None.

    Args:
        trials: All of the task's trials.
        size: The least number of questions to take from each subset.
        whole_cast: Whether the model's vectors depend on all that a trial shows. If they do not,
            it is shown only the contexts of the sampled questions.
    """
    if size is None:
        return list(trials)
    chosen = sample_units(map(_unit, _questions(trials)), size)
    narrowed = []
    for trial in trials:
        if kept := [posed for posed in trial.questions if _unit(posed) in chosen]:
            judge = partial(_judge_some, trial, {posed.question_id for posed in kept})
            shown = trial.shown
            if not whole_cast:
                shown = [[[context] for context in _contexts(kept)]]
            narrowed.append(trial._replace(shown=shown, questions=kept, judge=judge))
    return narrowed


def answered_tasks(
    ids: Collection[str], plans: Mapping[str, Plan], scope: Scope, named: bool
) -> list[str]:
    """Match an answer file to the run's questions, and name the ids that do not fit.

    Args:
        ids: The question ids in the file.
        plans: The whole of each task that the run could score.
        scope: What the run asks for.
        named: Whether the user named the tasks. If not, the file's ids choose them.

    Returns:
        The tasks to score.

    Raises:
        AficionadosError: An id is unknown, or too many of a task's are missing.
    """
    known = {name: {p.question_id for p in _questions(its.trials)} for name, its in plans.items()}
    tasks, unknown = [], set(ids)
    for name in sorted(known, key=lambda name: -len(known[name].intersection(ids))):
        if named or unknown & known[name]:
            tasks.append(name)
        unknown -= known[name]
    if unknown or not tasks:
        raise AficionadosError(
            f"Unknown ids, which are no questions of this run: {some_of(sorted(unknown))}. "
            "Choose the same --task, --data, --split, --work and --language as for `export`."
        )
    for name in tasks:
        asked = [p.question_id for p in _questions(sampled(plans[name].trials, scope.sample))]
        if missing := [each for each in asked if each not in ids]:
            share = f"{len(missing):,} of the {len(asked):,} ids of {name}"
            found = f"Answers are missing for {share}: {some_of(missing)}."
            if len(missing) > MOST_MISSING * len(asked):
                raise AficionadosError(
                    f"{found} If you exported a sample, give the same --sample. To abstain on a "
                    "question, list its id with an empty answer."
                )
            notice(f"{found} They count as abstentions.")
    return [name for name in plans if name in tasks]


@dataclass(frozen=True)
class _Some(Scorer):
    """Passes on only the chosen questions, and abstains on the rest."""

    scorer: Scorer
    ids: Collection[str]

    def choices(self, questions: Sequence[Posed]) -> list[np.ndarray | None]:
        chosen = [posed for posed in questions if posed.question_id in self.ids]
        scores = iter(self.scorer.choices(chosen))
        return [next(scores) if posed.question_id in self.ids else None for posed in questions]

    def names(self, questions: Sequence[Posed]) -> list[str | None]:
        return self.scorer.names(questions)


def _judge_some(trial: Trial, ids: Collection[str], scorer: Scorer) -> Outcome:
    items = zip(trial.questions, trial.judge(_Some(scorer, ids)).items, strict=True)
    return Outcome([item for posed, item in items if posed.question_id in ids])


def _questions(trials: Iterable[Trial]) -> list[Posed]:
    return [posed for trial in trials for posed in trial.questions]


def _contexts(questions: Iterable[Posed]) -> list[Context]:
    groups = (group for p in questions for group in (p.question.clue, *p.question.candidates))
    return list(dict.fromkeys(context for group in groups for context in group))


def _unit(posed: Posed) -> Unit:
    return posed.subset, posed.unit or posed.question_id


def _rank(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()

"""A task's questions with their answers, for harnesses that do their own scoring."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aficionados.benchmark.running.planning import Scope, plan
from aficionados.benchmark.running.questions import posed_questions
from aficionados.core.context import Question
from aficionados.core.protocols import Protocol


class Solved(NamedTuple):
    """A question, with the index of its right candidate."""

    question_id: str
    question: Question
    answer: int


# By the prefix of their scores' keys: "" for the headline, "one_sentence", "fr" and so on.
Subsets = dict[str, list[Solved]]


def read_subsets(
    task: str,
    data: str | Path | None = None,
    split: str = "test",
    works: Sequence[int] | None = None,
    sample: int | None = None,
    language: str | None = None,
) -> Subsets:
    """Read the questions that `evaluate` would ask, grouped by the score that they count towards.

    The arguments are those of `evaluate`.
    """
    questions = posed_questions(task, data, split, works, sample, language)
    trials = plan([task], Scope(data, Protocol(), split, works, language=language))[task].trials
    answers = {
        posed.question_id: answer
        for trial in trials
        for posed, answer in zip(trial.questions, trial.answers, strict=True)
    }
    subsets: Subsets = {name: [] for name in sorted({posed.subset for posed in questions})}
    for posed in questions:
        solved = Solved(posed.question_id, posed.question, answers[posed.question_id])
        subsets[posed.subset].append(solved)
    return subsets

"""Putting questions to a reader, and looking them up in a file of answers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Any

import numpy as np
from scipy.special import bdtrc

from aficionados.benchmark.model_kinds import Reply
from aficionados.benchmark.running.asking import COUNTED, Asker, digest, request_key
from aficionados.benchmark.running.cache import Answer, Request
from aficionados.benchmark.running.calling import call_namer, call_reader, checked_reply
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.scorer import Posed, Scorer
from aficionados.benchmark.task import Trial
from aficionados.core.context import Question
from aficionados.plumbing.errors import AficionadosError

QUESTIONS_PER_CALL = 32  # unless the reader sets `call_size`
PROBES_PER_NOVEL = 4
FIRST_LOOK = 4  # stored answers that a paid reader is asked again; more only if one has changed
BY_CHANCE = 0.002  # a change that chance gives less often than this is a change of model


@dataclass(frozen=True)
class Choices(Scorer):
    """Gives a trial the scores and names that were collected for it, by question id."""

    scores: Mapping[str, np.ndarray | None]
    written_names: Mapping[str, str]

    def choices(self, questions: Sequence[Posed]) -> list[np.ndarray | None]:
        """Give each question's scores, or None if the reader abstained."""
        return [self.scores.get(posed.question_id) for posed in questions]

    def names(self, questions: Sequence[Posed]) -> list[str | None]:
        """Give the name that the reader wrote for each clue, or None if it was not asked."""
        return [self.written_names.get(posed.question_id) for posed in questions]


class Examiner:
    """Puts the questions of many trials to a reader, and then its memory probe."""

    def __init__(self, model: Model, seed: int = 0, cache: bool = True) -> None:
        self.asker, self.seed = _QuestionAsker(model, "questions", cache), seed

    def examine(self, trials: Sequence[Trial]) -> Choices:
        """Collect the reader's answers to all the questions of one task's trials."""
        posed = self._ordered([each for trial in trials for each in trial.questions])
        answers = self.asker.ask([_request(p.question) for p in posed], [p.family for p in posed])
        probes = self._probes(trials)
        names = self.asker.ask([(p.question.clue,) for p in probes], [p.family for p in probes])
        return Choices(
            {p.question_id: _scores(a) for p, a in zip(posed, answers, strict=True)},
            {p.question_id: a.notes.get("text", "") for p, a in zip(probes, names, strict=True)},
        )

    def requests(self, trials: Sequence[Trial]) -> Iterator[Request]:
        """Yield the requests that `examine` makes for these trials."""
        yield from (_request(posed.question) for trial in trials for posed in trial.questions)
        yield from ((posed.question.clue,) for posed in self._probes(trials))

    def _ordered(self, questions: Sequence[Posed]) -> list[Posed]:
        """Shuffle the families, and the questions within each.

        Questions with the same candidates follow each other, so that a reader can reuse the work
        that it did on the start of the prompt.
        """

        def place(posed: Posed) -> list[bytes]:
            question = posed.question
            keys = posed.family.encode(), *map(request_key, (question.candidates, (question.clue,)))
            return [digest(b"%d" % self.seed + key) for key in keys]

        return sorted(questions, key=place)

    def _probes(self, trials: Sequence[Trial]) -> list[Posed]:
        """Choose a few clues of each novel, the same for every seed and model."""
        if not self.asker.model.name_characters:
            return []
        probes = []
        for trial in trials:
            allowed = [posed for posed in trial.questions if posed.probe]
            probes += sorted(allowed, key=lambda p: request_key((p.question.clue,)))[
                :PROBES_PER_NOVEL
            ]
        return probes


class _QuestionAsker(Asker):
    """Calls `score_choices`. A request is a clue and its candidates, or a clue alone to name."""

    unit = "question"
    first_witnesses = 24
    served_by: str | None = None  # the model that the server reports

    def call(self, requests: Sequence[Request]) -> list[Answer]:
        if len(requests[0]) == 1:
            return list(map(_answer, call_namer(self.model, [clue for (clue,) in requests])))
        return list(map(_answer, call_reader(self.model, list(map(_question, requests)))))

    def call_size(self) -> int:
        return self.model.limit("call_size", QUESTIONS_PER_CALL)

    def witness_for(self, request: Request) -> Request | None:
        return request if len(request) > 1 else None

    def text_sent(self, request: Request) -> str | None:
        text_of = getattr(self.model.instance, "text_sent", None)
        return text_of(_question(request)) if text_of and len(request) > 1 else None

    def trust(self, witnesses: Mapping[Request, Answer]) -> None:
        self.served_by = next(iter(_servers(list(witnesses.values()))), None)

    def accept(self, requests: Sequence[Request], answers: Sequence[Answer]) -> list[bool]:
        for served_by in sorted(_servers(answers)):
            if self.served_by not in (None, served_by):
                raise AficionadosError(
                    f"The server answered with the model {self.served_by}, and then with "
                    f"{served_by}. A score must be of one model, so ask for one by its full name."
                )
            self.served_by = served_by
        return super().accept(requests, answers)

    def call_again(self, requests: Sequence[Request]) -> list[Answer]:
        """One at a time, since the cache does not know which questions share a line-up."""
        return [answer for request in requests for answer in self.call([request])]

    def is_unchanged(self, stored: Mapping[Request, Answer]) -> bool:
        """A paid reader's answers may vary by chance, so one changed answer proves nothing."""
        if not self.model.paid:
            return super().is_unchanged(dict(list(stored.items())[:FIRST_LOOK]))
        requests, old = list(stored), list(stored.values())
        first = self.call_again(requests[:FIRST_LOOK])
        if _servers(first) and _servers(old) and _servers(first) != _servers(old):
            return False
        if _picks(first) == _picks(old[:FIRST_LOOK]):
            return True
        first += self.call_again(requests[FIRST_LOOK:])
        changed = sum(a != b for a, b in zip(_picks(old), _picks(first), strict=True))
        if 3.0**-changed > BY_CHANCE:  # too few, whatever a second try would show
            return True
        return not stands_apart(_picks(old), _picks(first), _picks(self.call_again(requests)))


def best_candidates(scores: Sequence[float]) -> tuple[int, ...]:
    """Give the indices of the highest score: several for a tie, and none if there is no score."""
    return tuple(index for index, score in enumerate(scores) if score == max(scores))


def _picks(answers: Sequence[Answer]) -> list[tuple[int, ...]]:
    return [best_candidates(answer.values[0].tolist()) for answer in answers]


def stands_apart(one: Sequence[Any], second: Sequence[Any], third: Sequence[Any]) -> bool:
    """Tell whether one try of some questions differs from two others far beyond chance.

    If all three tries are of one model, then wherever just two agree, each try is equally likely
    to be the odd one out.
    """
    split = [tries for tries in zip(one, second, third, strict=True) if len(set(tries)) == 2]
    odd = sum(b == c for _, b, c in split)
    return odd > 0 and bool(bdtrc(odd - 1, len(split), 1 / 3) <= BY_CHANCE)


def look_up(answers: Mapping[str, Any], trials: Sequence[Trial]) -> tuple[Choices, Counter[str]]:
    """Find each question in an answer file. A missing one is an abstention.

    Returns:
        The scores, and the totals of what the file notes of them, such as tokens.
    """
    scores, counts = {}, Counter[str]()
    for question_id, question, *_ in (posed for trial in trials for posed in trial.questions):
        given, size = answers.get(question_id), len(question.candidates)
        if callable(given):
            given = given(size)
        if isinstance(given, Integral):
            if int(given) not in range(size):
                raise AficionadosError(
                    f"The answer to {question_id} is not one of its {size} candidates."
                )
            given = np.arange(size) == given
        answer = _answer(checked_reply(given, size, question_id))
        scores[question_id] = _scores(answer)
        counts.update({name: int(answer.notes[name]) for name in COUNTED if name in answer.notes})
    return Choices(scores, {}), counts


def _request(question: Question) -> Request:
    return (tuple(question.clue), *map(tuple, question.candidates))


def _question(request: Request) -> Question:
    return Question(request[0], request[1:])


def _answer(reply: Reply) -> Answer:
    notes = {name: value for name, value in asdict(reply).items() if value and name != "scores"}
    return Answer(np.array([reply.scores or []], dtype=float), notes)


def _scores(answer: Answer) -> np.ndarray | None:
    return answer.values[0] if answer.values.size else None


def _servers(answers: Sequence[Answer]) -> set[str]:
    return {answer.notes["served_by"] for answer in answers if "served_by" in answer.notes}

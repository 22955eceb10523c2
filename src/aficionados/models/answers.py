"""Reads answers that were made elsewhere, for the model `answers:FILE`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, Field, StrictInt, ValidationError

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.model_kinds import Reply
from aficionados.benchmark.wording import some_of
from aficionados.models.chat.replies import read_completion, read_letter
from aficionados.models.options import checked
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import read_text, sha256
from aficionados.plumbing.progress import notice
from aficionados.plumbing.sheets import read_sheet

FORMAT = 1  # of the JSON lines and the sheets that `export` writes and this module reads
LIMIT_MB = 1000

# Scores, an index, an abstention, or a function that needs the number of candidates to give one.
Answer = list[float] | int | Callable[[int], Reply | int | None] | None

_ID = re.compile(r"\w*\d\w*")
_SHEET_ANSWER = re.compile(r"\W*(?:(?:character|option)\s+)?([a-z])?\W*", re.IGNORECASE)
_SHEET_FORMAT = re.compile(rf"({FORMAT}([.,]0+)?(e\+0+)?)?", re.IGNORECASE)


class Answers:
    """The answers in a file, to questions that `aficionados export` wrote.

    Args:
        path: The output of an OpenAI batch; JSON lines, each with a `question_id` and either an
            `answer` or `scores`; or a sheet with the columns `question_id` and `answer`.

    Raises:
        AficionadosError: A line is unreadable, an id is repeated, or there is no answer at all.
    """

    @checked
    def __init__(self, path: str | Path) -> None:
        path = Path(path).expanduser()
        text = read_text(path, LIMIT_MB)
        is_json = path.suffix.lower() in (".json", ".jsonl") or text.lstrip().startswith("{")
        found = list(_read_lines(path, text) if is_json else _read_sheet(path))
        counts = Counter(question_id for question_id, _ in found)
        if repeated := [question_id for question_id, count in counts.items() if count > 1]:
            raise AficionadosError(
                f"{path} has repeated ids: {some_of(repeated)}. Keep one answer for each."
            )
        if all(answer is None for _, answer in found):
            raise AficionadosError(f"{path} holds no answer.")
        self.answers: dict[str, Answer] = dict(found)
        self.info = ModelInfo(name=path.stem[:200], revision=sha256(path))


class _AnswerLine(BaseModel):
    format: Literal[1] = 1
    question_id: str = Field(validation_alias=AliasChoices("question_id", "custom_id", "id"))
    answer: StrictInt | str | None = None
    scores: list[Annotated[float, Field(strict=True, allow_inf_nan=False)]] | None = None
    # The rest are an OpenAI batch's.
    response: dict[str, Any] | None = None
    error: Any = None


def _read_lines(path: Path, text: str) -> Iterator[tuple[str, Answer]]:
    failed, answered = {}, set()
    # Not `splitlines`, which also splits at characters that JSON allows within a text.
    for number, written in enumerate(text.split("\n"), 1):
        if not written.strip() or written.startswith("```"):  # as copied from a chat
            continue
        place = f"{path}, line {number}"
        try:
            line = _AnswerLine.model_validate_json(written)
        except ValidationError as error:
            raise AficionadosError(
                f"{invalid(place, error)}. Each line must be one JSON object."
            ) from None
        if line.error or (line.response and line.response.get("status_code", 200) != 200):
            failed[line.question_id] = line.error or line.response
        else:
            answered.add(line.question_id)
            yield line.question_id, _line_answer(line, place)
    # A failed request is no answer, so the output of a second batch may be appended to the first.
    if lost := [question_id for question_id in failed if question_id not in answered]:
        notice(f"The requests for {some_of(lost)} failed. The first: {failed[lost[0]]!s:.300}")


def _line_answer(line: _AnswerLine, place: str) -> Answer:
    if line.response:
        return partial(_read_response, line.response.get("body"), place)
    if not {"answer", "scores"} & line.model_fields_set:
        raise AficionadosError(
            f"{place} has no answer, scores or response. Give the answers, not the questions."
        )
    if line.scores is not None:
        return line.scores
    if isinstance(line.answer, str):
        if line.answer.strip().isdigit():
            raise AficionadosError(
                f"{place}: the answer {line.answer!r} could count from 0 or from 1. "
                "Write a letter, or an index from 0 without quotes."
            )
        return partial(read_letter, line.answer)
    return line.answer


def _read_response(body: object, place: str, candidates: int) -> Reply:
    try:
        return read_completion(body, candidates)
    except ValidationError as error:
        raise invalid(f"The response in {place}", error) from None


def _read_sheet(path: Path) -> Iterator[tuple[str, Answer]]:
    for number, row in read_sheet(path, ("question_id", "answer")):
        place, cell = f"{path}, line {number}", row["answer"]
        if not _SHEET_FORMAT.fullmatch(row.get("format", "")):
            raise AficionadosError(f"{place}: this version reads only sheets of format {FORMAT}.")
        if not cell and sum(map(bool, row.values())) == 1 and not _ID.fullmatch(row["question_id"]):
            continue  # a note
        if not (found := _SHEET_ANSWER.fullmatch(cell)):
            raise AficionadosError(
                f"{place}: the answer is {cell!r}. Write one letter, or nothing to abstain."
            )
        if not row["question_id"]:
            raise AficionadosError(f"{place} has no question_id.")
        yield row["question_id"], ascii_uppercase.index(found[1].upper()) if found[1] else None

"""Writes a task's questions, without their answers, to be answered elsewhere.

`answers:FILE` scores what comes back. The questions are in the order of their ids' hashes, so
neither their ids nor their order shows an answer, or which questions share a line-up.
"""

import csv
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from aficionados.benchmark.scorer import Posed
from aficionados.core.context import Group
from aficionados.models.answers import FORMAT, LIMIT_MB
from aficionados.models.chat.prompt import letters, question_prompt
from aficionados.models.chat.remote import TOP_LOGPROBS
from aficionados.plumbing.credentials import hide
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.files import claim_file, read_text
from aficionados.plumbing.sheets import read_sheet

_QUESTION_KEYS = {"format", "question_id", "language", "clue", "candidates", "prompt"}
_REQUEST_KEYS = {"custom_id", "method", "url", "body"}


def write_jsonl(questions: Sequence[Posed], path: Path) -> None:
    """Write a JSON line for each question, with its texts and the prompt that `chat:` sends."""
    lines = (
        {
            "format": FORMAT,
            "question_id": question_id,
            "language": question.clue[0].language,
            "clue": _texts(question.clue),
            "candidates": list(map(_texts, question.candidates)),
            "prompt": question_prompt(question),
        }
        for question_id, question, *_ in questions
    )
    _write_lines(lines, path)


def write_openai_batch(questions: Sequence[Posed], path: Path, fields: Mapping[str, Any]) -> None:
    """Write the input of an OpenAI batch, with the requests that `chat:URL` would send.

    Args:
        questions: The questions to ask.
        path: The file to write.
        fields: Fields of each request's body, such as `model`. A value of None removes a field.
    """
    if "messages" in fields or hide(fields) != fields or "api_key" in fields:
        raise AficionadosError("The options of a batch can set neither its messages nor a key.")
    body = {"temperature": 0, "logprobs": True, "top_logprobs": TOP_LOGPROBS, **fields}
    if not body["logprobs"]:
        body |= {"logprobs": None, "top_logprobs": None}
    body = {name: value for name, value in body.items() if value is not None}
    lines = (
        {
            "custom_id": question_id,
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": {**body, "messages": [{"role": "user", "content": question_prompt(question)}]},
        }
        for question_id, question, *_ in questions
    )
    _write_lines(lines, path)


def write_sheet(questions: Sequence[Posed], path: Path) -> None:
    """Write a CSV sheet with a row for each question, and an empty column for the answers."""
    if path.suffix.lower() != ".csv":
        raise AficionadosError(f"The sheet is a CSV file, so {path} must end in .csv.")
    choices = max((letters(posed.question) for posed in questions), key=len)
    with (
        claim_file(path, "a sheet", _is_unanswered_sheet).replace() as scratch,
        # Excel takes a file for UTF-8 only if it has a BOM.
        scratch.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        writer = csv.DictWriter(file, ["question_id", "answer", "clue", *choices, "format"])
        writer.writeheader()
        for question_id, question, *_ in questions:
            shown = _texts if question.clue[0].masked else _spans
            texts = {"question_id": [question_id], "clue": _texts(question.clue)}
            texts |= dict(zip(choices, map(shown, question.candidates), strict=False))
            cells = {column: as_cell("\n".join(lines)) for column, lines in texts.items()}
            writer.writerow({**cells, "format": FORMAT})


def _texts(group: Group) -> list[str]:
    return [context.text for context in group]


def _spans(group: Group) -> list[str]:
    return [context.text[context.start : context.end] for context in group]


def _write_lines(lines: Iterator[dict[str, Any]], path: Path) -> None:
    with (
        claim_file(path, "questions", _is_unanswered_lines).replace() as scratch,
        scratch.open("w", encoding="utf-8", newline="\n") as file,
    ):
        file.writelines(json.dumps(line) + "\n" for line in lines)


def _is_unanswered_lines(path: Path) -> bool:
    lines = map(json.loads, read_text(path, LIMIT_MB).splitlines())
    return all(isinstance(n, dict) and set(n) in (_QUESTION_KEYS, _REQUEST_KEYS) for n in lines)


def _is_unanswered_sheet(path: Path) -> bool:
    """Tell whether a sheet is as `write_sheet` left it, with no answer and no added column."""
    rows = [row for _, row in read_sheet(path, ("question_id", "answer", "clue", "format"))]
    filled = {column for row in rows for column, cell in row.items() if cell and len(column) != 1}
    return filled <= {"question_id", "clue", "format"}

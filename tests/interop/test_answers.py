"""`answers:FILE`, on files as programs, batch services and spreadsheets write them."""

import json

import pytest

from aficionados import AficionadosError
from aficionados.models.answers import Answers


def read(tmp_path, content):
    if not isinstance(content, str):
        content = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in content)
    (tmp_path / "answers").write_bytes(content.encode())
    answers = Answers(tmp_path / "answers").answers
    return {key: answer(4) if callable(answer) else answer for key, answer in answers.items()}


def batch_line(question_id, text, status=200):
    body = {"choices": [{"message": {"content": text}}]} if status == 200 else {"error": text}
    response = {"status_code": status, "body": body}
    return {"id": "request-1", "custom_id": question_id, "response": response, "error": None}


def test_each_form_of_json_line(tmp_path):
    given = ["b", "The miller,\u2028surely. Answer: C", 0, None, "No idea", "E"]
    lines = [{"question_id": f"q{n}", "answer": answer} for n, answer in enumerate(given)]
    found = read(tmp_path, [*lines, {"question_id": "s", "scores": [0, 1.5, 0, 0], "note": "x"}])
    assert list(found.values()) == [1, 2, 0, None, None, None, [0, 1.5, 0, 0]]


def test_a_failed_request_is_missing_unless_a_later_batch_answered_it(tmp_path, capsys):
    expired = {"custom_id": "q3", "response": None, "error": {"code": "batch_expired"}}
    lines = [batch_line("q1", "busy", 429), batch_line("q2", "A"), expired, batch_line("q1", "D")]
    found = read(tmp_path, lines)
    assert {key: reply.scores for key, reply in found.items()} == {
        "q1": [0, 0, 0, 1],
        "q2": [1, 0, 0, 0],
    }
    said = capsys.readouterr().err
    assert "q3" in said and "batch_expired" in said and "q1" not in said


@pytest.mark.parametrize(
    "sheet",
    [
        "question_id,answer\nq1,B\nq2,\nq3,D\n",
        '\ufeffMy answers\r\n\r\nAnswer;Question ID;Clue\r\n b ;q1;"x\r\ny"\r\n?;q2\r\n(D);q3\r\n',
        "question_id\tanswer\tformat\nq1\tCharacter B\t1.00\nq2\t-\t1\n\nq3\td.\t1\nDone\n```\n",
    ],
)
def test_a_sheet_as_people_save_it(tmp_path, sheet):
    assert read(tmp_path, sheet) == {"q1": 1, "q2": None, "q3": 3}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("question_id,answer\nq1,A\nq2,B\nq1,A\n", "repeated ids: q1"),
        ([batch_line("q1", "A")] * 2, "repeated ids: q1"),
        ("question_id,answer\nq1,\n", "holds no answer"),
        ("question_id,answer\nq1,A or B\n", "line 2: the answer is 'A or B'"),
        ("question_id,answer\nq1,2\n", "line 2: the answer is '2'"),
        ("question_id,answer\n,A\n", "line 2 has no question_id"),
        ("question_id,answer,format\nq1,A,2\n", "only sheets of format 1"),
        ([{"question_id": "q1", "clue": []}], "Give the answers, not the questions"),
        ([{"question_id": "q1", "answer": "2"}], "from 0 or from 1"),
        ([{"question_id": "q1", "answer": True}], "line 1 is not valid"),
        ([{"question_id": "q1", "scores": [float("nan")]}], "line 1 is not valid"),
        ([{"custom_id": "q1", "response": {"body": {}}}], "response in .* line 1 is not valid"),
        ('{"question_id": "q1", "answer": 1}\n{"question_id": "q2", "ans', "line 2 is not valid"),
        ('{\n "question_id": "q1", "answer": 1\n}', "Each line must be one JSON object"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(AficionadosError, match=message):
        read(tmp_path, content)

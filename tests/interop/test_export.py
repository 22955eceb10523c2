"""`export`, and the way back through `answers:FILE`."""

import csv
import json
import shlex
import zlib
from http.server import BaseHTTPRequestHandler
from itertools import groupby

import pytest
import requests
from typer.testing import CliRunner

from aficionados import AficionadosError, evaluate, load_model
from aficionados.cli import app
from aficionados.dataset.tables import read_table
from toy_models import bag


@pytest.fixture
def export(lineups, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words):
        command = ["export", *words.split(), "--data", str(lineups)]
        return CliRunner().invoke(app, command, catch_exceptions=False)

    return run


@pytest.fixture(scope="module")
def gold(lineups):
    rows = read_table(lineups / "lineup", "questions").to_pylist()
    return {row["question_id"]: row for row in rows}


def read_lines(path):
    return list(map(json.loads, path.read_text().splitlines()))


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return f"answers:{path}"


def test_questions_give_away_no_answer_label_or_lineup(export, gold, tmp_path):
    assert "48 questions" in export("lineup --format jsonl --output q.jsonl").stdout
    lines = read_lines(tmp_path / "q.jsonl")
    assert set(lines[0]) == {"format", "question_id", "language", "clue", "candidates", "prompt"}
    rows = [gold[line["question_id"]] for line in lines]
    assert all(
        a[key] == b[key] for a, b in zip(lines, rows, strict=True) for key in ("clue", "candidates")
    )
    for key in ("lineup_id", "answer"):  # in runs, there would be 6 and 4
        assert len(list(groupby(row[key] for row in rows))) > 24


class Chat(BaseHTTPRequestHandler):
    """Its reply depends on the whole request, and is by turns a letter, prose or a refusal."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        number = zlib.crc32(json.dumps(request, sort_keys=True).encode())
        letter = "ABCD"[number % 4]
        text = [letter, f"<think>A?</think>Answer: {letter}", "I cannot say."][number % 3]
        choice = {"message": {"content": text}}
        if text == letter:
            top = [{"token": "ABCD"[(number + n) % 4], "logprob": -0.5 - n} for n in range(3)]
            choice["logprobs"] = {"content": [{**top[0], "top_logprobs": top}]}
        reply = json.dumps({"model": "toy", "choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("task", ["lineup", "covert-event-2"])
def test_a_batch_scores_as_the_same_server_does_directly(
    export, task, lineups, serve, tmp_path, empty_cache
):
    url = serve(Chat)
    export(f"{task} --format openai-batch --option model=toy --output in.jsonl")
    output = []
    for line in reversed(read_lines(tmp_path / "in.jsonl")):
        body = requests.request(line["method"], url + line["url"], json=line["body"]).json()
        response = {"status_code": 200, "body": body}
        output.append({"custom_id": line["custom_id"], "response": response, "error": None})
    batch = evaluate(write_lines(tmp_path / "out.jsonl", output), data=lineups, tasks=task)
    direct = evaluate(load_model(f"chat:{url}/v1", {"model": "toy"}), data=lineups, tasks=task)
    ranks = [[(i.name, i.better, i.tied) for i in r.tasks[task].items] for r in (batch, direct)]
    assert ranks[0] == ranks[1] and len({rank[1:] for rank in ranks[0]}) > 2
    assert batch.scores[f"{task}.accuracy"] == direct.scores[f"{task}.accuracy"]


def test_a_batchs_fields_can_be_set_and_removed(export, tmp_path):
    options = "--option temperature=null --option logprobs=false --option seed=3"
    assert (
        "--option model=NAME" in export(f"lineup --format openai-batch --output b {options}").stderr
    )
    body = read_lines(tmp_path / "b")[0]["body"]
    assert (set(body), body["seed"]) == ({"model", "seed", "messages"}, 3)


def test_a_person_fills_in_a_sample_and_runs_the_printed_command(export, gold, tmp_path):
    said = export("lineup --format sheet --sample 7 --output sheet.csv").stderr
    with (tmp_path / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 16 and not any(row["clue"].startswith("-") for row in rows)
    for row in rows:
        right = gold[row["question_id"]]
        assert row["C"].split("\n") == right["candidates"][2]
        row["answer"] = "abcd"[right["answer"]] if len(right["clue"]) == 8 else ""
    with (tmp_path / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows([rows[0], *(row.values() for row in rows)])
    command = shlex.split(said.rpartition("aficionados ")[2].replace("FILE", "sheet.csv"))
    scores = json.loads(
        CliRunner().invoke(app, [*command, "--json"], catch_exceptions=False).stdout
    )
    assert (scores["lineup.accuracy"], scores["lineup.items"]) == (1, 8)
    assert scores["lineup.one_sentence.accuracy"] == 0.25
    with pytest.raises(AficionadosError, match="would be lost"):
        export("lineup --format sheet --output sheet.csv")


def test_unknown_and_missing_ids_are_named(gold, lineups, tmp_path, capsys):
    lines = [{"question_id": key, "answer": row["answer"]} for key, row in gold.items()]

    def score(some):
        return evaluate(write_lines(tmp_path / "a.jsonl", some), data=lineups).scores

    assert score(lines[1:])["lineup.accuracy"] == pytest.approx(23.25 / 24)
    assert lines[0]["question_id"] in capsys.readouterr().err
    with pytest.raises(AficionadosError, match="qstray"):
        score([*lines, {"question_id": "qstray", "answer": 0}])
    with pytest.raises(AficionadosError, match="missing for 24 of the 48 ids"):
        score(lines[:24])


@pytest.mark.parametrize("form", ["jsonl", "openai-batch", "sheet", "lm-eval"])
def test_an_export_replaces_only_an_earlier_export(export, form, tmp_path):
    for sample in (4, 8):
        export(f"lineup --format {form} --sample {sample} --output out.csv")
    mine = tmp_path / ("out.csv/mine.yaml" if form == "lm-eval" else "out.csv")
    mine.write_text('{"question_id": "q1", "answer": 2}')
    with pytest.raises(AficionadosError, match="would"):
        export(f"lineup --format {form} --output out.csv")
    assert "q1" in mine.read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("doppelganger", "not made of questions"),
        ("lineup --format xlsx", "Unknown format"),
        ("lineup --format sheet", "must end in .csv"),
        ("lineup --option model=m", "needs --format openai-batch"),
        ("lineup --format openai-batch --option api_key=abcdefgh", "nor a key"),
    ],
)
def test_bad_input_writes_nothing(export, words, message, tmp_path):
    with pytest.raises(AficionadosError, match=message):
        export(f"{words} --output out")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("task", ["lineup", "covert-event-2"])
@pytest.mark.parametrize("whiten", [False, True])
def test_a_sample_embeds_only_what_its_scores_depend_on(lineups, task, whiten):
    def run(sample):
        seen = set()
        model = load_model(lambda contexts: seen.update(contexts) or bag(contexts))
        result = evaluate(model.described(whiten=whiten), data=lineups, tasks=task, sample=sample)
        return {item.name: item for item in result.tasks[task].items}, len(seen)

    (some, few), (every, many) = run(4), run(None)
    assert some.items() < every.items()
    assert whiten or few < many / 2

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from typer.testing import CliRunner

import aficionados
from aficionados import AficionadosError, Context
from aficionados.cli import app
from neural.loopback import FakeService, vector

CONTEXTS = [Context(f"the ferry left at {n:02}", 4, 9) for n in range(10)]
TEXTS = [context.text for context in CONTEXTS]
KEY = "an-invented-key-4471"


def load(service, **options):
    return aficionados.load_model(service.url, {"model": "tiny", "batch_size": 4} | options)


def test_a_run_outlasts_a_429_and_a_second_one_is_free(service, invented_data, tmp_path):
    service.faults = {3: 429, 4: 503}
    command = ["evaluate", service.url, "--data", str(invented_data), "--work", "1", "--json"]
    command += ["--option", "model=tiny", "--option", "batch_size=32"]
    first = CliRunner().invoke(app, command, catch_exceptions=False)
    assert "status 429" in first.stderr
    assert service.requests[2] == service.requests[3] == service.requests[4]
    assert len(service.answered) == len(set(service.answered))
    direct = aficionados.evaluate(
        lambda contexts: [vector(c.text) for c in contexts], data=invented_data, works=[1]
    )
    assert json.loads(first.stdout) == pytest.approx(direct.scores)
    asked = len(service.requests)
    assert CliRunner().invoke(app, [*command, "--no-cache"]).stdout == first.stdout
    assert len(service.requests) == asked


def test_a_call_that_dies_midway_keeps_its_answers(service, capsys):
    service.faults = {2: 500, 3: 500}
    with pytest.raises(AficionadosError, match="same command resumes"):
        load(service, retries=1).function(CONTEXTS)
    model = load(service, batch_size=3)
    model.prepare(CONTEXTS)
    tokens = sum(map(len, TEXTS[4:])) // 4
    assert f"6 texts, of about {tokens} tokens" in capsys.readouterr().err
    np.testing.assert_array_equal(model.function(CONTEXTS), list(map(vector, TEXTS)))
    assert service.answered == TEXTS
    assert model.paid


def test_a_text_is_sent_once_whatever_its_span_or_run(service):
    twice = CONTEXTS + [Context(text, 0, 3) for text in TEXTS]
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda model: model.function(twice), [load(service), load(service)])
    np.testing.assert_array_equal(one, other)
    assert service.answered == TEXTS


def test_answers_are_not_shared_by_models_that_may_differ(service, serve):
    models = [load(service, **o) for o in ({}, {"model": "b"}, {"dimensions": 6}, {"prompt": "a "})]
    models += [load(service).described(revision=revision) for revision in "12"]
    for model in [*models, load(service, revision="2")]:
        model.function(CONTEXTS[:1])
    assert len(service.requests) == len(models)
    assert [request.get("dimensions") for request in service.requests[:3]] == [None, None, 6]
    other = FakeService(serve)
    load(other).function(CONTEXTS[:1])
    assert other.answered == TEXTS[:1]


def test_requests_keep_within_the_limits(service):
    short = [Context(f"ferry {n}", 0, 5) for n in range(2050)]
    long = [Context(f"{'é' * 9000} ferry {n} {'ö' * 9000}", 9001, 9006) for n in range(40)]
    model = load(service, batch_size=2048, prompt="query: ")
    model.function(short)
    assert [len(request["input"]) for request in service.requests] == [2048, 2]
    model.function(long)
    for request in service.requests[2:]:
        sizes = [len(text.encode()) for text in request["input"]]
        assert 8000 < min(sizes) <= max(sizes) < 8192
        assert sum(sizes) <= 300_000
        assert all(text.startswith("query: éé") and " ferry " in text for text in request["input"])


def test_a_request_that_is_too_large_is_halved(service):
    service.faults = {1: 413}
    load(service).function(CONTEXTS)
    assert [len(request["input"]) for request in service.requests] == [4, 2, 2, 2, 2, 2]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda rows: rows[1:],
        lambda rows: [row | {"index": 0} for row in rows],
        lambda rows: [rows[0] | {"embedding": [1.0]}, *rows[1:]],
        lambda rows: [row | {"embedding": [float("nan")]} for row in rows],
        lambda rows: None,
    ],
)
def test_a_bad_answer_is_refused_and_not_kept(service, spoil):
    service.faults = {1: spoil}
    with pytest.raises(AficionadosError, match="answer"):
        load(service).function(CONTEXTS)
    np.testing.assert_array_equal(load(service).function(CONTEXTS), list(map(vector, TEXTS)))


def test_the_openai_key_goes_only_where_the_user_says(service, serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ADMIN_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nApi-Key: {KEY}")
    other = FakeService(serve)
    load(other).function(CONTEXTS[:1])
    assert KEY not in str(other.headers[0])
    monkeypatch.delenv("OPENAI_CUSTOM_HEADERS")
    load(other, api_key="env:OPENAI_API_KEY").function(CONTEXTS[:2])
    aficionados.load_model("openai:tiny").function(CONTEXTS[:1])
    assert other.headers[1]["Authorization"] == f"Bearer {KEY}"
    assert service.headers[0]["Authorization"] == f"Bearer {KEY}"


def test_the_key_is_stored_and_shown_nowhere(service, invented_data, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := f"{KEY}-unseen")
    service.faults = {1: 401}
    with pytest.raises(AficionadosError, match=r"Refused \*\*\*.*api_key=env:NAME"):
        aficionados.load_model("openai:tiny").function(CONTEXTS)
    model = load(service, api_key=key, revision="1", batch_size=256)
    aficionados.evaluate(model, data=invented_data, works=[1]).save(tmp_path / "result.json")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {".json", ".sqlite"} <= {path.suffix for path in files}
    assert not [path for path in files if key.encode() in path.read_bytes()]


def test_openai_itself_needs_a_key_before_any_request(service, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setattr("openai.OpenAI", None)
    with pytest.raises(AficionadosError, match="needs OPENAI_API_KEY"):
        aficionados.load_model("openai:tiny")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": ""}, "--option model=NAME"),
        ({"batch_size": 2049}, "batch_size"),
        ({"max_bytes": 9, "prompt": "query: "}, "no room"),
        ({"url": "http://"}, "not an address"),
        ({"url": "http://me:secret@127.0.0.1/v1"}, "no password"),
        ({"pooling": "span"}, "Unknown option"),
    ],
)
def test_bad_options_are_named(service, options, message):
    with pytest.raises(AficionadosError, match=message):
        load(service, **options)


def test_a_wrong_path_is_explained(service):
    with pytest.raises(AficionadosError, match="ends in /v1"):
        load(service, url=service.url.removesuffix("/v1")).function(CONTEXTS)

import json

import numpy as np
import pytest
from typer.testing import CliRunner

import aficionados
from aficionados import AficionadosError, Context
from aficionados.cli import app
from aficionados.models.endpoint import Endpoint
from neural.loopback import FakeService, vector

CONTEXTS = [Context(f"the ferry left at {n:02}", 4, 9) for n in range(10)]
TEXTS = [context.text for context in CONTEXTS]
KEY = "an-invented-key-4471"


def load(service, **options):
    return aficionados.load_model(service.url, {"model": "tiny", "batch_size": 4} | options)


def test_a_run_outlasts_a_429(service, invented_data, tmp_path):
    service.faults = {3: 429, 4: 503}
    command = ["evaluate", service.url, "--data", str(invented_data), "--work", "1", "--json"]
    command += ["--option", "model=tiny", "--option", "batch_size=8", "--task", "quality"]
    first = CliRunner().invoke(app, command, catch_exceptions=False)
    assert "status 429" in first.stderr
    assert service.requests[2] == service.requests[3] == service.requests[4]
    direct = aficionados.evaluate(
        lambda contexts: [vector(c.text) for c in contexts],
        data=invented_data,
        works=[1],
        tasks="quality",
    )
    assert json.loads(first.stdout) == pytest.approx(direct.scores)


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


@pytest.mark.parametrize("said", ["At most 3 in a batch: the batch size is wrong", "Nein"])
@pytest.mark.parametrize("status", [400, 403, 413, 422, 429, 500, 503])
def test_a_batch_that_is_refused_is_halved_whatever_the_status(service, status, said):
    service.refuse = lambda body: len(body["input"]) > 3 and (status, said)
    model = Endpoint("tiny", service.url, retries=1)
    np.testing.assert_array_equal(model.embed(CONTEXTS), list(map(vector, TEXTS)))
    assert (model.call_size, model.shortened) == (3, set())
    assert [text for text in service.answered if text in TEXTS] == TEXTS


@pytest.mark.parametrize(
    ("status", "said"),
    [(500, "input is too large"), (400, "maximum context length"), (500, "Oops")],
)
def test_a_text_that_is_too_long_is_shortened_around_its_span(service, status, said):
    service.refuse = lambda body: max(map(len, body["input"])) > 300 and (status, said)
    long = Context(f"{'far ' * 200}the ferry{' away' * 20}", 804, 809)
    model = Endpoint("tiny", service.url, retries=2)
    vectors = model.embed([*CONTEXTS[:5], long, *CONTEXTS[5:]])
    [kept] = [text for text in service.answered if "far" in text]
    assert 200 < len(kept) <= 300
    assert "far the ferry away" in kept
    np.testing.assert_array_equal(vectors, list(map(vector, [*TEXTS[:5], kept, *TEXTS[5:]])))
    assert (model.shortened, model.call_size) == ({long}, 256)


def test_a_passing_fault_never_shortens_a_text(service):
    service.faults = {1: 500, 2: 500}
    model = Endpoint("tiny", service.url, retries=1)
    np.testing.assert_array_equal(model.embed(CONTEXTS[:1]), [vector(TEXTS[0])])
    assert not model.shortened


def test_a_run_is_said_to_resume_only_if_the_fault_is_the_servers(service):
    service.refuse = lambda body: (503, "Restarting")
    with pytest.raises(AficionadosError, match="same command resumes"):
        load(service, retries=0).function(CONTEXTS)
    assert len(service.requests) == 2
    service.refuse = lambda body: "ferry" in str(body) and (500, "NaN")
    with pytest.raises(
        AficionadosError, match=r"refuses 'the ferry left at 00', even .*NaN.{0,4}$"
    ):
        load(service, retries=0).function(CONTEXTS)


def test_a_width_other_than_the_one_asked_for_or_given_before_is_refused(service):
    assert load(service, dimensions=6).function(CONTEXTS).shape == (10, 6)
    with pytest.raises(AficionadosError, match="ignores dimensions=3, and answers with 6"):
        load(service, dimensions=3).function(CONTEXTS)
    service.faults = {6: lambda rows: [row | {"embedding": [1.0]} for row in rows]}
    with pytest.raises(AficionadosError, match="width 6, and then of width 1"):
        load(service).function(CONTEXTS)


@pytest.mark.parametrize("route", ["/chat/completions", "/responses/", ""])
def test_a_chat_service_is_recognised(service, route):
    service.refuse = lambda body: (501, "This server has no such feature")
    with pytest.raises(AficionadosError, match="put chat: before the address"):
        load(service, url=service.url + route).function(CONTEXTS)
    assert len(service.requests) <= 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda rows: rows[1:],
        lambda rows: [row | {"index": 0} for row in rows],
        lambda rows: [rows[0] | {"embedding": [1.0]}, *rows[1:]],
        lambda rows: [row | {"embedding": [float("nan")]} for row in rows],
        lambda rows: [rows[0] | {"embedding": [0.0] * 6}, *rows[1:]],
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

from concurrent.futures import ThreadPoolExecutor

import pytest

from aficionados import MASK, AficionadosError
from aficionados.benchmark.model_kinds import Reply
from aficionados.models import service as service_module
from aficionados.models.chat.prompt import question_prompt
from aficionados.models.chat.remote import RemoteChat
from readers.questions import covert_event, lineup

QUESTION = lineup(sentences=8, words=20)[0]
KEY = "an-invented-key-9052"


def ask(service, **options):
    [reply] = RemoteChat(service.url, **{"retries": 1} | options).score_choices([QUESTION])
    return reply


def test_it_asks_the_servers_only_model_and_records_the_usage(service):
    reader = RemoteChat(f"{service.url}/chat/completions")
    first, second = reader.score_choices([QUESTION, covert_event()])
    words = len(question_prompt(QUESTION).split())
    assert first == Reply(
        [1, 0, 0, 0], prompt_tokens=words, completion_tokens=2, served_by="tiny-1"
    )
    assert second.scores == [1, 0, 0]
    assert service.requests[0] == {
        "model": "tiny",
        "messages": [{"role": "user", "content": reader.text_sent(QUESTION)}],
        "temperature": 0,
        "logprobs": True,
        "top_logprobs": 20,
    }
    assert (reader.info.name, reader.info.settings["prompt_version"]) == ("tiny", 1)


def test_one_of_several_models_must_be_named(service):
    service.models = ["small", "large"]
    with pytest.raises(AficionadosError, match=r"2 models: small, large.*--option model=NAME"):
        RemoteChat(service.url)


def test_it_does_without_the_fields_that_a_reasoning_model_refuses(service, capsys):
    objections = {
        "max_tokens": "'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
        "temperature": "'temperature' does not support 0 with this model.",
        "logprobs": "You are not allowed to request logprobs from this model.",
    }
    service.refuse = lambda body: next(
        ((400, objections[k]) for k in objections if k in body), None
    )
    reader = RemoteChat(service.url, max_tokens=900, extra_body={"reasoning_effort": "low"})
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda each: reader.score_choices([each])[0], lineup()))
    assert [(reply.scores, reply.shortened) for reply in replies] == [([1, 0, 0, 0], False)] * 4
    assert len(service.answered) == 4
    last = service.requests[-1]
    assert last.keys() == {"model", "messages", "max_completion_tokens", "reasoning_effort"}
    assert capsys.readouterr().err.count("no log-probabilities") == 1
    with pytest.raises(AficionadosError, match="does not support 0"):
        ask(service, temperature=0)


@pytest.mark.parametrize("said", ["exceeds the available context size", "Bad"])
def test_a_question_that_is_too_long_is_shortened_evenly(service, said):
    service.refuse = lambda body: len(body["messages"][0]["content"]) > 2500 and (400, said)
    assert ask(service).shortened
    shown = service.answered[-1].split("\n\n")[1:6]
    assert {part.count(f" {MASK} ") for part in shown} <= {2, 3, 4}
    assert len(service.answered[-1]) > 1700


def test_a_filtered_question_abstains_but_a_spent_account_stops_the_run(service):
    service.refuse = lambda body: (400, "The prompt triggered our content filter")
    assert ask(service) == Reply()
    service.refuse = lambda body: (400, "Your credit balance is spent")
    with pytest.raises(AficionadosError, match="credit balance"):
        ask(service)


def test_a_reply_that_is_cut_off_while_thinking_abstains(service):
    message = {"content": "", "reasoning_content": "The answer is B."}
    service.write = lambda prompt: {"message": message, "finish_reason": "length"}
    reply = ask(service)
    assert (reply.scores, reply.cut_off) == (None, True)


def test_requests_are_spaced_and_outlast_a_rate_limit(service, monkeypatch):
    waits = []
    monkeypatch.setattr(service_module.time, "monotonic", lambda: 1000.0)
    monkeypatch.setattr(service_module.time, "sleep", waits.append)
    service.faults = {2: 429}
    replies = RemoteChat(service.url, "tiny", requests_per_minute=30).score_choices(lineup()[:2])
    assert [wait for wait in waits if wait > 1] == [2, 4]
    assert not any(reply.shortened for reply in replies)


def test_it_names_a_character(service):
    service.write = lambda prompt: {"message": {"content": "<think>Hm.</think> Odile"}}
    [reply] = RemoteChat(service.url).name_characters([QUESTION.clue])
    assert reply.text == "Odile"
    assert "What is this character called" in service.answered[0]


def test_the_key_is_in_no_message_and_no_description(service):
    service.faults = {1: 401}
    reader = RemoteChat(service.url, api_key=KEY)
    with pytest.raises(AficionadosError, match=r"Refused \*\*\*"):
        reader.score_choices([QUESTION])
    assert service.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert KEY not in reader.info.model_dump_json()

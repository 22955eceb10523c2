"""Runs the commands of docs/readers.md, and takes chat models through the whole harness."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from aficionados import Result, evaluate, load_model
from aficionados.cli import app
from aficionados.core.context import Question
from aficionados.models.chat.prompt import CLUE_HEADING, question_prompt
from harness.test_readers import TRADES, data  # noqa: F401
from neural.tiny_models import save_model
from readers.questions import sentence

PAGE = (Path(__file__).parents[2] / "docs/readers.md").read_text()
COMMANDS = [shlex.split(line) for line in re.findall(r"^aficionados (evaluate .*)", PAGE, re.M)]
KEY = "an-invented-key-3318"


@pytest.fixture
def run(data, empty_cache, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    Path("dataset").symlink_to(data)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False)


def by_trade(prompt):
    """Answers rightly, and knows no names."""
    candidates, _, clue = prompt.partition(CLUE_HEADING)
    if not clue:
        return {"message": {"content": "unknown"}}
    [trade] = [trade for trade in TRADES.values() if trade in clue]
    letter = re.search(rf"Character (.):\n.*{trade}", candidates)[1]
    return {"message": {"content": f"<think>Perhaps A.</think>Character {letter}"}}


def test_one_command_scores_a_server_and_a_second_run_pays_only_for_a_check(run, service):
    service.write = by_trade
    verb, _, *flags = (word.replace("100", "16") for word in COMMANDS[0])
    first = run(verb, f"chat:{service.url}", *flags)
    assert "tokens" in first.stderr
    result = Result.load("chat.json")
    assert (result.scores["lineup.accuracy"], result.scores["lineup.memory.known"]) == (1, 0)
    assert len(service.answered) == len(set(service.answered)) >= 16
    service.answered.clear()
    run(verb, f"chat:{service.url}", *flags, "--option", "concurrency=2")
    assert len(service.answered) <= 4
    assert Result.load("chat.json").scores == result.scores


def test_a_model_that_always_says_a_scores_chance_and_its_key_is_stored_nowhere(
    run, service, monkeypatch, tmp_path
):
    monkeypatch.setenv("MY_KEY", KEY)
    verb, _, *flags = COMMANDS[1]
    shown = run(
        verb,
        f"chat:{service.url}",
        *flags,
        "--task",
        "lineup",
        "--sample",
        "8",
        "--output",
        "a.json",
    )
    assert Result.load("a.json").scores["lineup.accuracy"] == 0.25
    assert service.headers[0]["Authorization"] == f"Bearer {KEY}"
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert KEY.encode() not in stored + shown.output.encode()


@pytest.mark.parametrize(
    ("command", "kind", "head", "changes"),
    [
        (2, "llama", "CausalLM", {"max_position_embeddings": 700}),
        (4, "bert", "SequenceClassification", {"num_labels": 1}),
        (5, "gpt2", "CausalLM", {}),
    ],
)
def test_a_local_reader_runs_and_counts_what_it_shortens(run, command, kind, head, changes):
    save_model(kind, Path("tiny"), head, **changes)
    words = [re.sub(r"[\w-]+/[\w-]+$", "tiny", word) for word in COMMANDS[command]]
    run(*words, "--sample", "4", "--output", "local.json")
    result = Result.load("local.json")
    assert result.track == "reader"
    assert result.counts["shortened"] >= result.scores["lineup.items"] > 0


def test_the_page_shows_the_real_prompt():
    [shown] = re.findall(r"^```text\n(.*?)^```", PAGE, re.M | re.S)
    clue, candidate = ((sentence(line[2:]),) for line in re.findall(r"(?m)^> .*", shown)[::-1])
    real = question_prompt(Question(clue, (candidate,) * 4)).splitlines()
    assert set(shown.splitlines()) - set(real) == {"…"}


@pytest.mark.parametrize(
    "name", ["count", "word2vec", "nonce2vec", "centred-profile", "joined", "names-only"]
)
def test_each_baseline_takes_the_lineup(run, name):
    Path("corpus.txt").write_text("they sold and kept loaves nets sermons horses on day one " * 9)
    vectors = {"background": "corpus.txt", "training": {"dimensions": 8}}
    others = {"count": {}, "names-only": {}, "joined": {"encoder": "random", "profile": vectors}}
    result = evaluate(load_model(name, others.get(name, vectors)), tasks="lineup", works=[1])
    accuracy = result.scores["lineup.accuracy"]
    assert accuracy == 0.25 if name == "names-only" else accuracy > 0.5

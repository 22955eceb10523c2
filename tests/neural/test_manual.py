"""Runs the examples of docs/neural-models.md that need a model or an endpoint."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from aficionados.cli import app
from neural.tiny_models import save_encoder, sentence_encoder

PAGE = (Path(__file__).parents[2] / "docs/neural-models.md").read_text()
ADDRESS = "http://127.0.0.1:8000/v1"
PROGRAMS = re.findall(r"^```py\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
COMMANDS = re.findall(r"^aficionados (.*(?:hf:my-encoder|openai:|127\.0\.0\.1).*)", PAGE, re.M)


@pytest.fixture(autouse=True)
def workplace(saved, development_data, tmp_path, monkeypatch):
    shutil.copytree(development_data, tmp_path / "dataset")
    encoder = sentence_encoder(saved("bert"), prompts={"query": "the ferry , "})
    save_encoder(encoder, tmp_path / "my-encoder")
    monkeypatch.setenv("MY_KEY", "an-invented-key")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("number", range(len(PROGRAMS)))
def test_a_program_runs(number, service, capsys):
    exec(PROGRAMS[number].replace(ADDRESS, service.url), {})
    assert re.search(r"\d\.\d", capsys.readouterr().out)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs(command, service):
    words = shlex.split(command.replace(ADDRESS, service.url).replace("=256", "=6"))
    if words[0] == "evaluate":
        words += ["--task", "doppelganger", "--contexts", "2"]
    assert "mrr" in CliRunner().invoke(app, words, catch_exceptions=False).stdout

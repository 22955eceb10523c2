"""Nothing that a model does to its input, or prints, gives a wrong result."""

import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from typer.testing import CliRunner

import aficionados
from aficionados import AficionadosError, Context, Protocol, Result
from aficionados.benchmark.running.calling import call_model
from aficionados.cli import app
from aficionados.cli.evaluate import parse_options
from toy_models import bag


def summed(groups):
    return [bag(group).sum(axis=0) for group in groups]


def model(grouped, before, after=lambda inputs: None, offset=0):
    def embed(inputs):
        before(inputs)
        rows = np.array(summed(inputs) if grouped else bag(inputs), float) + offset
        after(inputs)
        return rows

    embed.__name__ = "embed_groups" if grouped else "embed"
    return embed


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("after", [len, list.clear])
@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize(
    "reorder", [lambda x: x.sort(key=str), list.reverse, random.Random(0).shuffle]
)
def test_rows_in_another_order_are_refused(invented_data, grouped, reorder, after, offset):
    with pytest.raises(AficionadosError, match="changed the list"):
        aficionados.evaluate(model(grouped, reorder, after, offset), data=invented_data)


def overwrite(inputs):
    for each in inputs:
        for context in each if isinstance(each, list) else [each]:
            object.__setattr__(context, "text", "")


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("after", [list.clear, list.reverse, overwrite])
def test_spoiling_the_input_afterwards_changes_nothing(invented_data, grouped, after):
    expected = aficionados.evaluate(model(grouped, len), data=invented_data)
    spoilt = aficionados.evaluate(model(grouped, len, after), data=invented_data)
    assert spoilt.tasks == expected.tasks


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_the_first_context_with_no_number_is_shown(form):
    rows = form([[0, 0], [1, 2], [0, np.nan], [np.inf, 1]])
    contexts = [Context(text, 0, 1) for text in ("one", "two", "three", "four")]
    with pytest.raises(AficionadosError, match="'three'"):
        call_model(aficionados.load_model(lambda _: rows), contexts)


def test_a_model_that_exits_is_an_error(invented_data):
    with pytest.raises(AficionadosError, match="SystemExit"):
        aficionados.evaluate(lambda _: sys.exit(0), data=invented_data)


def test_vectors_that_know_no_word_get_a_notice(invented_data, tmp_path, capsys):
    (tmp_path / "tagged.txt").write_text("unk 1 2\nboat_NOUN 3 4\n")
    aficionados.evaluate(tmp_path / "tagged.txt", data=invented_data)
    assert "no word was known" in capsys.readouterr().err


def run(*words, cwd, **environment):
    command = [sys.executable, "-m", "aficionados", *map(str, words)]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True)


NOISY = """
import atexit, ctypes, os, subprocess, sys
atexit.register(print, "at exit")
def embed(contexts):
    os.write(1, b"descriptor")
    ctypes.CDLL(None).printf(b"buffered by C")
    subprocess.run(["echo", "child"])
    print("original", file=sys.__stdout__)
    os.chdir("..")
    return [[len(c.text), 1] for c in contexts]
"""


def test_standard_output_holds_the_scores_alone(invented_data, tmp_path):
    (tmp_path / "m.py").write_text(NOISY)
    flags = ["--data", invented_data, "--task", "metonymy", "--json", "--output", "r.json"]
    done = run("evaluate", "m.py", *flags, cwd=tmp_path)
    assert json.loads(done.stdout) == Result.load(tmp_path / "r.json").scores
    assert b"buffered by C" in done.stderr


def test_an_accented_name_prints_under_an_ascii_locale(invented_data, tmp_path):
    (tmp_path / "m.py").write_text("def embed(cs): return [[len(c.text), 1] for c in cs]")
    (tmp_path / "m.yaml").write_bytes("model: m.py\nname: modèle".encode())
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    flags = ["--data", invented_data, "--task", "metonymy", "--output", "r.json"]
    for words in (["evaluate", "m.yaml", *flags], ["leaderboard", "r.json", "--board", "empty"]):
        done = run(*words, cwd=tmp_path, **ascii_only)
        assert (done.returncode, rb"mod\xe8le" in done.stdout) == (0, True), done.stderr


def test_an_unwritable_output_is_refused_before_the_model_is_loaded(tmp_path):
    (tmp_path / "file").touch()
    words = ["evaluate", "nowhere.py", "--output", str(tmp_path / "file/new/r.json")]
    assert "Cannot write in" in str(CliRunner().invoke(app, words).exception)


def test_the_version_is_printed():
    assert aficionados.__version__ in CliRunner().invoke(app, ["--version"]).stdout


@pytest.mark.parametrize("typed", ["1.10", "0123456", "2026-03-01", "1e5", "1_0", "no", "12:30"])
def test_a_revision_stays_as_typed(tmp_path, typed):
    (tmp_path / "m.py").write_text(
        "class M:\n  def __init__(self, revision, size): pass\n  def embed(self, cs): pass"
    )
    lines = f"model: m.py:M\nname: {typed}\nrevision: {typed}\noptions:\n  revision: {typed}\n"
    (tmp_path / "s.yaml").write_text(f"{lines}  size: 1.10")
    info = aficionados.load_model(tmp_path / "s.yaml").info
    assert (info.name, info.revision) == (typed, typed)
    assert info.options == parse_options([f"revision={typed}", "size=1.10"])
    assert info.options == {"revision": typed, "size": 1.1}


@pytest.mark.parametrize("name", ["standard", "names-visible", "paper"])
def test_a_protocol_has_its_own_defaults_however_it_is_made(name):
    assert Protocol(name=name) == Protocol.named(name)
    assert Protocol(name=name, contexts=None).contexts is None

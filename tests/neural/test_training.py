import json
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from typer.testing import CliRunner

import aficionados
import invented
from aficionados import AficionadosError, Context, Tuning, train_encoder
from aficionados.cli import app
from aficionados.core.records import Sentence
from aficionados.dataset import austen_alike, held_out
from aficionados.dataset.novels import write_novels
from aficionados.training import train
from aficionados.training.loss import matching_loss

SHORT = Tuning(steps=6, check_every=3, contexts=2, rate=1e-3)


@pytest.fixture
def run(saved, development_data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_novels(Path("books"), [invented.work(n, 48) for n in (1, 2)], "own_books")
    Path("dataset").symlink_to(development_data)

    def tuned(output, settings=SHORT, kind="bert", **options):
        return train_encoder(str(saved(kind)), output, settings, **{"data": "books"} | options)

    return tuned


@pytest.fixture
def rising(monkeypatch):
    """Every check beats the one before, so the last step is saved."""
    scores = iter(range(1, 100))
    monkeypatch.setattr(train, "development_score", lambda *_: next(scores) / 100)


def weights(folder):
    return Path(folder, "model.safetensors").read_bytes()


def test_the_saved_model_scores_what_training_said_and_records_its_command(run):
    scores = run("tuned")
    assert list(scores) == [0, 3, 6]
    model = aficionados.load_model("hf:tuned", {"dtype": "float32"})  # as tuning runs, on any CPU
    result = aficionados.evaluate(model, tasks="doppelganger-eltec", split="development")
    best = max(scores.values())
    assert result.scores["doppelganger-eltec.proper.centred_mrr"] == pytest.approx(best)
    assert result.model.settings["pooling"] == "span+mean"
    before = weights("tuned")
    Path("tuned").rename("earlier")
    words = shlex.split(result.model.settings["trained_by"])
    assert "--seed" in words
    CliRunner().invoke(app, words[1:], catch_exceptions=False)
    assert weights("tuned") == before


def test_a_stopped_run_resumes_to_the_same_weights(run, rising, monkeypatch, capsys):
    run("whole")
    run("other", SHORT.model_copy(update={"seed": 1}))
    calls = []

    def stopping(*arguments):
        calls.append(1)
        if len(calls) == 5:
            raise KeyboardInterrupt
        return matching_loss(*arguments)

    monkeypatch.setattr(train, "matching_loss", stopping)
    with pytest.raises(KeyboardInterrupt):
        run("broken")
    with pytest.raises(AficionadosError, match="unfinished run of another"):
        run("broken", SHORT.model_copy(update={"seed": 1}))
    run("broken")
    assert "Resuming after step 3" in capsys.readouterr().err
    assert weights("broken") == weights("whole") != weights("other")
    assert not list(Path().glob("*.pt"))


def test_the_best_checkpoint_is_saved_and_not_the_last(run, saved, monkeypatch):
    scores = iter([0.9, 0.5, 0.6])
    monkeypatch.setattr(train, "development_score", lambda *_: next(scores))
    run("tuned")
    shown = [Context("[MASK] mended the basket.", 0, 6, True)]
    tuned = aficionados.load_model("hf:tuned").function(shown)
    halves = [
        aficionados.load_model(f"hf:{saved('bert')}", {"pooling": name}).function(shown)
        for name in ("span", "mean")
    ]
    np.testing.assert_allclose(tuned, np.hstack(halves), atol=0.03)
    assert json.loads(Path("tuned/config.json").read_text())["aficionados_training"]["step"] == 0


@pytest.mark.parametrize("kind", ["bert", "modernbert", "gemma3"])
def test_only_the_top_layers_learn_if_asked(run, rising, saved, kind):
    from transformers import AutoModel

    run("tuned", SHORT.model_copy(update={"top_layers": 1}), kind)
    old, new = (AutoModel.from_pretrained(folder) for folder in (saved(kind), "tuned"))
    moved = [k for k, w in old.state_dict().items() if not w.equal(new.state_dict()[k])]
    last = f".{old.config.get_text_config().num_hidden_layers - 1}."
    assert {last in name for name in moved if "pooler" not in name} == {True}


def test_a_file_that_appears_in_the_output_meanwhile_is_kept(run, monkeypatch):
    def score(*_):
        Path("tuned/plots").mkdir(parents=True, exist_ok=True)
        Path("tuned/plots/loss.csv").write_text("step,loss")
        return 0.5

    monkeypatch.setattr(train, "development_score", score)
    run("tuned", SHORT.model_copy(update={"steps": 1}))
    assert Path("tuned/plots/loss.csv").read_text() == "step,loss"
    assert weights("tuned")


@pytest.mark.parametrize("writer", ["torch.save", "transformers.PreTrainedModel.save_pretrained"])
def test_a_full_disk_is_reported_in_one_line(run, rising, monkeypatch, writer):
    def full(*_):
        raise RuntimeError("file write failed")

    monkeypatch.setattr(writer, full)
    with pytest.raises(AficionadosError, match=r"Cannot write .*tuned.*disk is full"):
        run("tuned", SHORT.model_copy(update={"steps": 1}))


@pytest.mark.parametrize("method", [["--steps", "1"], ["--projection"]])
def test_a_whole_command_that_cannot_write_says_so_and_leaves_nothing(run, saved, method):
    """The system refuses any file over 4 kB, as a full disk would."""
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    program = f"{limit}; import runpy; runpy.run_module('aficionados', run_name='__main__')"
    words = ["train", str(saved("bert")), "--data", "books", "--output", "tuned", *method]
    before = set(Path().iterdir())
    ended = subprocess.run(
        [sys.executable, "-B", "-c", program, *words], capture_output=True, text=True, check=False
    )
    assert ended.returncode == 1
    assert "Traceback" not in ended.stderr
    assert re.search("Cannot (write|use the cache)", ended.stderr.splitlines()[-1])
    assert set(Path().iterdir()) == before


def test_the_loss_is_low_for_a_model_that_matches_and_ignores_what_a_half_shares():
    cast = [([Context(str(n), 0, 1)], [Context(str(n), 0, 1)]) for n in range(4)]

    def loss(vector):
        return matching_loss(lambda cs: torch.stack([vector(int(c.text)) for c in cs]), cast, 0.1)

    assert loss(lambda n: torch.eye(4)[n]) < 0.001
    assert loss(lambda n: torch.eye(4)[n] + 5) < 0.001
    assert loss(lambda n: torch.ones(4)) == pytest.approx(np.log(4))


def test_test_novels_are_refused(run, monkeypatch):
    with pytest.raises(AficionadosError, match="holds test novels"):
        run("tuned", data="dataset/novel_aficionados")
    text = " ".join(sentence.text for sentence in invented.work(2, 48).novel)
    probes = held_out.choose_probes({"A Famous Novel": text})["A Famous Novel"].split()
    monkeypatch.setattr(held_out, "_owners", lambda: dict.fromkeys(probes, "A Famous Novel"))
    with pytest.raises(AficionadosError, match="is or holds A Famous Novel"):
        run("tuned")
    assert not Path("tuned").exists()


@pytest.mark.parametrize("title", ["Northanger Abbey", "Mansfield Park"])
def test_a_novel_that_only_austen_alike_tests_is_refused(run, shared, title):
    [text] = (b.novel for b in austen_alike.books(shared / "mirror") if b.info.title == title)
    paragraphs = [Sentence(each, 0, len(each), ()) for each in text.split("\n\n")]
    renamed = replace(invented.work(2), novel=paragraphs)
    write_novels(Path("books"), [invented.work(1), renamed], "own_books")
    with pytest.raises(AficionadosError, match=f"is or holds {title}"):
        run("tuned")


def test_bad_input_is_named_and_nothing_is_lost(run):
    with pytest.raises(AficionadosError, match="would delete"):
        run("books")
    with pytest.raises(AficionadosError, match="build eltec"):
        run("tuned", development="books")
    with pytest.raises(AficionadosError, match="Unknown pooling"):
        run("tuned", SHORT.model_copy(update={"pooling": "auto"}))
    write_novels(Path("books"), [replace(invented.work(1), entities=[])], "own_books")
    with pytest.raises(AficionadosError, match="two characters"):
        run("tuned")


def test_the_help_gives_the_real_defaults():
    from typer.main import get_command

    shown = {each.name: each.show_default for each in get_command(app).commands["train"].params}
    defaults = {name: str(value or "all") for name, value in Tuning()} | {"seed": "0"}
    assert defaults.items() <= shown.items()


def test_the_manuals_command_for_own_books_runs(run, saved):
    page = (Path(__file__).parents[2] / "docs/training.md").read_text()
    [line] = re.findall(r"^aficionados (train my-encoder .*)", page, re.MULTILINE)
    Path("my-encoder").symlink_to(saved("bert"))
    Path("books").rename("my_shelf")
    assert "is saved" in CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout

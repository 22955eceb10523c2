import shlex
import weakref
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import aficionados
import invented
from aficionados import AficionadosError, Context, load_model, train_projection
from aficionados.benchmark.vectors import cosines
from aficionados.cli import app
from aficionados.dataset.novels import write_novels
from aficionados.training import project

KEY = "doppelganger-eltec.proper.centred_mrr"
SHOWN = [Context("[MASK] mended the basket.", 0, 6, True)]


@pytest.fixture
def run(saved, development_data, tmp_path, monkeypatch, empty_cache):
    monkeypatch.chdir(tmp_path)
    write_novels(Path("books"), [invented.work(n, 48) for n in (1, 2)], "own_books")
    Path("dataset").symlink_to(development_data)
    return lambda kind="bert", **more: train_projection(saved(kind), "out", data="books", **more)


def scoring(monkeypatch, *scores):
    given = iter(scores)
    monkeypatch.setattr(project, "development_score", lambda *_: next(given))


def novels(seed, count):
    """Column 0 tells characters apart, 1 is loud noise, 2 the novel, and 3 the half."""
    random = np.random.RandomState(seed)

    def half(trait, style):
        return random.randn(10, 4) * [0.3, 5, 0.3, 0.3] + [trait, 0, style, 3 * random.randn()]

    for style in 9 * random.randn(count):
        yield [(half(trait, style), half(trait, style)) for trait in random.randn(8)]


@pytest.mark.parametrize("seed", range(3))
def test_it_favours_what_lasts_from_half_to_half(seed):
    found = project.moments(novels(seed, 60))
    assert np.diag(found.lasting) == pytest.approx([7 / 8, 0, 0, 0], abs=0.9)
    assert found.total[2, 2] == pytest.approx(0.09, abs=0.02)
    gains = np.linalg.norm(project.fit(found, 0.01).matrix, axis=1) * np.sqrt(np.diag(found.total))
    assert gains[0] > 1.5 * gains[1:].max()


def test_vectors_that_never_differ_give_a_finite_projection():
    found = project.moments([[(np.ones((2, 3)), np.ones((2, 3)))] * 2])
    assert np.isfinite(project.fit(found, 1).matrix).all()


def test_the_saved_model_scores_what_training_said(run):
    scores = run("modernbert", pooling="span+mean")
    assert list(scores) == [None, *project.SHRINKAGES]
    result = aficionados.evaluate("hf:out", tasks="doppelganger-eltec", split="development")
    assert result.scores[KEY] == pytest.approx(max(scores.values()), abs=0.01)


def test_the_best_projection_is_applied_and_its_command_repeats_it(run, saved, monkeypatch):
    scoring(monkeypatch, *[0.1, 0.2, 0.9, 0.3, 0.4] * 2)
    run(contexts=3)
    model, plain = load_model("hf:out"), load_model(f"hf:{saved('bert')}")
    projection = project.Projection.load(Path("out/projection.safetensors"))
    assert not np.allclose(model.function(SHOWN), plain.function(SHOWN), atol=0.1)
    np.testing.assert_allclose(model.function(SHOWN), projection(plain.function(SHOWN)), atol=1e-4)
    assert model.info.parameters > plain.info.parameters
    assert '"shrinkage": 1.0' in Path("out/config.json").read_text()
    Path("out").rename("earlier")
    words = shlex.split(model.info.settings["trained_by"])
    assert "is saved" in CliRunner().invoke(app, words[1:], catch_exceptions=False).stdout
    assert load_model("hf:out").info.revision == model.info.revision


def test_a_projection_is_never_silently_left_out(run, saved, monkeypatch):
    scoring(monkeypatch, *[0.5] * 5)
    run(contexts=2)
    with pytest.raises(AficionadosError, match="only on its last layer"):
        load_model("hf:out", {"layer": 0})
    with pytest.raises(AficionadosError, match="only on its last layer"):
        aficionados.sweep_layers("hf:out")
    unprojected = load_model("hf:out", {"pooling": "span"})
    assert unprojected.info.settings["head"] == []
    expected = load_model(f"hf:{saved('bert')}").function(SHOWN)
    np.testing.assert_allclose(unprojected.function(SHOWN), expected, atol=1e-5)
    Path("out/projection.safetensors").unlink()
    with pytest.raises(AficionadosError, match=r"lacks its projection\.safetensors"):
        load_model("hf:out")


def test_a_second_run_reads_its_vectors_from_the_cache(run, monkeypatch):
    from aficionados.models.transformer.states import StatePooler

    counts, vectors = [], StatePooler.vectors

    def counting(self, contexts, pooling):
        counts[-1] += len(contexts)
        return vectors(self, contexts, pooling)

    monkeypatch.setattr(StatePooler, "vectors", counting)
    for name in ("first", "second"):
        counts.append(0)
        run()
        Path("out").rename(name)
    assert counts[1] < counts[0] / 4


def test_only_one_copy_of_the_network_is_open_at_a_time(run, monkeypatch):
    from aficionados.models.transformer import opening

    networks, load = [], opening.load_network

    def loading(*arguments):
        assert not any(earlier() for earlier in networks)
        networks.append(weakref.ref(network := load(*arguments)))
        return network

    monkeypatch.setattr(opening, "load_network", loading)
    scoring(monkeypatch, *[0.5] * 5)
    run("electra", contexts=2, device_map="auto")
    assert networks


def test_a_file_that_appears_in_the_output_meanwhile_is_kept(run, monkeypatch):
    def score(*_):
        Path("out").mkdir(exist_ok=True)
        Path("out/diary.md").write_text("Started on Tuesday.")
        return 0.5

    monkeypatch.setattr(project, "development_score", score)
    run(contexts=2)
    assert Path("out/diary.md").read_text() == "Started on Tuesday."
    assert Path("out/projection.safetensors").exists()


def test_bad_input_is_named(run):
    with pytest.raises(AficionadosError, match="holds test novels"):
        train_projection("unused", "out", data="dataset/novel_aficionados")
    with pytest.raises(AficionadosError, match="contexts"):
        run(contexts=0)
    with pytest.raises(AficionadosError, match="--top-layers has no use with --projection"):
        words = ["train", "unused", "--output", "out", "--projection", "--top-layers", "1"]
        CliRunner().invoke(app, words, catch_exceptions=False)
    assert not Path("out").exists()


def test_joining_takes_the_mean_of_two_cosines_and_keeps_the_training_command(run, monkeypatch):
    scoring(monkeypatch, 0.1, 0.9, 0.1, 0.1, 0.1)
    run(contexts=2)
    Path("book.txt").write_text(invented.book())
    profile = {"background": "book.txt", "training": {"dimensions": 8, "min_count": 1}}
    joined = load_model("joined", {"encoder": "hf:out", "profile": profile})
    result = aficionados.evaluate(joined, tasks="doppelganger-eltec", split="development")
    assert result.track == "whole-cast"
    assert result.model.settings["trained_by"].endswith("--projection")
    groups = [list(halves[0]) for halves in project.training_casts(Path("books"))[0]]
    [whitened] = project.Encoder(load_model("hf:out").described(whiten=True)).encode([groups])
    units = whitened / np.linalg.norm(whitened, axis=1, keepdims=True)
    own = cosines(load_model("centred-profile", profile).function(groups))
    expected = (cosines(units - units.mean(axis=0)) + own) / 2
    np.testing.assert_allclose(cosines(joined.function(groups)), expected, atol=1e-5)
    with pytest.raises(AficionadosError, match="a vector for each context"):
        load_model("joined", {"encoder": "count", "profile": profile})

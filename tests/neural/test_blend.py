import json
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest
import torch
from scipy import sparse
from typer.testing import CliRunner

import aficionados
import invented
from aficionados import AficionadosError, Context, load_model, train_blend
from aficionados.baselines.blend import stems_of
from aficionados.benchmark.running.submissions import read_row
from aficionados.benchmark.vectors import average, cosines
from aficionados.cli import app
from aficionados.dataset import held_out
from aficionados.dataset.lineup.suspects import suspects
from aficionados.dataset.novels import write_novels
from aficionados.models.transformer import Transformer
from aficionados.training import blending, lineups
from aficionados.training.lineup_loss import fit_weighting, lineup_loss
from lineup import village

ROOT = Path(__file__).parents[2]
SHOWN = [Context("[MASK] mended the nets.", 0, 6, True), Context("So did [MASK].", 7, 13, True)]
ONE_LINEUP = np.arange(64).reshape(1, 2, 4, 8)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("blend")
    script = runpy.run_path(str(ROOT / "benchmark/speed/layer_sweep.py"))
    script["write_development"](root / "eltec", [village.novel(21)])
    write_novels(root / "books", [village.novel(1), village.novel(2)], "own_books")
    village.write(root, "lineup", {"test": [village.novel(3), village.novel(4)]})
    return root


@pytest.fixture
def run(saved, data, tmp_path, monkeypatch, empty_cache):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lineups, "DRAWS", 1)
    Path("dataset").symlink_to(data)
    usual = {"data": "dataset/books", "join": [str(saved("modernbert"))]}
    return lambda output="out", **more: train_blend(saved("bert"), output, **usual | more)


def test_the_blend_learns_the_trades_and_embeds_one_context_at_a_time(run):
    scores = run()
    assert scores["blend"] > 0.95 > scores["untrained"]
    result = aficionados.evaluate("blend:out", tasks="lineup")
    assert result.scores["lineup.accuracy"] > 0.95
    assert result.track == "one-context"
    assert CliRunner().invoke(app, ["check", "blend:out"]).exit_code == 0


def test_the_recorded_command_makes_the_same_blend(run):
    run(seed=3)
    before = load_model("blend:out").info
    Path("out").rename("earlier")
    CliRunner().invoke(app, shlex.split(before.settings["trained_by"])[1:], catch_exceptions=False)
    assert load_model("blend:out").info == before


def test_a_stopped_run_embeds_nothing_twice(run, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(blending, "writing", None)
        run()
    assert not Path("out").exists()
    embedded, embed = [], Transformer.embed
    monkeypatch.setattr(
        Transformer, "embed", lambda self, shown: embedded.extend(shown) or embed(self, shown)
    )
    run()
    assert len(embedded) < 50  # only those that check the cache


def test_a_row_whose_blend_is_missing_says_how_to_train_it(run):
    run()
    aficionados.evaluate("blend:out", tasks="lineup").save("row.json")
    assert read_row(Path("row.json")).model == "blend:out"
    Path("out").rename("elsewhere")
    with pytest.raises(AficionadosError, match=r"First run: aficionados train .* --lineups"):
        read_row(Path("row.json"))


def test_a_damaged_folder_is_named(run):
    run()
    Path("out/blend.safetensors").write_text("not weights")
    with pytest.raises(AficionadosError, match=r"blend\.safetensors is missing or damaged"):
        load_model("blend:out")
    record = json.loads(Path("out/blend.json").read_text())
    Path("out/blend.json").write_text(json.dumps(record | {"format": 2}))
    with pytest.raises(AficionadosError, match="format"):
        load_model("blend:out")
    with pytest.raises(AficionadosError, match="train --lineups"):
        load_model("blend:nowhere")


def test_bad_input_is_refused_before_any_model_runs(run, monkeypatch):
    monkeypatch.setattr(Transformer, "embed", None)
    with pytest.raises(AficionadosError, match="at least 8 contexts"):
        run(contexts=7)
    write_novels(Path("small"), [invented.work(1, 20)], "own_books")
    with pytest.raises(AficionadosError, match="None of the books has a line-up"):
        run(data="small")
    text = " ".join(sentence.text for sentence in village.novel(2).novel)
    probes = held_out.choose_probes({"A Famous Novel": text})["A Famous Novel"].split()
    monkeypatch.setattr(held_out, "_owners", lambda: dict.fromkeys(probes, "A Famous Novel"))
    with pytest.raises(AficionadosError, match="is or holds A Famous Novel"):
        run()
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--lineups --steps 3", "--steps has no use with --lineups"),
        ("--lineups --projection", "--projection has no use with --lineups"),
        ("--join other", "--join needs --lineups"),
    ],
)
def test_a_flag_of_another_method_is_refused(flags, message):
    with pytest.raises(AficionadosError, match=message):
        CliRunner().invoke(app, f"train m --output o {flags}", catch_exceptions=False)


def test_each_seed_draws_other_lineups_of_one_gender():
    first, again, other = (lineups.draw_novels([village.novel()], 20, n)[0] for n in (0, 0, 1))
    assert np.array_equal(first.lineups, again.lineups)
    assert not np.array_equal(first.lineups, other.lineups)
    cast = suspects(village.novel())
    owner = {c: (s.character, n) for s in cast for n in (0, 1) for c in s.halves[n].values()}
    for lineup in first.lineups:
        halves = [[{owner[first.contexts[n]] for n in own} for own in half] for half in lineup]
        four = [min(own)[0] for own in halves[0]]
        assert halves == [[{(character, n)} for character in four] for n in (0, 1)]
        assert len(set(four)) == 4 and len({character.gender for character in four}) == 1


def test_words_are_known_by_their_first_letters():
    texts = ["[MASK] preached, preached.", "Preacher [MASK]", "[MASK] 1848!"]
    rows = stems_of([Context(text, 0, 1) for text in texts])
    assert (rows @ rows.T).toarray().tolist() == [[1, 1, 0], [1, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("seed", range(3))
def test_the_loss_uses_the_cosines_that_the_test_does(seed):
    random = np.random.RandomState(seed)
    parts, weights = random.randn(2, 64, 5), random.rand(2, 64)
    vectors = np.hstack(parts * weights[:, :, None])
    logits = 3 * torch.tensor(cosines(*(average(vectors, half.tolist()) for half in ONE_LINEUP[0])))
    expected = sum(
        torch.nn.functional.cross_entropy(x, torch.arange(4)) for x in (logits, logits.T)
    )
    products = torch.tensor(parts @ parts.swapaxes(1, 2))[None].float()
    loss = lineup_loss(products, torch.tensor(weights)[None].float(), torch.tensor(3.0))
    assert loss.item() == pytest.approx(expected.item() / 2, rel=1e-4)


def test_training_favours_the_part_and_the_contexts_that_tell_characters_apart():
    random = np.random.RandomState(0)

    def novel():
        lengths = random.choice([0.5, 2], 64)
        traits = np.tile(random.randn(4, 6).repeat(8, axis=0), (2, 1))
        telling = traits * (lengths > 1)[:, None] + random.randn(64, 6)
        return [telling, sparse.csr_array(random.randn(64, 6))], lengths, ONE_LINEUP

    scales, powers = fit_weighting(novel() for _ in range(40))
    assert scales[0] > 2 * scales[1]
    assert powers[0] > 0.5


def test_a_revision_follows_an_at_sign_unless_that_is_in_a_folders_name(tmp_path):
    (folder := tmp_path / "me@home").mkdir()
    found = map(blending._name_and_revision, ["hf:owner/model@v2", str(folder)])
    assert [(e.name, e.revision) for e in found] == [("owner/model", "v2"), (str(folder), None)]


def test_the_curve_script_ends_at_the_blends_own_score(run, capsys):
    run()
    script = runpy.run_path(str(ROOT / "benchmark/lineup/training_curve.py"))
    script["main"](Path("out"), Path("dataset/books"), Path("dataset/lineup"), sizes=[1])
    whole = aficionados.evaluate("blend:out", tasks="lineup").scores["lineup.accuracy"]
    assert capsys.readouterr().out.endswith(f"| {whole:.3f} |\n")

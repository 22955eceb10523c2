"""Centred scores, whitening, the tracks and the quick subset."""

import numpy as np
import pytest
from scipy import sparse

import aficionados
import invented
from aficionados import AficionadosError, ModelInfo
from aficionados.benchmark.running.scorers import Cosines
from aficionados.benchmark.running.whitening import whitened
from aficionados.dataset.novels import write_novels
from toy_models import bag


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def run(model, data, **options):
    return aficionados.evaluate(model, data=data, **{"tasks": "doppelganger"} | options)


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
@pytest.mark.parametrize("seed", range(5))
def test_centred_cosines_are_those_of_centred_unit_vectors(seed, kind):
    rng = np.random.RandomState(seed)
    a, b = (rng.normal(3, size=(count, 7)) * rng.uniform(1, 99, (count, 1)) for count in (5, 9))
    left, right = (unit(unit(rows) - unit(rows).mean(axis=0)) for rows in (a, b))
    with_zeros = np.vstack([a, np.zeros(7)])
    found = Cosines([], [kind(with_zeros), kind(b)]).centred().table(0, 1)
    np.testing.assert_allclose(found[:-1], left @ right.T, atol=1e-10)
    assert np.isnan(found[-1]).all()


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("vector", [[0.1, 0.7, -0.3], [0, 0, 0]])
def test_a_constant_model_scores_exactly_chance(invented_data, vector, whiten):
    result = run(lambda cs: np.float32([vector] * len(cs)), invented_data, whiten=whiten)
    for category in ("proper", "common"):
        found = result.scores[f"doppelganger.{category}.centred_mrr"]
        assert found == result.scores[f"doppelganger.{category}.chance_centred_mrr"]
        assert result.scores[f"doppelganger.{category}.pairwise"] == 0.5


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
@pytest.mark.parametrize("width", [4, 40])  # fewer and more columns than rows
def test_whitening_follows_its_definition(width, kind):
    rows = np.random.RandomState(width).gamma(2, size=(12, width))
    groups = [[0, 1, 2], [3], list(range(4, 12))]
    centred = unit(rows) - unit(rows).mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / 12)
    white = centred @ axes / np.sqrt(variances + 2 * variances.mean()) @ axes.T
    found = whitened(kind(np.vstack([rows, np.zeros(width)])), [*groups, [12]], 2)
    expected = [*(white[group].mean(axis=0) for group in groups), np.zeros(width)]
    np.testing.assert_allclose(sparse.csr_array(found).toarray(), expected, atol=1e-9)


def test_whitening_moves_an_encoder_to_the_other_track_and_is_recorded(invented_data):
    plain, white = (run("toy_models:bag", invented_data, whiten=w) for w in (False, True))
    assert (plain.track, white.track) == ("one-context", "whole-cast")
    assert (white.model.name, white.model.whiten) == ("bag-whitened", True)
    assert white.command.startswith("aficionados evaluate toy_models:bag --whiten ")
    key = "doppelganger/1/proper/ab"
    assert not np.allclose(plain.matrices()[key], white.matrices()[key])
    with pytest.raises(AficionadosError, match="the whitening is"):
        aficionados.merge([plain, white])
    with pytest.raises(AficionadosError, match="offers embed_groups"):
        run("count", invented_data, whiten=True)


def less_the_mean(contexts):
    return bag(contexts) - bag(contexts).mean(axis=0)


def only_in_large_calls(contexts):
    return less_the_mean(contexts) if len(contexts) > 20 else bag(contexts)


def needs_company(contexts):
    return bag(contexts) * (1 if len(contexts) > 20 else np.nan)


@pytest.mark.parametrize("embed", [less_the_mean, only_in_large_calls, needs_company])
def test_a_model_that_uses_its_call_is_scored_as_whole_cast(
    embed, invented_data, capsys, empty_cache
):
    model = aficionados.load_model(embed).described(revision="1")
    for _ in range(2):  # the second time, its vectors could come from the cache
        result = run(model, invented_data)
        assert result.track == "whole-cast"
        assert result.scores["doppelganger.proper.centred_mrr"] > 0.9
        assert "scored in the whole-cast track" in capsys.readouterr().err


def test_rounding_keeps_a_model_in_its_track_and_a_paid_one_is_asked_once(
    invented_data, empty_cache
):
    asked, rng = [], np.random.RandomState(0)

    class Rounded:
        info = ModelInfo(name="rounded")

        def embed(self, contexts):
            asked.extend(contexts)
            return bag(contexts) * rng.normal(1, 0.004, (len(contexts), 64))

    assert run(Rounded, invented_data, works=[1]).track == "one-context"
    assert len(asked) > len(set(asked))
    asked.clear()
    told = []
    Rounded.paid, Rounded.prepare = True, told.extend
    assert run(Rounded, invented_data, works=[1]).track == "one-context"
    assert len(asked) == len(set(asked)) == len(told)
    assert set(told) == set(asked)


def test_a_quick_run_takes_the_characters_of_every_third_work_by_length(tmp_path):
    lengths = {1: 200, 2: 60, 3: 240, 4: 100, 5: 280, 6: 140}
    works = [invented.work(n, count) for n, count in lengths.items()]
    works.append(invented.work(7, 50, duplicate_of=2))
    write_novels(tmp_path / "novel_aficionados", works, "novel_aficionados")
    result = aficionados.evaluate(bag, data=tmp_path, quick=True)
    assert list(result.tasks) == ["doppelganger", "quality"]
    items = result.tasks["doppelganger"].items
    assert [(item.work_id, item.category) for item in items] == [(3, "proper"), (4, "proper")]
    for wrong in ({"works": [1]}, {"tasks": "metonymy"}):
        with pytest.raises(AficionadosError, match="A quick run"):
            aficionados.evaluate(bag, data=tmp_path, quick=True, **wrong)

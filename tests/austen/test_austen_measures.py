"""The measures against SciPy and against brute force, on seeded draws with many ties."""

from itertools import permutations

import numpy as np
import pytest
from scipy.stats import rankdata, spearmanr

from aficionados.benchmark.tasks import austen_measures
from aficionados.benchmark.tasks.austen_measures import places_of, rank_correlation, top_ten

each_seed = pytest.mark.parametrize("seed", range(20))


def draw(seed, columns):
    random = np.random.RandomState(seed)
    size = random.randint(20, 100)
    return [random.randint(random.randint(3, 60), size=size) for _ in range(columns)]


@each_seed
def test_a_place_counts_the_candidates_ahead(seed):
    (scores,) = draw(seed, 1)
    rounding = np.random.RandomState(seed).normal(scale=1e-15, size=len(scores))
    assert places_of(scores / 100 + rounding).tolist() == list(rankdata(-scores, "min") - 1)


def test_candidates_with_no_vector_share_the_last_place():
    assert places_of(np.array([np.nan, -1.0, 0.5, np.nan])).tolist() == [2, 1, 0, 2]
    assert places_of(np.full(3, np.nan)).tolist() == [0, 0, 0]


@each_seed
def test_the_plain_correlation_is_scipys(seed):
    scores, counts = draw(seed, 2)
    expected = spearmanr(scores, counts).statistic
    assert rank_correlation(places_of(scores), counts) == pytest.approx(expected)


@each_seed
@pytest.mark.parametrize("held", [1, 2])
def test_the_partial_correlation_follows_from_scipys_matrix(seed, held):
    scores, *others = columns = draw(seed, 2 + held)
    precision = np.linalg.inv(spearmanr(np.column_stack(columns)).statistic)
    expected = -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
    assert rank_correlation(places_of(scores), *others) == pytest.approx(expected)


@each_seed
def test_no_order_or_the_order_that_is_held_scores_exactly_zero(seed):
    counts, mentions, other = draw(seed, 3)
    for scores in (np.ones(len(counts)), np.log1p(mentions), -mentions):
        assert rank_correlation(places_of(scores), counts, mentions) == 0
        assert rank_correlation(places_of(scores), counts, other, mentions) == 0


@each_seed
def test_holding_a_constant_or_one_thing_twice_changes_nothing(seed):
    scores, counts, mentions = draw(seed, 3)
    places = places_of(scores)
    once = rank_correlation(places, counts, mentions)
    assert rank_correlation(places, counts, mentions, mentions) == pytest.approx(once)
    assert rank_correlation(places, counts, mentions, mentions * 0) == pytest.approx(once)


@each_seed
def test_the_top_measure_is_the_mean_over_every_way_to_break_ties(seed, monkeypatch):
    monkeypatch.setattr(austen_measures, "TOP", 2)  # so that every order can be tried
    scores, counts = np.random.RandomState(seed).randint(3, size=(2, 5))
    hits = [
        partner in sorted(lots, key=lambda candidate: -scores[candidate])[:2]
        for lots in permutations(range(5))
        for partner in np.flatnonzero(counts == counts.max())
    ]
    assert top_ten(places_of(scores), counts) == pytest.approx(np.mean(hits))


@pytest.mark.parametrize(("partner", "hit"), [(0, 1), (9, 1), (10, 0)])
def test_the_tenth_nearest_counts_and_the_eleventh_does_not(partner, hit):
    assert top_ten(np.arange(30), np.eye(30)[partner]) == hit

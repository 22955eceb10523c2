import math

import numpy as np
import pytest
from scipy import stats

from aficionados.replication.statistics import (
    estimate,
    rank_biserial,
    representational_similarity,
    spearman,
    wilcoxon_p,
)


@pytest.mark.parametrize(
    ("differences", "expected"),
    [
        ([1, 2, 3], 1),
        ([-1, 2, 3, -4], 0),  # ranks 2 + 3 against 1 + 4
        ([0, 0, -1, 2, 3], 4 / 6),  # zeros take no rank
        ([1, -1, 2], 3 / 6),  # 1.5 + 3 against 1.5
        ([0.1 + 0.2 - 0.3, -1], -1),  # the first is zero but for rounding
        ([0, 0], 0),
    ],
)
def test_rank_biserial_on_worked_cases(differences, expected):
    assert rank_biserial(np.array(differences, dtype=float)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_rank_biserial_follows_from_wilcoxons_statistic(seed):
    differences = np.random.RandomState(seed).randint(-4, 7, size=30).astype(float)
    count = np.count_nonzero(differences)
    positive = stats.wilcoxon(differences, alternative="greater").statistic
    assert rank_biserial(differences) == pytest.approx(4 * positive / (count * (count + 1)) - 1)


def test_wilcoxon_counts_the_patterns_of_signs():
    assert wilcoxon_p([1, 2, 3, 4, 5, 6]) == pytest.approx(2 / 64)
    assert wilcoxon_p([-1, 2, 3, 4, 5, 6]) == pytest.approx(4 / 64)
    assert wilcoxon_p([0, 0, 0]) == 1


def test_spearman_follows_the_textbook_formula():
    # The ranks differ by 1, 1, 1, 1 and 0.
    x, y = np.array([1.0, 2, 3, 4, 50]), np.array([20.0, 10, 40, 30, 41])
    assert spearman(x, y) == pytest.approx(1 - 6 * 4 / (5 * 24))
    assert math.isnan(spearman(x, np.ones(5)))


def test_representational_similarity_uses_each_pair_once_and_no_diagonal():
    def symmetric(ab, ac, bc):
        return np.array([[1, ab, ac], [ab, 1, bc], [ac, bc, 1]])

    a = symmetric(0.1, 0.2, 0.3)
    assert representational_similarity(a, symmetric(0.9, 0.5, 0.0)) == pytest.approx(-1)
    assert representational_similarity(a, symmetric(0.1, 0.9, 0.5)) == pytest.approx(0.5)
    assert math.isnan(representational_similarity(a[:2, :2], a[:2, :2]))
    no_vector = np.pad(a, (0, 1), constant_values=np.nan)
    assert representational_similarity(no_vector, np.pad(a, (0, 1))) == pytest.approx(1)


def test_the_interval_of_a_mean_is_close_to_the_normal_one():
    values = np.random.RandomState(1).normal(5, 2, size=400)
    value, low, high = estimate(np.mean, values)
    assert value == pytest.approx(values.mean())
    half = 1.96 * stats.sem(values)
    assert (low, high) == pytest.approx((value - half, value + half), abs=half / 8)


def test_columns_are_resampled_in_pairs():
    values = np.arange(20.0)
    assert estimate(spearman, values, values**2) == pytest.approx((1, 1, 1))


def test_one_work_has_a_value_but_no_interval():
    value, low, high = estimate(np.mean, [3])
    assert value == 3 and math.isnan(low) and math.isnan(high)

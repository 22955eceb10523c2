from itertools import permutations

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import average_precision_score, matthews_corrcoef
from sklearn.metrics.pairwise import cosine_similarity

from aficionados.benchmark import metrics
from aficionados.benchmark.tasks.covert_event import COVERT_EVENT, Choice
from aficionados.benchmark.tasks.matching import DOPPELGANGER, Ranks
from aficionados.benchmark.tasks.metonymy import METONYMY, Judged
from aficionados.benchmark.tasks.scores import score
from aficionados.benchmark.vectors import average, cosines
from aficionados.dataset.metonymy import dissertation

DATA = {"dataset": "x", "version": None, "fingerprint": "x"}


@pytest.mark.parametrize("seed", range(20))
def test_expected_ranks_are_the_mean_over_every_order_of_the_tied(seed):
    scores = np.random.default_rng(seed).integers(3, size=5) / 3
    ranks = [
        sorted(order, key=lambda i: -scores[i]).index(0) + 1 for order in permutations(range(5))
    ]
    ahead = metrics.count_ahead(scores[None], [0])
    assert metrics.expected_rank(*ahead) == pytest.approx(np.mean(ranks))
    assert metrics.expected_reciprocal_rank(*ahead) == pytest.approx(np.mean(1 / np.array(ranks)))


def test_what_has_no_vector_ranks_last():
    better, tied = metrics.count_ahead(np.array([[np.nan, -1.0, 0.2], [np.nan] * 3]), [0, 1])
    assert (better.tolist(), tied.tolist()) == ([2, 0], [0, 2])


@pytest.mark.parametrize("seed", range(20))
def test_weighted_metrics_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    valid, scores = rng.random(40) < 0.4, rng.integers(8, size=40) / 8
    weights = rng.integers(3, size=(1, 40)).astype(float)
    assert metrics.average_precision(valid, scores, weights) == pytest.approx(
        average_precision_score(valid, scores, sample_weight=weights[0])
    )
    assert metrics.phi(*metrics.confusion(valid, scores > 0.5, weights)) == pytest.approx(
        matthews_corrcoef(valid, scores > 0.5, sample_weight=weights[0])
    )


def test_a_targets_threshold_is_chosen_without_its_own_labels():
    scores = np.array([0.9, 0.7, 0.9, 0.7, 0.3, 0.1])
    valid = np.array([True, False] * 3)
    accepted = metrics.cross_validated(valid, scores, np.repeat([0, 1, 2], 2))
    assert accepted.tolist() == [True, False, True, False, False, False]


@pytest.mark.parametrize("scale", [1e-200, 1.0, 1e200])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_cosines_agree_with_scikit_learn_at_any_scale(scale, form):
    a, b = np.random.default_rng(0).normal(size=(2, 5, 9))
    assert cosines(form(a * scale), form(b)) == pytest.approx(cosine_similarity(a, b))


def test_a_vast_hashed_space_costs_only_what_is_filled():
    rows = sparse.csr_array(([1.0, 1.0, 1.0], [5, 2**40, 2**40], [0, 1, 2, 3]), shape=(3, 2**41))
    assert cosines(average(rows, [[0, 1], [2]]))[0, 1] == pytest.approx(0.5**0.5)


def test_the_dissertations_scores_give_its_phi():
    items = [
        Judged(
            target_id=row["target_id"],
            candidate=row["candidate"],
            valid=row["valid"],
            score=row["published_score"],
        )
        for row in dissertation.candidates()
    ]
    scores, intervals = score({"metonymy": METONYMY.result(**DATA, items=items)}, seed=0)
    cells = ("true_positives", "false_positives", "true_negatives", "false_negatives")
    assert [scores[f"metonymy.{cell}"] for cell in cells] == [53, 14, 94, 18]
    assert round(scores["metonymy.phi"], 3) == 0.624
    assert round(scores["metonymy.average_precision"], 2) == 0.70
    assert intervals["metonymy.average_precision"] == pytest.approx((0.60, 0.82), abs=0.02)


def test_every_work_counts_once_whatever_its_size():
    def ranks(work_id, better):
        none = [0] * len(better)
        labels = [f"e{i}" for i in range(len(better))]
        sides = {"better": (better, better), "tied": (none, none), "contexts": (none, none)}
        return Ranks(work_id=work_id, category="proper", labels=labels, **sides)

    items = [ranks(1, [0, 0]), ranks(2, [3, 3, 3, 3]), ranks(3, [0, 1, 1])]
    scores, _ = score({"quality": DOPPELGANGER.result(**DATA, items=items)}, seed=0)
    assert scores["quality.proper.mrr"] == pytest.approx((1 + 1 / 4 + 2 / 3) / 3)
    assert scores["quality.proper.median_rank"] == 2
    assert scores["quality.proper.chance_mrr"] == pytest.approx((3 / 4 + 25 / 48 + 11 / 18) / 3)


def test_covert_events_pool_the_test_items_and_resample_whole_works():
    rows = [(1, "test", 0)] * 3 + [(2, "test", 3), (3, "development", 1)]
    items = [
        Choice(item_id=str(n), work_id=work, split=split, candidates=10, better=better, tied=0)
        for n, (work, split, better) in enumerate(rows)
    ]
    scores, intervals = score({"covert-event": COVERT_EVENT.result(**DATA, items=items)}, seed=0)
    assert scores["covert-event.mrr"] == pytest.approx(3.25 / 4)
    assert scores["covert-event.development.mrr"] == 0.5
    assert intervals["covert-event.mrr"] == pytest.approx((0.25, 1))

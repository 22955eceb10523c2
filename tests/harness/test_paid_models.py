"""A paid model is billed once, and its old, faulty and new answers are never mixed."""

import json
from collections import defaultdict
from functools import partial

import numpy as np
import pytest

import aficionados
from aficionados import AficionadosError, Context
from aficionados.benchmark.running import asking
from aficionados.benchmark.running.encoder import Encoder
from toy_models import bag

pytestmark = pytest.mark.usefixtures("empty_cache")
CHECKED = 4  # the most stored requests that are asked again


class Service:
    """States no revision. `replies` maps the number of a call to a change of its reply."""

    paid, call_size = True, 50

    def __init__(self, weights=0, replies=None):
        self.weights, self.replies, self.calls, self.shortened = weights, replies or {}, [], set()

    def embed(self, contexts):
        self.calls.append(contexts)
        self.shortened.update(c for c in contexts if len(c.text) % 5 == 0)
        rows = bag(contexts)
        rows = rows + self.weights * (np.arange(64) % 3 == 0)
        return self.replies.get(len(self.calls), lambda rows: rows)(rows)

    @property
    def sent(self):
        return sum(map(len, self.calls))


@pytest.fixture
def evaluate(invented_data):
    return partial(aficionados.evaluate, data=invented_data, tasks="doppelganger", works=[1])


def test_a_second_run_pays_for_a_check_and_keeps_its_counts(evaluate, capsys):
    first, second = Service(), Service()
    result = evaluate(first)
    said = capsys.readouterr().err
    assert f"{first.sent} texts, of about" in said
    assert f"in about {len(first.calls)} requests" in said
    assert evaluate(second) == result
    assert 0 < second.sent <= CHECKED
    assert capsys.readouterr().err.startswith("0 texts")
    cut = sum(len(c.text) % 5 == 0 for call in first.calls for c in call)
    assert result.counts == {"shortened": cut}


def test_new_weights_are_noticed_even_on_another_work_and_old_ones_come_back(evaluate):
    old = evaluate(Service()).matrices()
    evaluate(Service(weights=1), works=[2])
    both = {"works": [1, 2]}
    new, expected = (evaluate(Service(1), **both, cache=c).matrices() for c in (True, False))
    assert all(np.array_equal(new[key], expected[key]) for key in expected)
    assert not any(np.allclose(new[key], old[key]) for key in old)
    evaluate(restored := Service())
    assert restored.sent <= 3 * CHECKED  # two tries of the newer entries, and one of its own


def test_weights_that_change_during_a_run_leave_nothing_that_is_trusted(evaluate):
    evaluate(Service(replies=dict.fromkeys(range(2, 99), lambda rows: rows + np.arange(64) % 3)))
    assert evaluate(Service()).tasks == evaluate(Service(), cache=False).tasks


@pytest.mark.parametrize("call", [1, 2])
@pytest.mark.parametrize("warm", [False, True])
def test_a_reply_of_another_width_spoils_at_most_one_run(evaluate, call, warm):
    expected = evaluate(Service(), cache=False).tasks
    if warm:
        evaluate(Service(), works=[2])
    with pytest.raises(AficionadosError, match="width 8 and of width 64"):
        evaluate(Service(replies={call: lambda rows: rows[:, :8] + 1}))
    assert evaluate(Service()).tasks == expected


def test_zeros_are_not_kept(evaluate):
    evaluate(Service(replies={2: np.zeros_like}))
    assert evaluate(later := Service()).tasks == evaluate(Service(), cache=False).tasks
    assert later.sent <= Service.call_size + CHECKED


def test_a_failed_run_loses_only_its_last_call(evaluate):
    evaluate(whole := Service(), cache=False)
    with pytest.raises(AficionadosError, match="ZeroDivisionError"):
        evaluate(Service(replies={3: lambda rows: 1 / 0}))
    evaluate(later := Service())
    assert later.sent <= whole.sent - 2 * Service.call_size + CHECKED


def test_equal_texts_are_paid_for_once():
    service = Service()
    service.text_sent = lambda context: context.text
    contexts = [Context("to be", 0, 2), Context("to be", 3, 5), Context("or not", 0, 2)]
    assert Encoder(aficionados.load_model(service)).embed(contexts).shape == (3, 64)
    assert service.sent == 2


def test_no_cache_reaches_a_model_within_a_model(evaluate, empty_cache):
    class Wrapper:
        def __init__(self):
            self.encoder = Encoder(aficionados.load_model(Service()))

        def embed_groups(self, groups):
            return self.encoder.encode([groups])[0]

    evaluate(Wrapper(), cache=False)
    assert not empty_cache.exists()
    evaluate(Wrapper())
    assert empty_cache.exists()


class Shares:
    """Gives each candidate its share of the letters of its target's candidates."""

    paid = True

    def __init__(self, power=1):
        self.power, self.sent = power, 0

    def score_pairs(self, targets, candidates):
        self.sent += len(targets)
        totals = defaultdict(int)
        for target, candidate in zip(targets, candidates, strict=True):
            totals[target] += len(candidate.text) ** self.power
        pairs = zip(targets, candidates, strict=True)
        return [len(candidate.text) ** self.power / totals[target] for target, candidate in pairs]


@pytest.mark.parametrize("call_size", [1, 7, 2048])
def test_all_the_candidates_of_an_item_come_in_one_call(invented_data, monkeypatch, call_size):
    monkeypatch.setattr(asking, "CALL_SIZE", call_size)
    result = aficionados.evaluate(Shares(), data=invented_data, tasks="metonymy", cache=False)
    totals = result.to_frame("metonymy").groupby("target_id")["score"].sum()
    assert totals.max() == pytest.approx(1)
    assert totals.median() == pytest.approx(1)


def test_pair_scores_are_paid_for_once_unless_the_model_changes(invented_data):
    run = partial(aficionados.evaluate, data=invented_data, tasks="metonymy")
    first, second = Shares(), Shares()
    assert run(first).to_json() == run(second).to_json()
    assert 0 < second.sent < first.sent / 4
    changed = json.loads(run(Shares(power=-1)).to_json())
    assert changed["tasks"] == json.loads(run(Shares(power=-1), cache=False).to_json())["tasks"]

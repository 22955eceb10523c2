import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, matthews_corrcoef

from aficionados.replication import paraphrases, robustness
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.neighbours import PENN_TAGS
from aficionados.replication.experiments.settings import PAPER, random_split
from aficionados.replication.findings import compute_findings
from aficionados.replication.frames import first, where
from aficionados.replication.mistakes import confusions_in_work
from aficionados.replication.parts_of_speech import neighbourhoods
from aficionados.replication.report.metonymy_claims import metonymy_claims
from aficionados.replication.report.novel_claims import condition_claims, novel_claims
from aficionados.replication.report.verdicts import Claim, Evidence, judge
from aficionados.replication.runs import load_runs
from aficionados.replication.statistics import Estimate
from analysis import planted


@pytest.fixture(autouse=True)
def no_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def findings_of(*results, further=None):
    return compute_findings(load_runs(results, []), further or {}, None, [])


def outcomes(claim):
    return {row.subject: row.outcome for row in claim.evidence}


def test_scores_and_intervals_are_the_results_own():
    result = planted.noisy("count", 1, 3)
    scores = findings_of(result).scores
    for category in ("proper", "common"):
        for measure in ("mrr", "median_rank"):
            row = first(scores, category=category, measure=measure)
            key = f"doppelganger.{category}.{measure}"
            assert row.value == pytest.approx(result.scores[key])
            assert (row.low, row.high) == pytest.approx(result.intervals[key])
            assert row.chance == result.scores[f"doppelganger.{category}.chance_{measure}"]


def test_verdicts_follow_what_was_planted():
    findings = findings_of(
        planted.noisy("count", nouns=0.5, names=4),
        planted.noisy("word2vec", nouns=4, names=0.5),
        planted.noisy("google-bert/bert-base-uncased", nouns=0.01, names=0.01),
        planted.noisy("elmo", nouns=0.5, names=4, protocol="standard"),
    )
    claims = novel_claims(findings)
    assert outcomes(claims["names_harder"]) == {
        "count": "holds",
        "word2vec": "contradicted",
        "nonce2vec": "not tested",
        "elmo": "not tested",
        "bert-base": "unclear",
        "bert-large": "not tested",
    }
    assert claims["names_harder"].verdict == "Holds in part"
    for name in ("first_place", "rsa"):
        assert list(outcomes(claims[name]).values())[:2] == ["holds", "contradicted"]
    for name in ("quality_count", "length", "splits", "neighbours"):
        assert claims[name].verdict == "Not tested"
    controls = condition_claims(findings)
    assert outcomes(controls["Hidden names"])["elmo"] == "holds"
    assert controls["Matched nouns"].verdict == "Not tested"


def test_a_guessing_model_correlates_with_cast_size_until_chance_is_allowed_for():
    claims = novel_claims(findings_of(planted.noisy("count", 1e6, 1e6, works=40)))
    assert claims["cast"].verdict == "Holds"
    assert claims["cast_beyond_chance"].verdict == "Unclear"


@pytest.mark.parametrize(
    ("interval", "expected"),
    [
        ((1, 2), ["holds", "contradicted", "contradicted"]),
        ((-2, -1), ["contradicted", "holds", "contradicted"]),
        ((0, 1), ["unclear", "unclear", "holds"]),
        ((np.nan, np.nan), ["unclear"] * 3),
    ],
)
def test_an_interval_decides(interval, expected):
    found = Estimate(0.5, *interval)
    assert [judge(found, side) for side in ("above", "below", "equal")] == expected


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (["holds", "not tested"], "Holds"),
        (["holds", "unclear"], "Holds in part"),
        (["contradicted", "unclear"], "Does not hold"),
        (["unclear"], "Unclear"),
        ([], "Not tested"),
    ],
)
def test_outcomes_add_up_to_a_verdict(found, verdict):
    assert Claim("", "", "", [Evidence("", outcome=one) for one in found]).verdict == verdict


def test_equal_entities_drops_the_rarest_of_the_longer_list():
    # The first noun is nearest to the third, which two names leave no room for.
    nouns = ("common", [[1, 0], [0, 1], [-1, 0]], [[1, 0.5], [0, 1], [1, 0]])
    names = ("proper", np.eye(2), np.eye(2))
    (run,) = load_runs([planted.from_vectors("m", [(1, *nouns), (1, *names), (2, *nouns)])], [])
    assert next(run.items())[1].better[0][0] == 1
    cut = [(i.work_id, i.labels, i.better) for i in robustness.equal_entities(run)]
    assert cut == [(1, ["e0", "e1"], ([0, 0], [0, 0]))] * 2


def test_random_splits_are_averaged_within_each_work():
    def rows(*mrr):
        works = {"work_id": [1, 2], "category": "proper", "median_rank": 2}
        return pd.DataFrame({**works, "mrr": mrr})

    found = robustness.splits(
        {
            ("m", PAPER): rows(0.2, 0.4),
            ("m", random_split(0)): rows(0.3, 0.5),
            ("m", random_split(7)): rows(0.3, 0.9),
        }
    )
    row = first(found)
    assert (row.value, row.low, row.high) == pytest.approx((0.2, 0.1, 0.3))
    assert (row.splits, row.lowest_mrr, row.highest_mrr) == pytest.approx((2, 0.4, 0.6))


def test_neighbourhoods_are_medians_of_unit_vectors_over_all_eight_tags():
    def entity(category, **counts):
        keys = {"protocol": "paper", "work_id": 1, "category": category}
        return keys | dict.fromkeys(PENN_TAGS, 0) | counts

    nouns = [entity("common", DET=3, PROPN=4), entity("common", DET=9), entity("common", ADJ=1)]
    found = neighbourhoods(pd.DataFrame([*nouns, entity("proper", DET=7, VERB=24)]))
    values = where(found, tag="DET").set_index("category")["value"].to_dict()
    assert values == pytest.approx({"common": 0.6, "proper": 0.28, "gap": -0.32})


def test_who_is_mistaken_for_whom():
    a, b = [[1, 0, 0], [0, 1, 0], [0, 0, 0]], [[3, 4, 0], [4, 3, 0], [0, 0, 1]]
    runs = load_runs([planted.from_vectors("m", [(1, "proper", a, b)])], [])
    (view,) = confusions_in_work(runs, 1, None, [])
    from_a = [m for m in view.mistakes if m.part == "first_half"]
    assert [m[1:3] for m in from_a] == [("e0", "e1"), ("e1", "e0")]
    assert from_a[0][3:] == pytest.approx((0.8, 0.6, 2))


def test_the_printed_scores_give_the_appendix_counts_and_scikit_learns_figures():
    findings = findings_of(planted.paraphraser("skipgram", 0.9, 0.1))
    keys = {"scorer": paraphrases.DISSERTATION}
    counts = where(findings.confusions, **keys).set_index("verb")[list(paraphrases.CELLS)]
    assert list(counts.sum()) == [53, 94, 14, 18]
    assert counts.sum(axis=1).to_dict() == {"begin": 48, "enjoy": 84, "finish": 47}
    rows = where(findings.rankings, **keys)
    phi = first(findings.metonymy, **keys, measure="phi").value
    assert phi == pytest.approx(matthews_corrcoef(rows["valid"], rows["accepted"]))
    curve = where(findings.precision_recall, **keys)
    area = (np.diff(curve["recall"], prepend=0) * curve["precision"]).sum()
    assert area == pytest.approx(average_precision_score(rows["valid"], rows["score"].fillna(-2)))


@pytest.mark.parametrize(
    ("skipgram", "cbow", "seconds", "verdicts"),
    [
        ((0.9, 0.1), (0.7, 0.7), 0.001, ["Holds", "Holds", "Holds", "Holds"]),
        ((0.7, 0.7), (0.9, 0.1), 9, ["Does not hold", "Unclear", "Does not hold", "Does not hold"]),
    ],
)
def test_metonymy_verdicts_follow_what_was_planted(skipgram, cbow, seconds, verdicts):
    timings = pd.DataFrame(
        {"repeat": repeat, "objective": "hierarchical softmax", "algorithm": name, "seconds": time}
        for repeat in (0, 1)
        for name, time in (("cbow", 3), ("skipgram", seconds))
    )
    results = planted.paraphraser("skipgram", *skipgram), planted.paraphraser("cbow", *cbow)
    claims = metonymy_claims(findings_of(*results, further={stored.TRAINING: timings}))
    names = ("skipgram_better", "above_chance", "phi", "speed")
    assert [claims[name].verdict for name in names] == verdicts

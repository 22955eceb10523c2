"""The measures of benchmark/annotation/alias_scores.py, on figures that can be worked on paper."""

import runpy
from pathlib import Path

import pytest

SCORER = runpy.run_path(Path(__file__).parents[2] / "benchmark/annotation/alias_scores.py")
NOVEL = "Nan came. Mrs. Vere's hat fell. Then Oakes left. " * 12
GOLD = """Main Name,Aliases,Gender
Nan,"{'Mrs. Vere', 'Nan'}",F
Oakes,['Oakes'],M
_group,['_group'],X
"""


@pytest.fixture
def score(tmp_path):
    (tmp_path / "gold.csv").write_text(GOLD)
    gold = SCORER["read_gold"](tmp_path / "gold.csv")
    return lambda *cast, novel=NOVEL: SCORER["score"](novel, gold, cast)


def test_the_right_cast_is_perfect_whatever_its_case_and_stops(score):
    scores = score({"NAN": 1, "Mrs Vere": 1}, {"Oakes": 1})
    assert [scores[key] for key in ("f1", "link_recall", "split", "missed")] == [1, 1, 0, 0]


def test_a_split_costs_recall_and_every_link(score):
    scores = score({"Nan": 1}, {"Mrs. Vere": 1}, {"Oakes": 1})
    assert (scores["precision"], scores["link_recall"], scores["split"]) == (1, 0, 1)
    assert scores["recall"] == pytest.approx(2 / 3)


def test_a_merge_costs_precision(score):
    scores = score({"Nan": 1, "Mrs. Vere": 1, "Oakes": 1})
    assert (scores["precision"], scores["recall"]) == pytest.approx((5 / 9, 1))


def test_a_shared_alias_is_divided_by_its_counts(score):
    scores = score({"Nan": 1, "Mrs. Vere": 1, "Oakes": 1}, {"Oakes": 3})
    assert scores["recall"] == pytest.approx((24 + 3**2 / 12 + 9**2 / 12) / 36)


def test_a_character_that_the_gold_lacks_is_only_unmatched(score):
    scores = score({"Nan": 1, "Mrs. Vere": 1}, {"Then": 1})
    assert (scores["precision"], scores["unmatched_share"], scores["missed"]) == (1, 0.5, 1)


def test_a_wife_is_no_mention_of_her_husband(score):
    cast = {"Nan": 1, "Mrs. Vere": 1}, {"Oakes": 1}, {"Mrs. Oakes": 1}
    assert score(*cast, novel=NOVEL + "Mrs. Oakes slept. " * 5)["f1"] == 1


def test_a_novel_without_the_golds_characters_is_refused(score):
    with pytest.raises(ValueError, match="No gold character"):
        score({"Nan": 1}, novel="It rained.")

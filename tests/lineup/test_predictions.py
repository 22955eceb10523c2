"""`Result.predictions`, top-1 accuracy, and the command that shows mistakes."""

from pathlib import Path

import numpy as np
import pytest

import aficionados
import invented
from aficionados import AficionadosError, Result
from aficionados.benchmark.scorer import Scorer
from aficionados.benchmark.tasks import matching
from aficionados.cli.mistakes import mistakes
from aficionados.core.protocols import Protocol
from aficionados.core.selection import matchings
from aficionados.dataset.novels import write_novels
from aficionados.dataset.tables import read_table
from lineup import village

ROWS = Path(__file__).parents[2] / "leaderboard/results"


@pytest.fixture(scope="module")
def matched(invented_data):
    tasks = ["doppelganger", "quality", "metonymy"]
    return aficionados.evaluate("random", data=invented_data, tasks=tasks, works=[2])


def test_a_lineups_rows_have_the_answer_the_prediction_and_their_texts(scored, lineups):
    rows = {r["question_id"]: r for r in read_table(lineups / "lineup", "questions").to_pylist()}
    bare, frame = scored.predictions("lineup"), scored.predictions("lineup", lineups)
    assert bare.equals(frame[bare.columns]) and len(frame) == len(rows) and "clue" not in bare
    assert (frame["rank"] > 1).any()
    for found in frame[frame["note"] == ""].itertuples():
        row = rows[found.item]
        means = np.array([village.bag_of_words(own).mean(0) for own in row["candidates"]])
        cosines = means @ village.bag_of_words(row["clue"]).mean(0) / np.linalg.norm(means, axis=1)
        assert (found.answer, found.predicted) == (row["answer"], cosines.argmax())
        assert found.rank == 1 + (cosines > cosines[found.answer]).sum()
        assert found.predicted_text == row["candidates"][found.predicted]
        assert found.answer_label == row["labels"][found.answer]


def test_a_tie_is_no_prediction(lineups):
    frame = aficionados.evaluate("context-count", data=lineups, tasks="lineup").predictions(
        "lineup"
    )
    assert frame["predicted"].isna().all()
    assert set(zip(frame["note"], frame["rank"], strict=True)) == {("tie for first", 2.5)}


@pytest.mark.parametrize("task", ["doppelganger", "quality"])
def test_a_matching_test_gives_the_nearest_entity_and_top_one_accuracy(
    matched, invented_data, task
):
    frame = matched.predictions(task, invented_data).query("category == 'proper'")
    labels, across = matched.tasks[task].items[0].labels, matched.matrices()[f"{task}/2/proper/ab"]
    assert list(frame["answer"]) == labels * 2
    assert list(frame["predicted"]) == [labels[n] for n in [*across.argmax(1), *across.argmax(0)]]
    for prefix in ("", "centred_"):
        right = (frame[f"{prefix}predicted"] == frame["answer"]).mean()
        assert matched.scores[f"{task}.proper.{prefix}accuracy"] == pytest.approx(right)
    assert matched.scores[f"{task}.proper.chance_accuracy"] == 0.25
    assert list(frame["clue"][:4]) == list(frame["answer_text"][4:])


def test_scores_that_are_no_inner_products_are_ranked_without_centring():
    class Distances(Scorer):
        def table(self, queries, candidates):
            assert (queries, candidates) == (0, 1)
            return -100.0 * abs(np.arange(4)[:, None] - np.arange(4))

    outcome = matching.trial(matchings(invented.work(), Protocol())[0]).judge(Distances())
    assert (outcome.items[0].accuracy, outcome.items[0].centred_accuracy) == (1, None)


@pytest.mark.parametrize("task", ["doppelganger", "covert-event", "covert-event-2"])
def test_a_result_that_recorded_no_choice_says_where_it_cannot_tell(task):
    stored = Result.load(ROWS / "random.standard.json").model_dump(mode="json")
    for item in stored["tasks"][task]["items"]:
        item.pop("predicted", None)
        item.pop("centred_predicted", None)
    frame = Result.model_validate(stored).predictions(task)
    right, lost = frame[frame["rank"] == 1], frame[frame["rank"] > 2]
    assert frame["answer"].notna().all() and (right["predicted"] == right["answer"]).all()
    assert lost["predicted"].isna().all() and set(lost["note"]) == {"choice not recorded"}


def test_a_prediction_that_contradicts_its_rank_is_refused(scored, matched):
    stored = scored.model_dump(mode="json")
    item = next(item for item in stored["tasks"]["lineup"]["items"] if item["better"])
    item["predicted"] = item["answer"]
    other = matched.model_dump(mode="json")
    other["tasks"]["quality"]["items"][0]["predicted"][0][0] = 99
    for forged in (stored, other):
        with pytest.raises(ValueError, match="does not fit"):
            Result.model_validate(forged)


def test_other_data_and_a_task_without_choices_are_refused(matched, lineups, tmp_path):
    name = "novel_aficionados"
    write_novels(tmp_path / name, [invented.work(2, 120)], name, card="novel_aficionados_2020")
    with pytest.raises(AficionadosError, match="is not the data"):
        matched.predictions("doppelganger", tmp_path)
    with pytest.raises(AficionadosError, match="does not hold"):
        matched.predictions("doppelganger", lineups)
    with pytest.raises(AficionadosError, match="picks no candidate"):
        matched.predictions("metonymy")


def test_the_command_shows_the_worst_mistakes_with_their_sentences(
    scored, lineups, tmp_path, capsys
):
    scored.save(tmp_path / "result.json")
    mistakes(str(tmp_path / "result.json"), top=1)
    shown, frame = capsys.readouterr().out, scored.predictions("lineup", lineups)
    (worst,) = (row for row in frame.itertuples() if row.item in shown)
    assert worst.rank == frame["rank"].max()
    assert all(text in shown for text in worst.clue + worst.answer_text)
    assert f"Answer: {worst.answer_label}" in shown

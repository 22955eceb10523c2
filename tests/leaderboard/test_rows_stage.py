"""The stage of baselines/dvc.yaml, on invented data."""

from pathlib import Path

import pytest
import yaml

from aficionados import Result
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.marks import read_marks
from aficionados.stages import rows

ROOT = Path(__file__).parents[2]
ROW = BOARD / "results/count.standard.json"
(STAGE,) = yaml.safe_load((ROOT / "baselines/dvc.yaml").read_text())["stages"].values()


@pytest.fixture
def runs(world, here, monkeypatch):
    """The tasks of each run that the stage has made."""
    Path("dataset").symlink_to(world.data)
    Path("baselines").mkdir()
    Path("baselines/count.yaml").write_text('model: count\nlicence: MIT\ntrained_on_works: "no"')
    made, evaluate = [], rows.evaluate
    monkeypatch.setattr(
        rows, "evaluate", lambda *a, **k: made.append(k["tasks"]) or evaluate(*a, **k)
    )
    return made


def test_only_what_the_row_lacks_is_scored(runs):
    rows.complete(None, "count", "--tasks", "doppelganger", "--nouns")
    first = Result.load(ROW).scores
    for _ in range(2):
        rows.complete(None, "count", "--tasks", "doppelganger quality", "--nouns")
    assert runs == [["doppelganger"], ["quality"]]
    assert first.items() < Result.load(ROW).scores.items()
    assert "doppelganger.common.mrr" in first
    assert read_marks(BOARD).of(ROW)


def test_another_model_in_the_submission_file_replaces_the_row(runs):
    rows.complete(None, "count", "--tasks", "doppelganger")
    with Path("baselines/count.yaml").open("a") as file:
        file.write("\noptions: {window: 1}")
    rows.complete(None, "count", "--tasks", "doppelganger")
    assert (len(runs), Result.load(ROW).model.settings["window"]) == (2, 1)
    assert "doppelganger.common.mrr" not in Result.load(ROW).scores


def test_each_submission_file_has_one_stage_that_depends_on_no_code():
    files = {path.stem for path in ROOT.glob("baselines/*.yaml")} - {"dvc"}
    assert STAGE["foreach"].keys() == files
    assert STAGE["do"]["deps"] == ["baselines/${key}.yaml"]


def test_the_main_pipeline_cannot_start_a_row():
    assert not {"outs", "metrics", "plots"} & STAGE["do"].keys()

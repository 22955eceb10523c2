from pathlib import Path

from aficionados import Result
from aficionados.leaderboard.folder import row_files
from aficionados.leaderboard.marks import read_marks
from aficionados.leaderboard.validation import validate_result

BOARD = Path(__file__).parents[2] / "leaderboard"


def test_every_committed_row_is_valid():
    assert len(row_files(BOARD)) >= 28
    for row in row_files(BOARD):
        assert validate_result(row, as_row=True).scores


def test_no_mark_has_lapsed():
    marks = read_marks(BOARD)
    assert len(marks.rows) >= 28
    assert [name for name in marks.rows if not marks.of(BOARD / "results" / name)] == []


def test_the_command_of_each_neural_row_gives_each_score_in_its_precision():
    for name in ("bert-base", "minilm"):
        row = Result.load(BOARD / "results" / f"{name}.standard.json")
        assert row.command == " && ".join(row.commands())
        people, nouns = row.commands("doppelganger")
        assert ('dtype="float32"' in people, people.endswith("proper")) == (True, True)
        assert ('dtype="bfloat16"' in nouns, nouns.endswith("common")) == (True, True)

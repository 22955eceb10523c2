from pathlib import Path

import pytest

from aficionados import AficionadosError, Result
from aficionados.leaderboard.submit import submit_result


@pytest.mark.parametrize("name", ["Bag", "bag", " BAG!", "Ｂａｇ"])
def test_a_row_is_not_overwritten_by_accident(raw, save, name):
    row = submit_result(save(raw))
    before = row.read_bytes()
    with pytest.raises(AficionadosError, match="already a row"):
        submit_result(save(raw), name=name, licence="GPL-3.0")
    assert row.read_bytes() == before
    assert submit_result(save(raw), replace=True, name=name, licence="GPL-3.0") == row
    assert Result.load(row).model.licence == "GPL-3.0"


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../../up", "up"),
        ("org/Model_v1.5", "org-model-v1-5"),
        ("模型", "xgs754b"),
        ("Café\xa0👩\u200d🔬", "cafe"),
        ("x" * 200, "x" * 120),
    ],
)
def test_any_name_gives_a_file_in_the_folder(raw, save, name, stem):
    assert submit_result(save(raw), name=name) == Path(f"leaderboard/results/{stem}.standard.json")


def test_a_second_copy_under_another_file_name_is_refused(add_row, cli):
    row = add_row("bag")
    row.with_name("copy.json").write_bytes(row.read_bytes())
    with pytest.raises(AficionadosError, match="1 of 2 refused"):
        cli("validate")


@pytest.mark.parametrize(
    ("taken", "name"),
    [
        ("bert", "bеrt"),
        ("bеrt", "bert"),
        ("bert", "ВЕRТ"),
        ("bert", "be\u200brt"),
        ("elmo", "eImo"),
    ],
)
def test_a_name_that_only_looks_like_a_rows_is_refused(raw, save, cli, taken, name):
    submit_result(save(raw), name=taken)
    with pytest.raises(AficionadosError, match="looks the same"):
        submit_result(save(raw), name=name, replace=True)
    raw["model"]["name"] = name
    with pytest.raises(AficionadosError, match="1 of 1 refused"):
        cli("validate", save(raw))

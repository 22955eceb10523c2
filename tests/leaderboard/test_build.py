from pathlib import Path

import numpy as np
import pytest

from aficionados import AficionadosError
from aficionados.leaderboard.build import build_leaderboard

PAGE = Path("page.html")


def places(*local):
    view = build_leaderboard(PAGE, local)[0]
    return [(place.entry.row.name, place.rank, place.group) for place in view.places]


def test_tie_groups_come_from_paired_tests(add_row):
    add_row("best", [1, 1, 1, 3, 3, 3])
    add_row("twin", [1, 1, 1, 3, 3, 3])
    add_row("mixed", [4, 4, 1, 1, 1, 4])
    # Its interval overlaps the best's, but it is behind on every work.
    add_row("behind", [2, 2, 2, 4, 4, 4])
    add_row("oracle", control=True)
    assert places() == [
        ("best", 1, "A"),
        ("twin", 1, "A"),
        ("mixed", 3, "A"),
        ("behind", 4, "B"),
        ("oracle", None, None),
    ]
    entries = {p.entry.row.name: p.entry for p in build_leaderboard(PAGE)[0].places}
    key = "doppelganger.proper.mrr"
    assert entries["behind"].intervals[key][1] > entries["best"].intervals[key][0]
    assert list(entries["mixed"].by_cluster.values()) == [0.25, 0.25, 1, 1, 1, 0.25]


def test_resamples_are_those_of_the_stated_intervals(add_row):
    add_row("bag", [1, 2, 3, 4, 1, 2])
    for view in build_leaderboard(PAGE):
        entry = view.places[0].entry
        headline = entry.intervals[view.task.headline]
        assert np.percentile(entry.resampled, [2.5, 97.5]) == pytest.approx(headline)


def test_a_local_result_is_ranked_but_labelled(add_row, raw, save, cli):
    add_row("row", [4] * 6)
    raw["model"] |= {"name": "mine", "spec": "mine.py", "licence": None}
    assert places(save(raw)) == [("mine", 1, "A"), ("row", 2, "B")]
    assert "local, not submitted" in cli("leaderboard", "result.json").stdout


def test_a_model_that_is_a_row_is_not_doubled(add_row, raw, save, capsys):
    add_row("bag", [4] * 6)
    assert places(save(raw), Path("leaderboard/results"), Path()) == [("bag", 1, "A")]
    assert "the same model's row, which is shown, has 0.250" in capsys.readouterr().err
    raw["model"]["settings"] = {"window": 9}
    assert places(save(raw))[0][0] == "Bag (result.json)"


def test_local_namesakes_are_both_shown(add_row, raw, save):
    add_row("Bag", [4] * 6).rename("other.json")
    names = [name for name, *_ in places(save(raw), Path("other.json"))]
    assert names == ["Bag", "Bag (other.json)"]


def test_other_data_is_apart_and_unranked(add_row, raw, save, cli):
    add_row("bag")
    for task in ("doppelganger", "quality"):
        raw["tasks"][task]["dataset"] = "sample"
    views = build_leaderboard(PAGE, [save(raw)])
    assert [(view.dataset, [place.rank for place in view.places]) for view in views] == [
        *[("novel_aficionados", [1])] * 2,
        *[("metonymy", [1])] * 2,
        *[("sample", [None])] * 2,
    ]
    assert "Not ranked. It was scored on the dataset 'sample'" in cli("leaderboard", ".").stdout


def test_a_book_with_nouns_alone_is_shown(raw, save, cli):
    run = raw["tasks"]["doppelganger"]
    raw["tasks"] = {"doppelganger": run | {"items": run["items"][1:2], "dataset": "mine"}}
    assert "Bag" in cli("leaderboard", save(raw, rescore=True)).stdout


def test_an_edited_score_stops_the_build(raw, save):
    raw["scores"]["doppelganger.proper.mrr"] = 0.123
    with pytest.raises(AficionadosError, match=r"given as 0\.123"):
        places(save(raw))
    assert not PAGE.exists()


def test_an_empty_folder_gives_an_empty_page(here, cli):
    assert "no results yet" in cli("leaderboard").stdout
    assert Path("leaderboard/index.html").is_file()


def test_the_page_never_replaces_a_result(raw, save, cli):
    with pytest.raises(AficionadosError, match=r"ends in \.html"):
        cli("leaderboard", "--output", save(raw))

"""Tracks on the board, `compare`, tables, and the rows that the package knows."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import aficionados
from aficionados import AficionadosError
from aficionados.leaderboard import folder
from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.submit import submit_result

KEY = "doppelganger.proper.centred_mrr"
PAGE = Path("page.html")


@pytest.fixture
def raw_only(raw, save):
    """A row as the first release wrote them."""
    old = json.loads(json.dumps(raw))
    del old["track"]
    old["model"]["name"] = "old"
    for task in ("doppelganger", "quality"):
        for item in old["tasks"][task]["items"]:
            del (
                item["centred_better"],
                item["centred_tied"],
                item["predicted"],
                item["centred_predicted"],
            )
    return submit_result(save(old, rescore=True))


def test_ranks_count_within_a_track_and_raw_rows_stay(raw, add_row, raw_only):
    add_row("weak", [3] * 6)
    add_row("strong", [2] * 6)
    raw["track"] = "whole-cast"
    add_row("cast", [4] * 6)
    places = build_leaderboard(PAGE)[0].places
    assert [(place.entry.section, place.entry.row.name, place.rank) for place in places] == [
        ("One context at a time", "strong", 1),
        ("One context at a time", "weak", 2),
        ("Whole cast", "cast", 1),
        ("Raw scores only, so not ranked", "old", None),
    ]


def test_compare_pairs_the_works(add_row, cli):
    first, second = np.array([1, 1, 2, 1, 1, 3]), np.array([2, 4, 2, 3, 2, 2])
    add_row("My model", first.tolist())
    other = add_row("other", second.tolist())
    found = aficionados.compare("My model", other).differences[KEY]
    gaps = 1 / first - 1 / second
    assert found.difference == pytest.approx(gaps.mean())
    assert found.interval[0] < found.difference < found.interval[1]
    exact = stats.permutation_test([gaps], np.mean, permutation_type="samples")
    assert found.p_value == pytest.approx(exact.pvalue)
    assert found.by_cluster["work"].tolist() == [2, 4, 1, 5, 6, 3]
    assert "too close to call" in cli("compare", "my-model", "other").stdout
    printed = json.loads(cli("compare", "other", "my-model.standard", "--json").stdout)
    assert printed[KEY]["difference"] == pytest.approx(-gaps.mean())
    assert (printed["metonymy.average_precision"]["p_value"], printed[KEY]["first"] < 1) == (
        1,
        True,
    )


def test_compare_takes_what_both_have(world, add_row, raw_only):
    add_row("row", [1, 2, 3, 4, 1, 1])
    some = aficionados.evaluate("count", data=world.data, works=[2, 4], category="proper")
    assert aficionados.compare(some, "row").differences[KEY].second == pytest.approx(0.375)
    assert next(iter(aficionados.compare(some, "old").differences)) == "doppelganger.proper.mrr"
    assert "MRR, raw" in aficionados.markdown_table([some, "old"], keys=["doppelganger"])
    one = aficionados.evaluate("count", data=world.data, works=[2])
    assert aficionados.compare(one, "row").differences[KEY].p_value is None
    other = aficionados.evaluate("count", data=world.data, protocol="names-visible")
    with pytest.raises(AficionadosError, match="share no items"):
        aficionados.compare(some, other)
    with pytest.raises(AficionadosError, match="Did you mean 'row'"):
        aficionados.compare(some, "rows")


def test_frames_and_latex(world, add_row, cli):
    add_row(r"[50%_\input{x}]", [2] * 6)
    frame = aficionados.score_table([world.bare, "50-input-x"])
    assert frame[KEY].tolist() == [world.bare.scores[KEY], 0.5]
    assert world.bare.to_frame().set_index("key").loc[KEY, "low"] == world.bare.intervals[KEY][0]
    works = world.bare.to_frame("doppelganger").query("category == 'proper'")
    assert works["centred_mrr"].mean() == pytest.approx(world.bare.scores[KEY])
    line = r"{[}50\%\_\textbackslash{}input\{x\}] & one-context & 0.500 "
    assert line in cli("table", "50-input-x", "--key", KEY).stdout


def test_a_newcomer_is_ranked_among_the_packages_rows(add_row):
    add_row("reference")
    shutil.move("leaderboard", folder.REFERENCE)
    add_row("toy", [3] * 6)
    places = build_leaderboard(PAGE)[0].places
    assert [(p.entry.row.name, p.rank) for p in places] == [("reference", 1), ("toy", 2)]
    shutil.move("leaderboard", "private")
    assert len(build_leaderboard(PAGE, board=Path("private"))[0].places) == 1


def test_a_run_on_some_works_stands_beside_the_rows_on_those(world, add_row, cli):
    add_row("reference", [1, 2, 1, 4, 1, 1])
    words = ["--data", world.data, "--work", 2, "--work", 4, "--output", "some.json"]
    lines = cli("evaluate", "count", *words).stdout.splitlines()
    assert ["reference", "one-context", "0.375"] in [line.split()[:3] for line in lines]
    view = next(view for view in build_leaderboard(PAGE, [Path("some.json")]) if view.unranked)
    scores = {place.entry.row.name: place.entry.scores[KEY] for place in view.places}
    assert (scores["reference"], len(scores)) == (0.375, 2)

"""A score that is not of the whole test says so, wherever `evaluate` shows it."""

from pathlib import Path

import pytest

import aficionados
from aficionados import AficionadosError, Protocol


@pytest.mark.parametrize(
    ("arguments", "covers"),
    [
        ({}, ""),
        ({"category": "proper"}, ""),
        ({"quick": True}, "quick run, 2 of 6 works"),
        ({"works": [4]}, "1 of 6 works"),
        ({"protocol": "names-visible"}, "names-visible protocol"),
        ({"protocol": Protocol.named(contexts=5)}, "contexts=5"),
    ],
)
def test_a_result_says_what_it_covers(world, here, arguments, covers):
    result = aficionados.evaluate("random", data=world.data, tasks="doppelganger", **arguments)
    assert result.coverage("doppelganger") == covers
    assert set(result.to_frame()["covers"]) == {covers}


def test_another_dataset_and_split_are_named(world, here):
    result = world.bare.model_copy(update={"split": "development"}, deep=True)
    result.tasks["metonymy"] = result.tasks["metonymy"].model_copy(update={"dataset": "sample"})
    assert result.coverage("metonymy") == "development split, the dataset sample"


def test_the_terminal_labels_a_quick_run_and_breaks_no_key(world, here, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    words = "evaluate", "random", "--data", world.data, "--quick"
    shown = cli(*words).stdout
    assert "doppelganger: quick run, 2 of 6 works" in shown
    assert "doppelganger.proper.centred_mrr " in shown
    assert "doppelganger covers: quick run" in cli(*words, "--json").stderr


@pytest.mark.parametrize("name", ["notes.json", "notes.matrices.npz"])
def test_an_output_replaces_only_a_result(world, here, cli, name):
    Path(name).write_text('{"mine": 1}')
    with pytest.raises(AficionadosError, match="would be lost"):
        cli("evaluate", "random", "--data", world.data, "--output", "notes.json")
    assert Path(name).read_text() == '{"mine": 1}'
    for _ in range(2):
        cli("evaluate", "random", "--data", world.data, "--work", 1, "--output", "r.json")

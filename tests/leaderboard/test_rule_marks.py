import json
from pathlib import Path

import pytest

from aficionados import AficionadosError
from aficionados.leaderboard.entries import read_entries


def status():
    return read_entries(Path("leaderboard"))[0].row.status


def test_a_mark_holds_for_the_marked_content_alone(add_row, cli):
    row = add_row("bag")
    assert status() == "self-reported"
    cli("mark", row)
    assert status() == "run by the maintainers"
    row.write_bytes(row.read_bytes().replace(b"\n", b"\r\n"))
    assert status() == "run by the maintainers"
    row.write_text(row.read_text().replace('"MIT"', '"GPL"'))
    assert status() == "self-reported"


def test_a_result_cannot_mark_itself(raw, refusal):
    raw["model"]["mark"] = "rerun by the maintainers"
    assert "model.mark: unknown name" in refusal(raw)


def test_only_valid_rows_are_marked(add_row, cli):
    good, bad = add_row("good"), add_row("bad")
    with pytest.raises(AficionadosError, match="Only a row in"):
        cli("mark", good, "result.json")
    bad.write_text(json.dumps(json.loads(bad.read_text()) | {"scores": {"quality.proper.mrr": 2}}))
    with pytest.raises(AficionadosError, match="is given as"):
        cli("mark", good, bad)
    assert not Path("leaderboard/marks.json").exists()


def test_a_rerun_that_agrees_earns_the_mark(world, raw, save, cli):
    row = cli("submit", save(raw)).stdout.strip()
    assert "agrees" in cli("rerun", row, "--data", world.data, input="y\n").stdout
    assert status() == "self-reported"
    cli("rerun", row, "--data", world.data, "--yes", "--mark")
    assert status() == "rerun by the maintainers"


def test_invented_records_pass_validation_but_not_a_rerun(world, add_row, cli):
    row = add_row("bag", ranks=[4] * 6)
    with pytest.raises(AficionadosError, match="does not agree"):
        cli("rerun", row, "--data", world.data, "--yes", "--mark")
    assert status() == "self-reported"


def test_a_rerun_needs_a_model_and_the_frozen_data(world, invented_data, add_row, cli):
    row = add_row("bag")
    # The first release took a row whose model was a Python object.
    row.write_text(row.read_text().replace('"spec": "toy_models:bag"', '"spec": null'))
    with pytest.raises(AficionadosError, match="name it with --model"):
        cli("rerun", row, "--yes")
    with pytest.raises(AficionadosError, match="needs novel_aficionados, version 1"):
        cli("rerun", row, "--yes", "--model", "toy_models:bag", "--data", invented_data)

import json
import runpy
from pathlib import Path

import jsonschema
import pytest

from aficionados import AficionadosError, Result
from aficionados.benchmark.tasks.scores import score
from aficionados.leaderboard.rules import arithmetic
from aficionados.leaderboard.validation import validate_result

BOARD = Path(__file__).parents[2] / "leaderboard"
FORMAT_1 = Path(__file__).with_name("format_1.json")


def test_the_committed_schema_is_current(tmp_path):
    fresh = tmp_path / "schema.json"
    runpy.run_path(str(BOARD / "export.py"))["schema"](fresh)
    committed = (BOARD / "result.schema.json").read_text()
    assert committed == fresh.read_text(), "Run `python leaderboard/export.py schema`."


def test_results_fit_the_exported_schema(raw):
    schema = json.loads((BOARD / "result.schema.json").read_text())
    jsonschema.validate(raw, schema)
    jsonschema.validate(json.loads(FORMAT_1.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(raw | {"verified": True}, schema)


def test_a_result_of_format_1_opens_for_ever():
    """Never regenerate this file: a later format adds another beside it."""
    result = Result.load(FORMAT_1)
    assert list(result.tasks) == ["doppelganger", "quality", "metonymy", "covert-event"]
    assert not list(arithmetic(result, score(result.tasks, result.seed)))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"verified": True}, "verified: unknown name"),
        ({"format": 4}, "A later release may open it"),
        ({"tasks": {}}, "tasks"),
        ({"scores": {"x": float("nan")}}, "finite"),
    ],
)
def test_a_result_off_the_schema_is_refused(raw, refusal, change, reason):
    assert reason in refusal(raw | change)


def test_an_oversized_file_is_refused_unread(here):
    with (here / "big.json").open("wb") as file:
        file.truncate(21_000_000)
    with pytest.raises(AficionadosError, match="limit of 20 MB"):
        validate_result(here / "big.json")

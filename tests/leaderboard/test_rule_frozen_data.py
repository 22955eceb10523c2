import pytest

from aficionados import AficionadosError
from aficionados.benchmark.loading import TASKS
from aficionados.dataset import frozen, release2020
from aficionados.dataset.phrases import write as dataset
from aficionados.dataset.protocols import DEFAULT_CONTEXTS
from aficionados.leaderboard import items


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": "0"}, "data version '0'. Only novel_aficionados version 1"),
        ({"version": None}, "fresh annotation"),
        ({"dataset": "sample"}, "the dataset 'sample'"),
        ({"dataset": "my_books", "version": None}, "the dataset 'my_books'"),
        ({"fingerprint": "0" * 64}, "the model saw other text"),
    ],
)
def test_other_data_is_refused(raw, refusal, change, reason):
    raw["tasks"]["doppelganger"] |= change
    assert reason in refusal(raw)


def test_an_easier_protocol_cannot_be_passed_off_as_the_standard_one(raw, refusal):
    easier = items.frozen_run("doppelganger", "names-visible")
    raw["tasks"]["doppelganger"]["fingerprint"] = easier.fingerprint
    assert "the model saw other text" in refusal(raw)


def test_no_table_is_written_from_data_that_is_not_frozen(here, invented_data, monkeypatch):
    monkeypatch.setattr(items, "TABLE", here / "items.jsonl")
    with pytest.raises(AficionadosError, match="lacks the frozen novel_aficionados"):
        items.write_table(invented_data)
    assert not items.TABLE.exists()


@pytest.mark.parametrize("protocol", DEFAULT_CONTEXTS)
def test_the_packages_table_is_of_its_data_versions(protocol):
    novels = release2020.VERSION if protocol == "paper" else frozen.VERSION
    versions = [getattr(items.frozen_run(task, protocol), "version", None) for task in TASKS]
    assert versions == [novels] * 2 + [dataset.VERSION] * 2, "python leaderboard/export.py items"

import pytest

import invented
from aficionados import AficionadosError
from aficionados.benchmark.freezing import write_table
from aficionados.benchmark.results import frozen_items as items
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import PROTOCOLS
from aficionados.dataset.novels import write_novels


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
    easier = items.frozen_items("doppelganger", "names-visible")
    raw["tasks"]["doppelganger"]["fingerprint"] = easier.fingerprint
    assert "the model saw other text" in refusal(raw)


def test_no_table_is_written_from_data_that_is_not_frozen(here, invented_data, monkeypatch):
    monkeypatch.setattr(items, "TABLE", here / "items.jsonl")
    with pytest.raises(AficionadosError, match="lacks the frozen data"):
        write_table(invented_data, ["doppelganger"])
    assert not items.TABLE.exists()


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("task", TASKS)
def test_the_packages_table_is_of_the_declared_data(task, protocol):
    frozen = items.frozen_items(task, protocol)
    held = frozen and (frozen.dataset, frozen.version)
    assert held == get_task(task).data_under(protocol), "python leaderboard/export.py items"


def test_a_line_of_the_table_never_changes(world, here):
    before = world.table.read_text()
    write_novels(here / "novel_aficionados", [invented.work(1)], "novel_aficionados", "1")
    with pytest.raises(AficionadosError, match="Declare a new task"):
        write_table(here, ["doppelganger"])
    assert world.table.read_text() == before

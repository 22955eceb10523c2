import pytest

from aficionados.leaderboard.validation import validate_result

FIRST = {
    "doppelganger": "work 1 (proper)",
    "quality": "work 1 (proper)",
    "metonymy": "begin-1 (",
    "covert-event": "item 1-0",
}


@pytest.mark.parametrize("rescore", [False, True])
@pytest.mark.parametrize("task", FIRST)
def test_a_dropped_item_is_named(raw, refusal, task, rescore):
    del raw["tasks"][task]["items"][0]
    assert f"{task} lacks {FIRST[task]}" in refusal(raw, rescore)


@pytest.mark.parametrize("task", FIRST)
def test_a_doubled_item_is_named(raw, refusal, task):
    items = raw["tasks"][task]["items"]
    items[1] = items[0]
    reason = refusal(raw, rescore=True)
    assert f"{task} holds {FIRST[task]}" in reason
    assert "more than once" in reason


def test_a_stranger_is_named(raw, refusal):
    items = raw["tasks"]["quality"]["items"]
    items.append(items[0] | {"work_id": 99})
    assert "holds work 99 (proper), which the frozen data does not" in refusal(raw, rescore=True)


@pytest.mark.parametrize(
    ("task", "field", "value"),
    [
        ("doppelganger", "labels", ["a", "b", "c", "d"]),
        ("metonymy", "valid", None),
        ("covert-event", "split", "development"),
        ("covert-event", "work_id", 2),
        ("covert-event", "candidates", 9),
    ],
)
def test_altered_gold_is_named(raw, refusal, task, field, value):
    item = raw["tasks"][task]["items"][0]
    item[field] = value or not item[field]
    assert f"differs from the frozen data in `{field}`" in refusal(raw, rescore=True)


def test_a_model_may_skip_whole_tasks_and_list_items_in_any_order(raw, save):
    raw["tasks"] = {"quality": raw["tasks"]["quality"]}
    raw["tasks"]["quality"]["items"].reverse()
    assert list(validate_result(save(raw, rescore=True)).tasks) == ["quality"]

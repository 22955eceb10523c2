import random

from aficionados.leaderboard.validation import validate_result


def test_an_honest_result_passes(raw, save):
    assert validate_result(save(raw)).scores == raw["scores"]


def test_every_edited_score_is_named(raw, refusal):
    for key in random.Random(0).sample(sorted(raw["scores"]), 12):
        edited = raw | {"scores": raw["scores"] | {key: raw["scores"][key] + 1e-6}}
        assert f"The score {key} is given as" in refusal(edited)


def test_a_narrowed_interval(raw, refusal):
    raw["intervals"]["metonymy.average_precision"] = [0.5, 0.5]
    assert "The interval metonymy.average_precision is given as 0.5 to 0.5" in refusal(raw)


def test_an_invented_score_is_refused_but_none_is_required(raw, refusal):
    raw["scores"]["best"] = raw["scores"].pop("quality.proper.mrr")
    reason = refusal(raw)
    assert "quality.proper.mrr" not in reason
    assert "'best' does not follow from any record" in reason


def test_an_edited_record(raw, refusal):
    raw["tasks"]["covert-event"]["items"][0] |= {"better": 3, "tied": 0}
    assert "The score covert-event.mrr is given as" in refusal(raw)

import pytest

from aficionados.leaderboard.rules import FACTS
from aficionados.leaderboard.validation import validate_result


def test_all_missing_facts_are_asked_for_at_once(raw, refusal):
    raw["model"] |= dict.fromkeys(FACTS) | {"name": "embed", "licence": " "}
    reason = refusal(raw)
    assert all(f"--{fact.replace('_', '-')} " in reason for fact in FACTS)


def test_no_weights_is_a_size_and_none_is_a_word(raw, save):
    raw["model"] |= {"parameters": 0, "licence": "None"}
    assert validate_result(save(raw)).model.parameters == 0


def test_a_baseline_needs_no_link_or_revision(raw, save):
    raw["model"] |= {"spec": "count", "revision": None, "code_url": None}
    assert validate_result(save(raw)).model.code_url is None


@pytest.mark.parametrize(
    ("fact", "value", "reason"),
    [
        ("code_url", "javascript:alert(1)", "is not an http"),
        ("code_url", "example.org/bag", "is not an http"),
        ("name", "../..", "needs a letter"),
        ("name", "two\nlines", "one line"),
        ("licence", "\x1b[2J", "one line"),
    ],
)
def test_a_fact_that_cannot_be_shown(raw, refusal, fact, value, reason):
    raw["model"][fact] = value
    assert reason in refusal(raw)

import pytest


@pytest.mark.parametrize(
    ("option", "value", "shown"),
    [
        ("contexts", 5, "contexts=5"),
        ("contexts", None, "contexts=all"),
        ("nouns", "matched", "nouns=matched"),
        ("split_seed", 0, "split_seed=0"),
        ("balanced", True, "balanced=True"),
    ],
)
def test_a_protocol_option_is_refused_once(raw, refusal, option, value, shown):
    raw["protocol"][option] = value
    assert refusal(raw).count(f"run with {shown}. Only the default options") == 1


def test_a_chosen_seed_is_refused(raw, refusal):
    assert "seed=7" in refusal(raw | {"seed": 7}, rescore=True)

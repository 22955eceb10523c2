import pytest

from aficionados.leaderboard.validation import validate_result


@pytest.mark.parametrize("tail", ["; echo hello", " $(date)", " 'open", "\necho hello", " > out"])
def test_a_command_with_live_shell_syntax_is_refused(raw, refusal, tail):
    raw["command"] += tail
    assert "not the plain `aficionados evaluate` line" in refusal(raw)


def test_another_program_is_refused(raw, refusal):
    assert "not the plain" in refusal(raw | {"command": "echo hello"})


def test_quoted_options_pass(raw, save):
    raw["command"] += """ --option 'training={"window": 4}'"""
    assert validate_result(save(raw)).command.endswith("4}'")

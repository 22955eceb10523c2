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


def test_a_training_command_must_be_plain_too(raw, refusal, save):
    raw["model"]["settings"] = {"trained_by": "aficionados train bert --output a; echo hello"}
    assert "not the plain `aficionados train` line" in refusal(raw)
    raw["model"]["settings"] = {"trained_by": "our lab; with care"}
    assert validate_result(save(raw)).model.settings["trained_by"] == "our lab; with care"


def test_a_rerun_tells_how_to_make_the_weights(world, add_row, cli):
    row = add_row("bag", settings={"trained_by": "aficionados train bert --output a"})
    shown = cli("rerun", row, "--data", world.data, input="n\n").stderr
    assert "first run:\naficionados train bert --output a" in shown

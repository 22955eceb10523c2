from pathlib import Path


def test_only_a_confirmed_rerun_loads_the_model(raw, save, cli):
    Path("model.py").write_text("open('ran', 'w').close()\n")
    raw["model"]["spec"] = "model.py:embed"
    row = cli("submit", save(raw)).stdout.strip()
    assert cli("validate").exit_code == cli("leaderboard").exit_code == 0
    declined = cli("rerun", row, input="n\n")
    assert declined.exit_code == 1
    assert "'model.py:embed'" in declined.stderr
    assert "https://example.org/bag" in declined.stderr
    assert not Path("ran").exists()

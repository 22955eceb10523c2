import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from aficionados import AficionadosError
from aficionados.leaderboard.marks import set_mark
from aficionados.leaderboard.pull_request import validate_pull_request

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
OLD = Path("leaderboard/results/old.standard.json")


def git(*words):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *settings, "-c", "commit.gpgsign=false", *words], check=True)


def commit():
    git("add", "-A")
    git("commit", "-qm", "Change")


@pytest.fixture(autouse=True)
def request_branch(add_row):
    git("init", "-qb", "main")
    Path(".gitignore").write_text("result.json\n")
    add_row("old")
    commit()
    git("switch", "-qc", "request")


def judge():
    commit()
    git("switch", "-q", "main")
    return validate_pull_request("request")


def test_a_new_row_passes_and_is_not_checked_out(add_row):
    row = add_row("new")
    assert judge() == [row.as_posix()]
    assert not row.exists()


def test_code_alone_is_left_to_review():
    Path("code.py").write_text("")
    assert judge() == []


def test_an_invalid_row_is_refused_with_the_reason(add_row):
    row = add_row("new")
    row.write_text(row.read_text().replace('proper.mrr": 1.0', 'proper.mrr": 2.0'))
    with pytest.raises(AficionadosError, match=rf"(?s)- {row} is refused.*given as 2"):
        judge()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda new: set_mark(new, Path("leaderboard")), "Only the maintainers set marks"),
        (lambda new: OLD.write_text(OLD.read_text() + "\n"), "changes or removes"),
        (lambda new: OLD.unlink(), "changes or removes"),
        (lambda new: new.with_name("link.json").symlink_to(OLD.name), "not a plain file"),
        (lambda new: new.rename(new.with_name("other.json")), "must be called new.standard.json"),
        (lambda new: Path("rules.py").write_text(""), "also changes 'rules.py'"),
    ],
)
def test_anything_beyond_a_new_row_is_refused(add_row, change, reason):
    change(add_row("new"))
    with pytest.raises(AficionadosError, match=reason):
        judge()


@pytest.mark.parametrize("name", ["later", "new"])
def test_a_row_that_the_base_gained_meanwhile_is_kept(add_row, name):
    git("switch", "-q", "main")
    add_row(name, ranks=[2] * 6)
    commit()
    git("switch", "-q", "request")
    add_row("new")
    if name == "later":
        assert len(judge()) == 1
    else:
        with pytest.raises(AficionadosError, match="another name"):
            judge()


def test_the_workflow_runs_the_base_branch_alone():
    path = Path(__file__).parents[2] / ".github/workflows/submission.yml"
    workflow = yaml.safe_load(path.read_text())
    steps = workflow["jobs"]["validate"]["steps"]
    assert list(workflow[True]) == ["pull_request"]  # YAML reads `on` as true
    assert workflow["permissions"] == {"contents": "read"}
    assert steps[0]["with"]["ref"] == "${{ github.event.pull_request.base.ref }}"
    assert not any("${{" in str(step) for step in steps[1:])
    assert steps[-1]["run"] == 'aficionados validate --pull-request "$COMMIT"'

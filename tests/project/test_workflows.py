import os
import subprocess
from pathlib import Path

import pytest
import yaml

WORKFLOW = Path(__file__).parents[2] / ".github/workflows/submission.yml"


@pytest.mark.parametrize(
    ("github_says", "association", "is_maintainer"),
    [
        ("echo write", "CONTRIBUTOR", True),  # a private member of the organisation
        ("echo read", "MEMBER", False),
        ("echo read", "NONE", False),
        ("echo write; return 1", "CONTRIBUTOR", False),
        ("return 1", "OWNER", True),
    ],
)
def test_the_right_to_push_makes_a_maintainer(tmp_path, github_says, association, is_maintainer):
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["validate"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("id") == "author")
    output = tmp_path / "output"
    output.touch()
    variables = {"PATH": os.environ["PATH"], "ASSOCIATION": association, "GITHUB_OUTPUT": output}
    subprocess.run(
        ["bash", "-ec", f"gh() {{ {github_says}; }}\n{script}"], env=variables, check=True
    )
    assert output.read_text() == ("maintainer=true\n" if is_maintainer else "")
    assert steps[-1]["if"] == "steps.author.outputs.maintainer != 'true'"

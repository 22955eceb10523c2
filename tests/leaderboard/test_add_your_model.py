"""The page's "Add your model", as it is printed."""

import html
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from aficionados import AficionadosError, Result

ROOT = Path(__file__).parents[2]
CODE, DATA = "https://example.org/code", "https://example.org/data"
BUILD = "aficionados build lineup covert_event_2"


@pytest.fixture
def written(here, cli):
    def page(*flags):
        cli("leaderboard", *flags)
        return Path("leaderboard/index.html").read_text()

    return page


def commands(page):
    return html.unescape(re.search(r'<pre id="commands">(.*?)</pre>', page, re.DOTALL)[1])


def test_only_the_addresses_that_are_given_are_linked(written):
    bare = written("--repository", "", "--datasets", "")
    assert re.findall(r'<a href="(.*?)"', bare) == []
    assert "git clone" not in bare
    linked = written("--repository", CODE, "--datasets", DATA)
    assert set(re.findall(r'<a href="(.*?)"', linked)) == {CODE, DATA}
    odd = "https://example.org/$(id);"
    assert shlex.split(commands(written("--repository", odd)))[:3] == ["git", "clone", odd]
    with pytest.raises(AficionadosError, match="not an http"):
        written("--datasets", "javascript:void(0)")


def test_the_commands_after_the_build_give_a_row(written, world, cli):
    Path("dataset").symlink_to(world.data)
    writing, rest = commands(written()).partition(BUILD)[2].split("\nEOF\n")
    subprocess.run(["bash", "-ec", f"{writing}\nEOF"], check=True)
    for line in rest.replace("\\\n", "").strip().splitlines():
        assert cli(*shlex.split(line)[1:]).exit_code == 0
    assert Result.load("leaderboard/results/my-model.standard.json").model.about == "Hashed words"


def test_all_the_commands_go_from_nothing_to_a_row(shared, written):
    # The smallest dataset stands in for the two that take minutes, which have their own tests.
    script = commands(written("--repository", CODE)).replace(BUILD, "aficionados build metonymy")
    environment = os.environ | {
        "PATH": f"{Path(sys.base_prefix, 'bin')}{os.pathsep}{os.defpath}",
        "AFICIONADOS_MIRROR": str(shared / "mirror"),
        "PIP_NO_COMPILE": "0",  # which, in pip's reading, means not to compile
        # Git takes this checkout for the address.
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{ROOT.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": CODE,
    }
    done = subprocess.run(["bash", "-ec", script], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    row = Result.load("aficionados/leaderboard/results/my-model.standard.json")
    assert row.scores["metonymy.candidates"] == 179

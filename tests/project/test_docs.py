"""Runs the `python` and `bash` examples, and checks the `sh` ones, which need the real data."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import aficionados
import invented
from aficionados.cli import app
from lineup import village

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    return [(language, code) for language, code in found if language in languages]


@pytest.fixture(scope="module")
def lineup(tmp_path_factory):
    root = tmp_path_factory.mktemp("lineup")
    splits = {"train": [1], "development": [2], "test": [11, 12]}
    village.write(root, "lineup", {s: list(map(village.novel, ids)) for s, ids in splits.items()})
    return root / "lineup"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python", "bash")], ids=lambda page: page.name
)
def test_the_examples_run(page, lineup, tmp_path):
    invented.write_datasets(tmp_path / "dataset", first=11)  # as in the real data, 11 is a work
    shutil.copytree(lineup, tmp_path / "dataset/lineup")
    (tmp_path / "book.txt").write_text(invented.book())
    # One program per page, so that a Python example can build on the one before it.
    program = "".join(
        code if language == "python" else f"_run(['bash', '-ec', {code!r}], check=True)\n"
        for language, code in blocks(page, "python", "bash")
    )
    (tmp_path / "examples.py").write_text(f"from subprocess import run as _run\n{program}")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "HF_DATASETS_CACHE": str(tmp_path / "datasets-cache"),
    }
    done = subprocess.run(
        [sys.executable, "examples.py"], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()


@each_page
def test_every_command_and_flag_exists(page):
    shown = "\n".join(code for _, code in blocks(page, "sh")).replace("\\\n", " ")
    for line in re.findall(r"(?:^|&& )aficionados ([^&|\n]+)", shown, re.MULTILINE):
        command, words = get_command(app), shlex.split(line, comments=True)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        assert {word.split("=")[0] for word in words if word.startswith("--")} <= flags


@each_page
def test_only_exported_names_are_used(page):
    if page.name not in ("architecture.md", "CHANGELOG.md"):  # which are about the code itself
        text = page.read_text()
        imported = " ".join(re.findall(r"from aficionados import (.+)", text))
        used = {
            *re.findall(r"(?<![\w/-])(?<!-m )aficionados\.(\w+)", text),
            *re.findall(r"\w+", imported),
        }
        assert used <= set(aficionados.__all__)


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text() != text]
    assert not stale, "Run `python docs/generate.py`."


def test_the_package_lists_and_documents_its_public_names():
    assert set(aficionados.__all__) <= set(dir(aficionados))
    assert all(getattr(aficionados, name).__doc__ for name in aficionados.__all__)


@each_page
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]

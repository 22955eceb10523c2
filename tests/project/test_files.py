import asyncio
import io
import json
import os
import subprocess
import sys
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

import aficionados
from aficionados import AficionadosError
from aficionados.corpora import resources
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.sources import fetch
from aficionados.plumbing.files import (
    atomic_file,
    atomic_folder,
    claim_file,
    claim_folder,
    files_in,
    scratch_in,
    sha256,
    write_text,
)
from toy_models import Logged

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("writer", [atomic_file, atomic_folder])
def test_the_next_run_clears_what_a_killed_one_left(tmp_path, writer):
    killed = (
        f"import os, pathlib; from aficionados.plumbing.files import {writer.__name__} as write\n"
        "with write(pathlib.Path('out')): os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", killed], cwd=tmp_path)
    assert any(tmp_path.iterdir())
    with writer(tmp_path / "out") as scratch:
        scratch.touch()
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_a_folder_that_was_moved_aside_comes_back(tmp_path):
    (tmp_path / ".abc.partial/old/out").mkdir(parents=True)
    (tmp_path / ".abc.partial/lock").touch()
    write_text(tmp_path / "other", "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["other", "out"]


def contents(folder):
    return {name: (folder / name).read_text() for name in files_in(folder)}


def test_replacing_a_folder_deletes_only_the_unchanged_files_of_the_earlier_run(tmp_path, capsys):
    out = tmp_path / "out"
    earlier = ["same.txt", "edited.txt", "data/stale.txt", "gone/stale.txt"]
    for name in earlier:
        write_text(out / name, "old")
    output = claim_folder(out, "a toy", earlier)
    (out / "edited.txt").write_text("my edit")
    (out / "data/early.txt").write_text("mine")
    (out / "empty").mkdir()
    (out / "link").symlink_to(tmp_path / "nowhere")
    with output.replace() as scratch:
        (out / "clash.txt").write_text("mine too")
        for name in ("same.txt", "edited.txt", "clash.txt", "data/fresh.txt"):
            write_text(scratch / name, "new")
    assert contents(out) == {
        **dict.fromkeys(["same.txt", "edited.txt", "clash.txt", "data/fresh.txt"], "new"),
        "edited.kept-1.txt": "my edit",
        "clash.kept-1.txt": "mine too",
        "data/early.txt": "mine",
    }
    assert (out / "empty").is_dir() and (out / "link").is_symlink()
    assert not (out / "gone").exists() and list(tmp_path.iterdir()) == [out]
    assert "edited.kept-1.txt" in capsys.readouterr().err


def test_a_claim_can_be_written_twice_and_a_failure_changes_nothing(tmp_path):
    folder, file = claim_folder(tmp_path / "out", "a toy"), claim_file(tmp_path / "a.txt", "a toy")
    for text in ("first", "second"):
        file.write_text(text)
        with folder.replace() as scratch:
            (scratch / "b.txt").write_text(text)
    for output in (folder, file):
        with pytest.raises(KeyError), output.replace():
            raise KeyError
    assert contents(tmp_path) == {"a.txt": "second", "out/b.txt": "second"}


def test_a_kill_in_mid_replacement_loses_no_file_of_the_user(tmp_path):
    write_text(tmp_path / "out/model.bin", "new")
    write_text(tmp_path / ".abc.partial/old/out/notes.txt", "mine")
    (tmp_path / ".abc.partial/lock").touch()
    write_text(tmp_path / "other", "")
    assert contents(tmp_path) == {"other": "", "out/model.bin": "new", "out/notes.txt": "mine"}


def test_a_folder_of_other_files_is_refused(tmp_path):
    write_text(tmp_path / "thesis.tex", "mine")
    with pytest.raises(AficionadosError, match=r"holds thesis\.tex"):
        claim_folder(tmp_path, "a toy", ["model.bin"])


def test_a_file_is_replaced_only_if_it_is_an_earlier_output_and_no_input(tmp_path):
    def is_toy(path):
        return "toy" in json.loads(path.read_text())

    path = tmp_path / "out.json"
    for text in ("my notes", '{"other": 1}'):
        path.write_text(text)
        with pytest.raises(AficionadosError, match="would be lost by writing a toy"):
            claim_file(path, "a toy", is_toy)
    path.write_text('{"toy": 1}')
    (tmp_path / "alias.json").symlink_to(path)
    with pytest.raises(AficionadosError, match="is an input"):
        claim_file(path, "a toy", is_toy, inputs=[tmp_path / "alias.json"])
    claim_file(tmp_path / "alias.json", "a toy", is_toy).write_text("new")
    assert contents(tmp_path) == {"alias.json": "new", "out.json": "new"}
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(AficionadosError, match="a device or a pipe"):
        claim_file(tmp_path / "pipe", "a toy")


def test_a_file_that_appears_while_the_command_runs_is_kept(tmp_path):
    output = claim_file(tmp_path / "out.csv", "a toy")
    (tmp_path / "out.csv").write_text("mine")
    output.write_text("new")
    assert contents(tmp_path) == {"out.csv": "new", "out.kept-1.csv": "mine"}


def test_work_in_progress_is_left_alone(tmp_path):
    with scratch_in(tmp_path) as scratch:
        write_text(tmp_path / "other", "")
        assert scratch.is_dir()


def test_a_cache_that_cannot_be_written_is_named(tmp_path, invented_data, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("AFICIONADOS_CACHE", str(tmp_path / "file/cache"))
    for use in (
        lambda: fetch(read_catalog()[0].files["novel"], tmp_path),
        resources.spacy_model,
        lambda: aficionados.load_model("word2vec"),
        lambda: aficionados.evaluate(Logged(tmp_path / "log"), data=invented_data),
    ):
        with pytest.raises(AficionadosError, match=r"file/cache.*Set AFICIONADOS_CACHE"):
            use()


def test_a_resource_installs_in_a_notebook_and_on_an_early_python(
    empty_cache, tmp_path, monkeypatch
):
    archive = tmp_path / "toy.tar.bz2"
    with tarfile.open(archive, "w:bz2") as members:
        for name in ("toy/kept/a", "toy/other/b", "toy/kept/../../outside"):
            members.addfile(tarfile.TarInfo(name), io.BytesIO())
    package = replace(resources.NLTK_DATA, sha256=sha256(archive), root="toy", keep=("kept/",))

    async def fetched(*_):
        return archive

    async def in_a_notebook():
        return resources.install(package)

    monkeypatch.setattr(resources, "_fetch", fetched)
    monkeypatch.delattr(tarfile.TarInfo, "replace", raising=False)
    folder = asyncio.run(in_a_notebook())
    assert [path for path in empty_cache.rglob("*") if path.name in ("a", "b", "outside")] == [
        folder / "kept/a"
    ]


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 14, 0)])
def test_make_refuses_an_unsupported_python_before_it_installs(tmp_path, version):
    (tmp_path / ".ci").mkdir()
    for name in ("Makefile", "pyproject.toml", "constraints.txt", ".ci/supported.py"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    (tmp_path / "other.py").write_text(
        f"import sys; sys.version_info = {version}; exec(open('.ci/supported.py').read())"
    )
    for goal in ("first-run", "test"):
        command = ["make", goal, f"PYTHON={sys.executable} other.py"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "needs Python 3.11, 3.12 or 3.13" in done.stderr
        assert not (tmp_path / ".venv").exists()


def test_git_checks_text_out_with_the_line_ends_that_dvc_hashed():
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    said = subprocess.check_output(["git", "check-attr", "eol", "params.yaml"], cwd=ROOT, text=True)
    assert said.split()[-1] == "lf"

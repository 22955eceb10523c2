"""A closed pipe or a full disk ends a command without a traceback."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from aficionados.cli import run

FULL = Path("/dev/full")
needs_full = pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")


def command(*words, stdout):
    line = [sys.executable, "-m", "aficionados", *words]
    return subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("option", ["--version", "--help"])
def test_a_closed_pipe_ends_the_command_silently(option):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        done = command(option, stdout=pipe)
    assert (done.returncode, done.stderr) == (1, "")


@needs_full
def test_output_to_a_full_disk_is_one_line():
    with FULL.open("w") as full:
        (line,) = command("--version", stdout=full).stderr.splitlines()
    assert line.startswith("Error: There is no room to write")


def with_torch():
    import torch

    torch.save(torch.zeros(99_999), FULL)


def with_tokenizers():
    from tokenizers import Tokenizer, models

    Tokenizer(models.BPE()).save(str(FULL))


def with_numpy():
    with FULL.open("wb") as file:
        np.save(file, np.zeros(99_999))


def with_sqlite():
    with closing(sqlite3.connect(":memory:")) as store:
        store.executescript("PRAGMA max_page_count = 1; CREATE TABLE t (x)")


@needs_full
@pytest.mark.parametrize("write", [with_torch, with_tokenizers, with_numpy, with_sqlite])
def test_each_librarys_full_disk_is_one_line(write):
    with pytest.raises(SystemExit, match="no room to write"):
        run(write)


def test_a_bug_keeps_its_traceback():
    with pytest.raises(ZeroDivisionError):
        run(lambda: 1 / 0)

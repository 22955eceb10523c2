"""`aficionados demo`, on the real five-novel sample."""

import re
import shlex
from pathlib import Path

from typer.main import get_command

from aficionados import Result
from aficionados.cli import app
from invented_rows import COVERT, invent, write_board


def test_it_ends_with_the_line_ups_scores_and_the_next_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = write_board(tmp_path / "board", [invent("a row", {COVERT: 0.5})])
    monkeypatch.setattr("aficionados.leaderboard.folder.BOARD", board)
    report, _, next_steps = cli("demo").stdout.partition("The page")
    title, *lines = report.strip().split("\n\n")[-1].splitlines()
    assert title.startswith("Line-up: accuracy on the dataset sample, 4 works")
    score = Result.load("build/first-run/count.json").scores["lineup.accuracy"]
    assert [line.split()[:2] for line in lines[::2]] == [
        ["count", f"{score:.3f}"],
        ["chance", "0.250"],
    ]
    page = Path(board, "index.html").read_text()
    assert '"name":"a row"' in page and page.count("4 works, not ranked") == 1
    commands = re.findall(r"aficionados ((?:build|evaluate) [^&\n]+)", next_steps)
    for verb, *words in map(shlex.split, commands):
        assert get_command(app).commands[verb].make_context(verb, words)
    assert len(commands) == 2

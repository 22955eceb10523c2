import io
import sys
import threading
import weakref

import pytest

from aficionados.plumbing import progress as module


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.drawn = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        written = super().write(text)
        if text.strip():
            self.drawn.set()
        return written


@pytest.mark.parametrize("items", [None, ["only"]])
def test_a_bar_shows_while_its_first_step_still_runs(items, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(module, "QUIET_SECONDS", 0)
    with module.progress(items, "Embedding", 1) as bar:
        for _ in bar if items else [None]:
            assert terminal.drawn.wait(30)
            assert "Embedding" in terminal.getvalue()
            assert "0/1" in terminal.getvalue()
    assert terminal.getvalue().endswith("\n")


def test_a_finished_bar_is_never_drawn(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    waiting = []
    monkeypatch.setattr(threading.Timer, "start", lambda timer: waiting.append(timer))
    monkeypatch.setattr(module, "QUIET_SECONDS", 3600)
    bar = module.progress("ab", "Reading")
    assert list(bar) == ["a", "b"]
    [timer] = waiting
    timer.function(*timer.args)
    assert terminal.getvalue() == ""


def test_a_dropped_bar_is_freed_and_never_drawn(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    waiting = []
    monkeypatch.setattr(threading.Timer, "start", lambda timer: waiting.append(timer))
    bar = weakref.ref(module.progress([], "Tagging"))
    [timer] = waiting
    timer.function(*timer.args)
    assert terminal.getvalue() == ""
    assert bar() is None

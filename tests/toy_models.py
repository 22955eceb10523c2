"""Small models for the harness's tests."""

import os
import time
import zlib
from pathlib import Path

import numpy as np

from aficionados import ModelInfo


def bag(contexts):
    rows = np.zeros((len(contexts), 64), dtype=np.float32)
    for row, context in zip(rows, contexts, strict=True):
        for word in context.text.lower().split():
            row[zlib.crc32(word.encode()) % 64] += 1
    return rows


class Logged:
    """Logs its loading and its calls in a file, and can die once, at a given call."""

    def __init__(self, log, die_at=0, pause=0.0, scale=1):
        self.log, self.die_at, self.pause, self.calls = Path(log), die_at, pause, 0
        self.info = ModelInfo(name="logged", revision="1", settings={"scale": scale})
        self._write("load")

    def embed(self, contexts):
        self.calls += 1
        died = self.log.with_suffix(".died")
        if self.calls == self.die_at and not died.exists():
            died.touch()
            os._exit(9)
        time.sleep(self.pause)
        self._write(f"embed {len(contexts)}")
        return bag(contexts)

    def _write(self, event):
        with self.log.open("a") as file:
            print(os.getpid(), event, file=file)


def embedded(log):
    return sum(int(line.split()[2]) for line in log.read_text().splitlines() if "embed" in line)

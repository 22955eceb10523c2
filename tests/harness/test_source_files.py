"""Hashing a model's source."""

import ast
import time
from concurrent.futures import ThreadPoolExecutor

from aficionados.benchmark.running.source_files import source_hash


def test_two_threads_never_parse_at_once(tmp_path, monkeypatch):
    """Python 3.11 raises SystemError now and then if they do."""
    parse, under_way, overlaps = ast.parse, [], []

    def slow_parse(source):
        under_way.append(source)
        time.sleep(0.05)
        overlaps.append(len(under_way))
        under_way.remove(source)
        return parse(source)

    files = [tmp_path / f"model{number}.py" for number in range(2)]
    for file in files:
        file.write_text(f"NAME = {file.name!r}\n")
    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(ast, "parse", slow_parse)
        assert len(set(pool.map(source_hash, files))) == 2
    assert overlaps == [1, 1]

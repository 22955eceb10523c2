"""One model never gets another's vectors, whatever the difference between them."""

import zlib

import numpy as np
import pytest

import aficionados
import invented
from aficionados import Context, ModelInfo
from aficionados.benchmark.running import asking, cache
from aficionados.benchmark.running.encoder import Encoder
from toy_models import bag

pytestmark = pytest.mark.usefixtures("empty_cache")


class Bag:
    """Its key cannot know `change`."""

    def __init__(self, change=lambda rows, contexts: rows, dtype=None):
        self.change, self.seen = change, 0
        self.info = ModelInfo(name="bag", revision="1", dtype=dtype)

    def rows(self, contexts):
        self.seen += len(contexts)
        return self.change(bag(contexts), contexts)


class Single(Bag):
    def embed(self, contexts):
        return self.rows(contexts)


class Grouped(Bag):
    def embed_groups(self, groups):
        return [self.rows(group).sum(axis=0) for group in groups]


@pytest.mark.parametrize("kind", [Single, Grouped])
@pytest.mark.parametrize(
    "change", [lambda rows, _: rows[:, :2], lambda rows, _: rows + np.arange(64) / 500]
)
def test_a_change_that_no_key_holds_is_noticed(invented_data, capsys, kind, change):
    expected = aficionados.evaluate(kind(change), data=invented_data, cache=False)
    aficionados.evaluate(kind(), data=invented_data)
    assert aficionados.evaluate(kind(change), data=invented_data).tasks == expected.tasks
    assert (
        capsys.readouterr().err.count("no longer gives its cached answers") == 2
    )  # for each kind of context


def test_a_mismatch_late_in_a_run_redoes_what_came_before(invented_data, monkeypatch):
    def change(rows, contexts):
        return rows * [[not c.masked or zlib.crc32(c.text.encode()) % 2] for c in contexts] + 1

    aficionados.evaluate(Single(), data=invented_data)
    monkeypatch.setattr(asking, "CHECKED_ONE_IN", 20)
    is_unchanged, checks = asking.Asker.is_unchanged, []
    # The witnesses happen to hold nothing that changed.
    monkeypatch.setattr(
        asking.Asker,
        "is_unchanged",
        lambda *given: checks.append(1) or len(checks) <= 2 or is_unchanged(*given),
    )
    expected = aficionados.evaluate(Single(change), data=invented_data, cache=False)
    assert aficionados.evaluate(Single(change), data=invented_data).tasks == expected.tasks


@pytest.mark.parametrize("kind", [Single, Grouped])
def test_checking_embeds_only_a_few(tmp_path, kind):
    data = invented.write_datasets(tmp_path / "dataset")
    first, second = kind(), kind()
    for model in (first, second):
        aficionados.evaluate(model, data=data)
    assert 0 < second.seen <= 8 + first.seen / 200 + 1


@pytest.mark.parametrize(("dtype", "noise"), [("bfloat16", 5e-3), (None, 5e-3), (None, 1e-6)])
def test_rounding_is_no_mismatch(invented_data, capsys, dtype, noise):
    random = np.random.RandomState(0)

    def rounded(rows, _):
        return rows * (1 + noise * random.randn(*rows.shape))

    for _ in range(2):
        aficionados.evaluate(Single(rounded, dtype), data=invented_data)
    assert "no longer" not in capsys.readouterr().err


def cache_file(spec):
    return cache.cache_file(aficionados.load_model(str(spec)).described(revision="1"))


def test_two_objects_of_one_file_have_two_caches(tmp_path):
    (tmp_path / "m.py").write_text("a, b = [lambda cs, n=n: [[n]] * len(cs) for n in (1, 2)]")
    assert cache_file(tmp_path / "m.py:a") != cache_file(tmp_path / "m.py:b")


@pytest.mark.parametrize(
    "source",
    [
        "from toy_sizes.inner import WIDTH\ndef embed(cs): return [[WIDTH]] * len(cs)",
        "def embed(cs):\n  from toy_sizes import WIDTH\n  return [[WIDTH]] * len(cs)",
    ],
)
def test_the_key_holds_a_module_of_constants(tmp_path, source):
    (tmp_path / "toy_sizes").mkdir()
    (tmp_path / "toy_sizes/__init__.py").write_text("from .inner import WIDTH")
    (tmp_path / "m.py").write_text(source)
    files = set()
    for width in (2, 64):
        (tmp_path / "toy_sizes/inner.py").write_text(f"WIDTH = {width}")
        files.add(cache_file(tmp_path / "m.py"))
    assert len(files) == 2


def test_a_new_limit_on_length_is_noticed():
    contexts = [Context(f"word {n}", 0, 4) for n in range(1000)] + [Context("long " * 99, 0, 4)]
    Encoder(aficionados.load_model(Single())).embed(contexts)
    cut = Single(lambda rows, _: rows.clip(max=50))
    assert Encoder(aficionados.load_model(cut)).embed(contexts).max() == 50

import os
import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from scipy import sparse

import aficionados
import invented
import toy_models
from aficionados import Context, ModelInfo
from aficionados.benchmark.running.encoder import TRIED_APART, Encoder
from aficionados.plumbing.files import cache_dir
from toy_models import Logged, bag, embedded

CHECKED = 10  # the most cached contexts that a run on the invented data embeds again
pytestmark = pytest.mark.usefixtures("empty_cache")


@pytest.fixture(autouse=True)
def importable_toys(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(toy_models.__file__).parent), prepend=os.pathsep)


def start(data, log, *options):
    command = [sys.executable, "-m", "aficionados", "evaluate", "toy_models:Logged", "--json"]
    command += [f"--data={data}", *(f"--option={option}" for option in (f"log={log}", *options))]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def test_a_second_run_embeds_only_a_check_but_other_settings_do(invented_data, tmp_path):
    log = tmp_path / "log"
    first = aficionados.evaluate(Logged(log), data=invented_data)
    once = embedded(log)
    assert aficionados.evaluate(Logged(log), data=invented_data).scores == first.scores
    assert once < embedded(log) <= once + CHECKED
    aficionados.evaluate(Logged(log, scale=2), data=invented_data)
    assert embedded(log) > 2 * once


def test_the_key_holds_the_whole_context(tmp_path):
    encoder = Encoder(aficionados.load_model(Logged(tmp_path / "log")))
    for fields in [("a b", 0, 1), ("a b", 2, 3), ("a b", 0, 3), ("a b", 0, 1, True), ("a c", 0, 1)]:
        encoder.embed([Context(*fields)])
    assert embedded(tmp_path / "log") == 5


def test_editing_a_model_or_a_module_that_it_imports_makes_new_vectors(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def vector(own, imported):
        (tmp_path / "toy_weights.py").write_text(f"VALUE = {imported}")
        (tmp_path / "m.py").write_text(
            f"import toy_weights\ndef embed(cs): return [[{own}, toy_weights.VALUE]] * len(cs)"
        )
        sys.modules.pop("toy_weights", None)
        model = aficionados.load_model(f"{tmp_path}/m.py:embed").described(revision="1")
        return Encoder(model).embed([Context("a", 0, 1)]).tolist()

    assert [vector(1, 1), vector(2, 1), vector(2, 3)] == [[[1, 1]], [[2, 1]], [[2, 3]]]


def test_editing_the_file_of_a_wrapped_model_makes_new_vectors(tmp_path):
    def vector(value):
        (tmp_path / "m.py").write_text(
            "from functools import partial\n"
            f"embed = partial(lambda value, cs: [[value]] * len(cs), {value})"
        )
        model = aficionados.load_model(f"{tmp_path}/m.py:embed").described(revision="1")
        return Encoder(model).embed([Context("a", 0, 1)]).item()

    assert [vector(1), vector(2)] == [1, 2]


def test_a_model_that_states_no_revision_is_not_cached(invented_data, empty_cache):
    aficionados.evaluate(bag, data=invented_data)
    assert not empty_cache.exists()


def test_a_grouped_call_is_cached_whole(invented_data):
    calls = []

    class Grouped:
        info = ModelInfo(name="grouped", revision="1")

        def embed_groups(self, groups):
            calls.append(groups)
            return sparse.csr_array([bag(group).sum(axis=0) for group in groups])

    first = aficionados.evaluate(Grouped(), data=invented_data)
    calls.clear()
    assert aficionados.evaluate(Grouped(), data=invented_data).scores == first.scores
    assert [len(groups) for groups in calls] == [3, 3]  # a probe for each kind of context


def test_damage_is_recomputed(invented_data, empty_cache, tmp_path):
    log = tmp_path / "log"
    expected = aficionados.evaluate(Logged(log), data=invented_data).scores
    once = embedded(log)
    (path,) = empty_cache.glob("answers/*")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE answers SET data = substr(data, 1, 30) WHERE rowid <= 3")
    assert aficionados.evaluate(Logged(log), data=invented_data).scores == expected
    assert once + 3 < embedded(log) <= once + 3 + CHECKED
    for damaged in (path.read_bytes()[:9000], b"not a database at all" * 50):
        path.write_bytes(damaged)
        assert aficionados.evaluate(Logged(log), data=invented_data).scores == expected


def test_a_killed_run_resumes(invented_data, tmp_path):
    log, whole = tmp_path / "log", tmp_path / "whole"
    expected = aficionados.evaluate(Logged(whole), data=invented_data).scores
    with start(invented_data, log, "die_at=3") as killed:
        assert killed.wait() == 9
    assert 0 < embedded(log) < embedded(whole)
    resumed = aficionados.load_model("toy_models:Logged", {"log": str(log), "die_at": 3})
    assert aficionados.evaluate(resumed, data=invented_data).scores == expected
    assert embedded(whole) <= embedded(log) <= embedded(whole) + CHECKED + TRIED_APART


def test_two_runs_share_a_cache(invented_data, tmp_path):
    def score(_):
        return aficionados.evaluate(Logged(tmp_path / "log", pause=0.1), data=invented_data).scores

    with ThreadPoolExecutor(2) as pool:
        scores = list(pool.map(score, range(2)))
    assert scores == [aficionados.evaluate(bag, data=invented_data).scores] * 2


@pytest.fixture(scope="module")
def cluster():
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        env={"AFICIONADOS_CACHE": str(cache_dir())},  # also for a worker that is restarted
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as started:
        yield started


@pytest.mark.parametrize("die_at", [0, 2])
def test_a_cluster_gives_the_local_scores_even_if_a_worker_dies(cluster, tmp_path, die_at):
    data, log = invented.write_datasets(tmp_path / "dataset", works=8), tmp_path / "log"
    options = {"log": str(log), "die_at": die_at, "pause": 0.3}
    model = aficionados.load_model("toy_models:Logged", options)
    result = aficionados.evaluate(
        model, data=data, scheduler=cluster.scheduler_address, cache=False
    )
    assert result.scores == aficionados.evaluate(bag, data=data).scores
    assert log.with_suffix(".died").exists() == bool(die_at)
    events = [line.split() for line in log.read_text().splitlines()]
    assert set(Counter(event[0] for event in events if event[1] == "load").values()) == {1}
    workers = {event[0] for event in events if event[1] == "embed"}
    assert len(workers) >= 2
    assert str(os.getpid()) not in workers


def test_a_function_travels_to_the_workers(cluster, invented_data):
    result = aficionados.evaluate(
        lambda cs: bag(cs), data=invented_data, scheduler=cluster.scheduler_address
    )
    assert result.scores == aficionados.evaluate(bag, data=invented_data).scores


def test_a_cluster_annotates_as_this_machine_does(cluster, monkeypatch):
    from aficionados.annotate import Book, annotate_work, annotate_works
    from aficionados.core.records import WorkInfo

    monkeypatch.undo()  # the tagger is in the real cache
    books = [Book(WorkInfo(n, "Tales"), invented.book(60, seed=os.getpid() + n)) for n in (1, 2)]
    remote = list(annotate_works(books, cluster.scheduler_address))
    assert remote == [annotate_work(book) for book in books]

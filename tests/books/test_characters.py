"""Characters' vectors, and the characters most like a given one."""

import csv

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import invented
from aficionados import AficionadosError, character_vectors, similar_characters
from aficionados.cli import app
from aficionados.core.records import Work, WorkInfo
from aficionados.dataset.novels import write_novels
from toy_models import bag


def cli(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_a_raw_vector_is_the_mean_of_masked_contexts_and_centring_is_by_book(invented_data):
    seen = []
    raw = character_vectors(
        lambda cs: seen.extend(cs) or bag(cs), data=invented_data, works=[2], centred=False
    )
    assert sorted(raw["label"]) == sorted(invented.LABELS.values())
    assert not any(name.split()[-1] in c.text for c in seen for name in invented.CAST)
    same = character_vectors(lambda cs: [[3, 4]] * len(cs), data=invented_data, centred=False)
    np.testing.assert_allclose(np.stack(same["vector"]), [[3, 4]] * 12, rtol=1e-6)
    units = np.stack(raw["vector"]) / np.linalg.norm(np.stack(raw["vector"]), axis=1)[:, None]
    centred = character_vectors(bag, data=invented_data).query("work_id == 2")
    np.testing.assert_allclose(np.stack(centred["vector"]), units - units.mean(axis=0), atol=1e-6)


@pytest.mark.parametrize("model", [bag, "count"])
def test_the_nearest_characters_share_a_trade_and_come_from_other_books(invented_data, model):
    found = similar_characters(model, "Captain Vessey", work=1, data=invented_data, top=3)
    assert found["label"].tolist()[:2] == ["captain_vessey"] * 2
    assert 1 not in set(found["work_id"])
    assert found["similarity"].is_monotonic_decreasing
    for sentences in (found["sentences"][0], found["query_sentences"][0]):
        assert len(sentences) == 2
        assert all("Captain Vessey" in text and "steered" in text for text in sentences)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"character": "mr_quillon"}, "mr_quillon in work 1, or mr_quillon in work 2"),
        ({"character": "mr_quilon", "work": 1}, "Did you mean 'mr_quillon'"),
        ({"character": "mr_quillon", "work": 9}, "Unknown work 9"),
        ({"character": "mr_quillon", "work": 1, "model": lambda cs: [[1, 2]] * len(cs)}, "zeros"),
    ],
)
def test_an_unclear_question_is_refused(invented_data, arguments, message):
    with pytest.raises(AficionadosError, match=message):
        similar_characters(**{"model": bag, "data": invented_data} | arguments)


def test_the_commands_take_an_own_book_beside_a_dataset(invented_data, tmp_path):
    tale = invented.work(5)
    own = Work(WorkInfo(1, "=1+1"), tale.entities, tale.novel, [])
    write_novels(tmp_path / "mine", [own], "mine", card="novel_aficionados_2020")
    both = ["--data", tmp_path / "mine", "--data", invented_data]
    for name in ("v.csv", "v.parquet"):
        assert "16 characters" in cli("vectors", "count", *both, "--output", tmp_path / name).stdout
    with (tmp_path / "v.csv").open() as file:
        first = next(csv.DictReader(file))
    saved = pd.read_parquet(tmp_path / "v.parquet").iloc[0]
    assert (first["title"], saved["title"], first["dataset"]) == ("'=1+1", "=1+1", "mine")
    assert [float(first[f"v{n}"]) for n in range(5)] == pytest.approx(saved["vector"][:5])
    printed = cli("similar", "count", "mrs_tarrow", "--work", 1, *both, "--top", 3).stdout
    assert all(f"mrs_tarrow, Harbour Tales {n}" in printed for n in (1, 2, 3))
    with pytest.raises(AficionadosError, match="no other book"):
        cli("similar", "count", "mrs_tarrow", *both[:2])
    with pytest.raises(AficionadosError, match="must end in"):
        cli("vectors", "count", *both, "--output", tmp_path / "v.xlsx")


def test_two_own_datasets_are_told_apart_even_with_one_folder_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for owner in ("ann", "bo", "cy"):
        write_novels(
            tmp_path / owner / "out", [invented.work(1)], "own", card="novel_aficionados_2020"
        )
    data = "--data bo/out --data ann/out --data cy/out --data ./ann/out".split()
    with pytest.raises(AficionadosError, match="work 1 of bo/out, or mrs_tarrow in work 1 of ann"):
        cli("similar", "count", "mrs_tarrow", *data)
    done = cli("similar", "count", "mrs_tarrow", "--work", 1, *data, "--top", 2, "--sentences", 0)
    assert "like mrs_tarrow in work 1 of bo/out" in done.stderr
    places = sorted(line.partition("(")[2] for line in done.stdout.splitlines())
    assert places == ["work 1 of ann/out)", "work 1 of cy/out)"]


@pytest.mark.parametrize("name", ["v.tsv", "v.parquet"])
def test_vectors_replace_earlier_vectors_and_nothing_else(invented_data, tmp_path, name):
    command = ["vectors", "random", "--data", invented_data, "--output", tmp_path / name]
    cli(*command)
    assert "4 characters" in cli(*command, "--work", 1).stdout
    (tmp_path / name).write_text("label\tmy note\n")
    with pytest.raises(AficionadosError, match="would be lost"):
        cli(*command)

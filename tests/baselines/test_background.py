import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from aficionados import AficionadosError, evaluate, load_model, merge
from aficionados.baselines.background import corpora, store
from aficionados.baselines.background.settings import PRESETS, Training
from aficionados.baselines.background.training import train_word_vectors, trained
from aficionados.baselines.word2vec import Cbow, SkipGram, Word2Vec
from aficionados.dataset import held_out
from aficionados.dataset.catalog import read_catalog
from aficionados.models.words import words
from aficionados.plumbing.files import read_text

SEA = ["sail", "mast", "tide", "harbour", "gull", "anchor"]
FARM = ["plough", "barn", "wheat", "cattle", "hedge", "sickle"]
QUICK = {"dimensions": 8, "epochs": 1}

pytestmark = pytest.mark.usefixtures("empty_cache")


def prose(lines=300, seed=0):
    rng = random.Random(seed)
    return "".join(
        "The " + " ".join(rng.choices(rng.choice([SEA, FARM]), k=12)) + ".\n" for _ in range(lines)
    )


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text(prose())
    return path


def settings(background, **changes):
    return Training(background=str(background), **QUICK | changes)


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", [{}, {"hierarchical_softmax": True, "negatives": 0}])
def test_words_of_one_topic_end_up_close(corpus, algorithm, objective):
    corpus.write_text(prose(1500))
    found = trained(settings(corpus, algorithm=algorithm, epochs=4, window=2, **objective))
    centred = found.inputs - found.inputs.mean(axis=0)
    vector = dict(zip(found.vocabulary, centred, strict=True))
    assert vector["sail"] @ vector["mast"] > 0 > vector["sail"] @ vector["barn"]


def test_another_process_writes_the_same_bytes(corpus, tmp_path):
    train_word_vectors(settings(corpus), tmp_path / "here")
    script = (
        "import sys, pathlib\n"
        "from aficionados.baselines.background.training import Training, train_word_vectors\n"
        "train_word_vectors(Training.model_validate_json(sys.argv[1]), pathlib.Path(sys.argv[2]))"
    )
    command = [sys.executable, "-c", script, settings(corpus).model_dump_json(), tmp_path / "there"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    here, there = (
        {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()}
        for name in ("here", "there")
    )
    assert here == there
    assert str(tmp_path).encode() not in here["background.json"]


def test_the_cache_follows_the_corpus_and_the_settings(corpus, capsys):
    first = trained(settings(corpus))
    assert "Training" in capsys.readouterr().err
    assert np.array_equal(trained(settings(corpus)).inputs, first.inputs)
    assert "Training" not in capsys.readouterr().err
    assert not np.array_equal(trained(settings(corpus, seed=1)).inputs, first.inputs)
    corpus.write_text(prose(301))
    assert trained(settings(corpus)).record.words == 301 * 13


@pytest.mark.parametrize("name", ["inputs.npy", "background.json", "vocabulary.txt"])
def test_damaged_vectors_are_refused_in_a_folder_and_retrained_in_the_cache(corpus, tmp_path, name):
    first = trained(settings(corpus))
    [file] = tmp_path.glob(f"cache/backgrounds/*/{name}")
    file.write_bytes(file.read_bytes()[:20])
    with pytest.raises(AficionadosError, match=r"damaged|not valid"):
        store.load(file.parent)
    assert np.array_equal(trained(settings(corpus)).inputs, first.inputs)


def test_limits_on_words_and_vocabulary_are_exact(corpus):
    found = trained(settings(corpus, max_words=2345, vocabulary=7))
    assert (found.record.words, len(found.vocabulary)) == (2345, 7)
    assert found.counts.tolist() == sorted(found.counts, reverse=True)


def test_a_corpus_reads_alike_however_it_was_saved(tmp_path):
    text = prose(1200).replace("barn", "café")  # longer than a block
    forms = [text, "\ufeff" + text.replace("\n", "\r\n\r\n"), text.replace("\n", " ").upper()]
    forms.append(text.replace("é", "e\u0301"))
    hashes = set()
    for number, form in enumerate(forms):
        path = tmp_path / f"{number}.txt"
        path.write_bytes(form.encode())
        record = trained(settings(path)).record
        assert record.words == 1200 * 13
        hashes.add(record.text_sha256)
    assert len(hashes) == 1


@pytest.fixture
def novel(tmp_path, monkeypatch):
    """An invented novel that stands in for the test texts."""
    text = prose(40, seed=5).replace("sail", "zephyr").replace("barn", "zephyr")
    probes = held_out.choose_probes({"The Zephyr": text})["The Zephyr"].split()
    monkeypatch.setattr(held_out, "_owners", lambda: dict.fromkeys(probes, "The Zephyr"))
    return text


def test_a_test_novel_is_left_out_of_a_folder_but_a_quotation_is_not(tmp_path, novel, capsys):
    (folder := tmp_path / "books").mkdir()
    (folder / "a.txt").write_text(prose() + novel.splitlines()[0])
    (folder / "b.TXT").write_text("A preface.\n" + novel.replace(" ", "\n"))
    (folder / "c.txt").write_text(prose(100))
    (folder / ".backups").mkdir()
    (folder / ".backups" / "c.txt").write_text(prose(100))
    record = trained(settings(folder)).record
    assert (record.left_out, record.words) == (["The Zephyr"], 401 * 13)
    assert "leaves out 'b'" in capsys.readouterr().err


def test_a_single_file_that_holds_a_test_novel_is_refused(corpus, novel):
    corpus.write_text(prose() + novel + prose())
    with pytest.raises(AficionadosError, match="once The Zephyr is left out"):
        trained(settings(corpus))


def test_the_probes_know_every_real_novel_and_page(shared):
    for entry in read_catalog():
        for role in ("novel", "page") if entry.info.wikipedia_language == "en" else ("novel",):
            text = read_text(shared / "mirror" / entry.files[role].path)
            found = held_out.held_out_text("", held_out.probes_in(words(text[:1_000_000])))
            assert found and found.endswith(entry.info.title)


def test_a_dataset_is_streamed_without_the_test_pages(tmp_path, monkeypatch):
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")
    (folder := tmp_path / "wiki").mkdir()
    rows = [("Tide", prose(100)), ("Emma (novel)", prose(50)), ("Emma", prose(7)), ("Stub", None)]
    lines = (json.dumps({"title": title, "text": text}) + "\n" for title, text in rows)
    (folder / "train.jsonl").write_text("".join(lines))
    model = Word2Vec(background=f"hf:{folder}", training=QUICK)
    assert model.info.background == "hf:wiki"
    assert model.info.settings["background_words"] == 107 * 13

    (folder / "train.jsonl").write_text('{"body": "no text"}\n')
    with pytest.raises(AficionadosError, match="no `text` column of strings among body"):
        Word2Vec(background=f"hf:{folder}", training=QUICK)


def test_a_bnc_is_read_without_the_texts_of_its_baby(tmp_path):
    for name, lines in [("full/A00", 50), ("full/A01", 70), ("baby/A01", 1)]:
        rows = prose(lines).splitlines()
        body = "".join("<s>" + "".join(f"<w>{w} </w>" for w in r.split()) + "</s>" for r in rows)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.xml").write_text(f"<bncDoc><wtext>{body}</wtext></bncDoc>")
    training = QUICK | {"bnc_baby": str(tmp_path / "baby")}
    info = SkipGram(background=f"bnc:{tmp_path / 'full'}", training=training).info
    assert info.background == "bnc:full without BNC Baby"
    assert info.settings["background_words"] == 50 * 13
    assert str(tmp_path) not in info.model_dump_json()


def test_the_open_background_drops_tags_and_the_sample_novels(tmp_path, monkeypatch):
    files = {
        "brown/ca01": "Gulls/nns cry/vb ./.",
        "brown/cats.txt": "ca01 news",
        "masc_tagged/written/a.txt": "Do_VB n't_RB row_VB",
        "gutenberg/austen-emma.txt": "held out",
        "gutenberg/blake-poems.txt": "Tides turn",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(corpora, "nltk_corpus", lambda name: tmp_path / name)
    texts = ["".join(d.pieces) for d in corpora.find_corpus(PRESETS["word2vec"]).documents()]
    assert texts == ["Don't row", "Tides turn", "Gulls cry ."]


def test_a_trained_folder_can_be_given_to_a_model(corpus, tmp_path):
    train_word_vectors(settings(corpus, algorithm="cbow"), tmp_path / "vectors")
    info = Cbow(vectors=str(tmp_path / "vectors")).info
    assert (info.name, info.background, info.parameters) == ("cbow", "text:corpus.txt", 13 * 8)
    with pytest.raises(AficionadosError, match="not skipgram"):
        SkipGram(vectors=tmp_path / "vectors")


def test_runs_merge_wherever_the_same_vectors_were_kept(corpus, tmp_path, invented_data):
    def run(task, **options):
        return evaluate(load_model("word2vec", options), data=invented_data, tasks=task)

    train_word_vectors(settings(corpus), tmp_path / "same")
    train_word_vectors(settings(corpus, seed=1), tmp_path / "other")
    cached = run("quality", background=str(corpus), training=QUICK)
    assert len(merge([cached, run("metonymy", vectors=str(tmp_path / "same"))]).tasks) == 2
    with pytest.raises(AficionadosError, match="not of one model"):
        merge([cached, run("metonymy", vectors=str(tmp_path / "other"))])


def test_a_file_that_appears_beside_the_vectors_meanwhile_is_kept(corpus, tmp_path, monkeypatch):
    def find(settings):
        (tmp_path / "vectors").mkdir()
        (tmp_path / "vectors/why.md").write_text("For the second paper.")
        return corpora.find_corpus(settings)

    monkeypatch.setattr("aficionados.baselines.background.training.find_corpus", find)
    train_word_vectors(settings(corpus), tmp_path / "vectors")
    assert (tmp_path / "vectors/why.md").read_text() == "For the second paper."
    assert store.load(tmp_path / "vectors").vocabulary


def test_training_never_replaces_a_folder_of_other_things(corpus, tmp_path):
    with pytest.raises(AficionadosError, match="new or empty folder"):
        train_word_vectors(settings(corpus), tmp_path)
    assert corpus.exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"background": "missing.txt"}, "no background corpus at 'missing.txt'"),
        ({"background": "bnc:"}, "no background corpus"),
        ({"background": "empty"}, "no .txt files"),
        ({"background": "latin.txt"}, "not UTF-8"),
        ({"background": "short.txt"}, "too small"),
        ({"training": {"epoch": 3}}, "epoch: unknown name"),
        ({"training": {"negatives": 0}}, "hierarchical_softmax must be true"),
        ({"vectors": "empty"}, "not a folder of background vectors"),
        ({"vectors": "empty", "background": "open"}, "cannot go with"),
        ({"window": 0}, "window=0"),
        ({"window": True}, "window=True"),
        ({"windw": 2}, "Did you mean 'window'"),
    ],
)
def test_bad_options_are_named(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "latin.txt").write_bytes("café au lait".encode("latin-1"))
    (tmp_path / "short.txt").write_text("Too few words.")
    with pytest.raises(AficionadosError, match=message):
        Word2Vec(**options)

"""The dataset's writer and its freezing, on three invented TEI novels."""

import subprocess
import sys
from dataclasses import replace

import datasets
import pytest

import invented
from aficionados import AficionadosError, Protocol
from aficionados.core.records import Entity, Mention, Sentence, WorkInfo
from aficionados.core.selection import matchings
from aficionados.dataset import eltec, frozen, refreeze
from aficionados.dataset.declaration import RemoteFile
from aficionados.dataset.eltec import catalog, novels, tables
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import read_manifest, read_table
from aficionados.plumbing.files import sha256

LATE = "Ysolde came late."  # the last sentence, so that she is in one half only


def marked(info):
    """An invented work whose offsets are those of its sentences as paragraphs."""
    work = invented.work(info.work_id, count=240)
    late = Sentence(LATE, 0, 0, (Mention(0, 6, "proper", "ysolde"),))
    sentences, start = [], 0
    for sentence in (*work.novel, late):
        sentences.append(sentence._replace(start=start, end=start + len(sentence.text)))
        start += len(sentence.text) + 2
    entities = [*work.entities, Entity("ysolde", "proper", {"Ysolde": 1}, 1)]
    return replace(work, info=info, entities=entities, novel=sentences, wikipedia=[])


@pytest.fixture
def mirror(tmp_path, monkeypatch, empty_cache):
    """One novel for each split, in a mirror, in the catalogue and frozen."""
    entries, works = [], []
    for work_id, split in enumerate(catalog.SPLITS, 1):
        works.append(work := marked(WorkInfo(work_id, f"Tale {work_id}", f"Author {work_id}")))
        path = tmp_path / "mirror" / "owner" / "novels" / f"ENG{work_id}_Author.xml"
        path.parent.mkdir(parents=True, exist_ok=True)
        paragraphs = "".join(f"<p>{sentence.text}</p>" for sentence in work.novel)
        path.write_text(
            '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body><div>'
            f"<head>Chapter I</head>{paragraphs}</div></body></text></TEI>"
        )
        file = RemoteFile(path.name, sha256(path), "owner/novels", "0" * 40)
        facts = (1880 + work_id, "F", "low", "A library", False, False)
        entries.append(catalog.EltecNovel(work.info, split, file, *facts))
    for module in (novels, tables):
        monkeypatch.setattr(module, "read_catalog", lambda: entries)
    monkeypatch.setattr(novels, "ANNOTATION", frozen.freeze(tmp_path / "eltec.zip", works))
    return tmp_path / "mirror"


@pytest.fixture
def built(mirror, tmp_path):
    eltec.write(tmp_path / "built", mirror)
    return tmp_path / "built"


def contexts(folder, split, work_id):
    """The stored contexts, and those that `standard` shows."""
    (work,) = (work for work in read_works(folder) if work.info.work_id == work_id)
    shown = [
        (test.category, label, part, context.text)
        for test in matchings(work, Protocol())
        for part, groups in (("first_half", test.a), ("second_half", test.b))
        for label, group in zip(test.labels, groups, strict=True)
        for context in group
    ]
    return read_table(folder, "contexts", split).to_pylist(), sorted(shown)


def keys(rows):
    return sorted((row["category"], row["label"], row["part"], row["text"]) for row in rows)


@pytest.mark.parametrize("config", ["sentences", "works", "entities", "contexts"])
def test_every_split_loads_with_datasets_alone(built, tmp_path, config):
    loaded = datasets.load_dataset(str(built), config, cache_dir=tmp_path / "datasets")
    found = {split: set(rows["work_id"]) for split, rows in loaded.items()}
    assert found == {"train": {1}, "development": {2}, "test": {3}}


def test_works_come_back_with_their_facts(built):
    manifest = read_manifest(built)
    assert (manifest.name, manifest.version) == ("eltec", "1")
    assert (manifest.statistics["works"], manifest.statistics["test_works"]) == (3, 1)
    (row,) = read_table(built, "works", "development").to_pylist()
    assert (row["eltec_name"], row["year"], row["cites_gutenberg"]) == ("ENG2_Author", 1882, False)
    (work,) = read_works(built, read_infos(built, "test"))
    assert [s._replace(marked=None) for s in work.novel] == marked(work.info).novel


def test_the_test_split_holds_only_what_is_shown(built):
    rows, shown = contexts(built, "test", 3)
    assert shown and keys(rows) == shown


def test_the_training_split_holds_every_context_of_a_character(built):
    rows, shown = contexts(built, "train", 1)
    assert keys(row for row in rows if row["tasks"]) == shown
    (work,) = read_works(built, read_infos(built, "train"))
    named = sum(len({m.label for m in s.mentions if m.category == "proper"}) for s in work.novel)
    assert len([row for row in rows if row["category"] == "proper"]) == named > 4 * 2 * 20
    (late,) = (row for row in rows if row["label"] == "ysolde")
    assert (late["text"], late["part"], late["tasks"]) == ("[MASK] came late.", "second_half", [])
    assert not any(name in row["text"] for row in rows for name in invented.CAST)


def test_a_changed_file_is_refused_and_nothing_is_written(mirror, tmp_path):
    path = mirror / "owner" / "novels" / "ENG2_Author.xml"
    path.write_text(path.read_text().replace("lantern", "candle"))
    with pytest.raises(AficionadosError, match="checksum"):
        eltec.write(tmp_path / "built", mirror)
    assert not (tmp_path / "built").exists()


def test_refreeze_takes_the_stories_without_their_headings(mirror, monkeypatch):
    monkeypatch.setenv("AFICIONADOS_MIRROR", str(mirror))
    books = eltec.DATASET.books(None)
    assert [book.info.work_id for book in books] == [1, 2, 3]
    assert all(book.story_only and "Chapter" not in book.novel for book in books)


def test_refreeze_writes_the_file_of_the_dataset_that_it_is_given(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("AFICIONADOS_MIRROR", str(mirror))
    works = [novels.frozen_work(novel) for novel in novels.read_catalog()]
    monkeypatch.setattr(refreeze, "annotate_works", lambda books: iter(works))
    monkeypatch.setattr(refreeze, "audit", lambda checked: {"works": len(list(checked))})
    second = replace(eltec.DATASET, version="2", annotation=tmp_path / "eltec-2.zip")
    assert refreeze.refreeze(second) == {"works": 3}
    assert second.annotation.read_bytes() == novels.ANNOTATION.read_bytes()
    with pytest.raises(AficionadosError, match="no frozen annotation"):
        refreeze.refreeze(replace(second, books=None))


def test_importing_needs_only_the_core_install():
    code = "import sys, aficionados.dataset.eltec; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"spacy", b"nltk", b"pandas"} & set(loaded.split())

"""The committed catalogue, probes and frozen annotation of ELTeC's other languages."""

import json
import zipfile
from dataclasses import replace

import pytest

from aficionados.core.language import get_language
from aficionados.dataset import get_dataset, held_out
from aficionados.dataset.austen_alike.repository import novel_texts
from aficionados.dataset.eltec.novels import story
from aficionados.dataset.eltec_languages import COLLECTIONS, CORRECTIONS, Collection
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import read_table
from aficionados.plumbing.sheets import read_sheet

each_collection = pytest.mark.parametrize("collection", COLLECTIONS.values(), ids=COLLECTIONS)


def recognised(text):
    return held_out.held_out_text("", held_out.probes_in(held_out.words(text)))


@each_collection
def test_every_novel_is_declared_frozen_and_guarded(collection):
    novels = collection.novels()
    assert get_dataset(collection.name).size == f"{len(novels)} novels"
    with zipfile.ZipFile(collection.annotation) as archive:
        assert archive.namelist() == [f"{novel.info.work_id}.json.xz" for novel in novels]
    probes = json.loads(held_out.PROBES.read_text(encoding="utf-8"))
    for novel in novels:
        own = probes[f"{novel.info.title} ({collection.name}, {novel.split})"]
        assert len(own.split()) == held_out.PROBES_PER_TEXT
    test, development = (
        {novel.info.author for novel in novels if novel.split == split}
        for split in ("test", "development")
    )
    assert not test & development


def test_only_test_novels_have_corrections():
    tested = {n.info.work_id for c in COLLECTIONS.values() for n in c.novels() if n.split == "test"}
    assert {int(row["work_id"]) for _, row in read_sheet(CORRECTIONS, ["work_id"])} <= tested


@each_collection
def test_a_real_novel_is_built_and_recognised(collection, shared, tmp_path, monkeypatch):
    mirror = shared / "mirror"
    novel = min(collection.novels(), key=lambda n: (mirror / n.file.in_mirror).stat().st_size)
    monkeypatch.setattr(Collection, "novels", lambda self: [replace(novel, split="test")])
    collection.write(tmp_path / "built", mirror)

    assert read_infos(tmp_path / "built") == [novel.info]
    assert next(read_works(tmp_path / "built")).entities
    texts = read_table(tmp_path / "built", "contexts", "test")["text"].to_pylist()
    assert any(get_language(collection.language).someone in text for text in texts)
    card = (tmp_path / "built/README.md").read_text(encoding="utf-8")
    assert collection.credit in card
    assert recognised(story(novel, mirror)).startswith(novel.info.title)


def test_the_guard_knows_all_six_of_austens_novels(shared):
    for info, novel, _ in novel_texts(shared / "mirror"):
        assert recognised(novel) == info.title

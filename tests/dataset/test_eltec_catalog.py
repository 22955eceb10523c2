"""The committed catalogue, corrections, probes and frozen annotation of `eltec`."""

import json
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from aficionados.annotate.corrections import read_corrections
from aficionados.dataset import eltec, frozen, held_out
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.eltec.catalog import DATA
from aficionados.dataset.eltec.novels import CORRECTIONS, story
from aficionados.plumbing.sheets import read_sheet

NOVELS = eltec.read_catalog()
HELD_OUT = [novel for novel in NOVELS if novel.split != "train"]


def column(path, name):
    return [row[name] for _, row in read_sheet(path, [name])]


@pytest.fixture
def shortest(shared, empty_cache):
    """The smallest real novel of a split, and its text."""
    mirror = shared / "mirror"
    if not all((mirror / file.in_mirror).is_file() for file in eltec.files()):
        pytest.skip("needs a mirror of the two ELTeC repositories")

    def find(split):
        novels = (novel for novel in NOVELS if novel.split == split)
        novel = min(novels, key=lambda novel: (mirror / novel.file.in_mirror).stat().st_size)
        return novel, story(novel, mirror)

    return find


def test_no_author_is_in_two_splits():
    assert Counter(n.split for n in NOVELS) == {"train": 50, "development": 12, "test": 40}
    assert len({(n.info.author, n.split) for n in NOVELS}) == len({n.info.author for n in NOVELS})


def test_test_novels_are_seldom_reprinted_and_new_to_the_annotator():
    labels = Path(__file__).parents[2] / "benchmark" / "annotation" / "eltec_labels.tsv"
    test = [novel for novel in NOVELS if novel.split == "test"]
    assert {(n.reprint_count, n.author_in_novel_aficionados) for n in test} == {("low", False)}
    assert not {novel.eltec_name for novel in test} & set(column(labels, "novel"))


def test_ids_and_titles_are_apart_from_those_of_the_59():
    assert [novel.info.work_id for novel in NOVELS] == list(range(1_000_001, 1_000_103))
    titles = {entry.info.title.lower() for entry in read_catalog()}
    assert not {novel.info.title.lower().split(":")[0] for novel in NOVELS} & titles


def test_every_held_out_cast_was_read():
    read = set(map(int, column(DATA / "casts_read.tsv", "work_id")))
    assert read == {novel.info.work_id for novel in HELD_OUT}
    corrected = set(map(int, column(CORRECTIONS, "work_id")))
    assert corrected <= {novel.info.work_id for novel in NOVELS}
    assert read_corrections(min(corrected), CORRECTIONS)


def test_every_novel_is_frozen():
    with zipfile.ZipFile(eltec.DATASET.annotation) as archive:
        assert archive.namelist() == [f"{novel.info.work_id}.json.xz" for novel in NOVELS]


def test_only_held_out_novels_have_probes():
    probes = json.loads(held_out.PROBES.read_text(encoding="utf-8"))
    ours = {name: len(found.split()) for name, found in probes.items() if "(eltec," in name}
    names = (f"{novel.info.title} (eltec, {novel.split})" for novel in HELD_OUT)
    assert ours == dict.fromkeys(names, held_out.PROBES_PER_TEXT)


@pytest.mark.parametrize("split", ["train", "development", "test"])
def test_a_real_novel_thaws_and_is_recognised_unless_it_is_for_training(shortest, split):
    novel, text = shortest(split)
    assert frozen.thaw(eltec.DATASET.annotation, novel.info, text).entities
    found = held_out.held_out_text("", held_out.probes_in(held_out.words(text)))
    assert found == (None if split == "train" else f"{novel.info.title} (eltec, {split})")

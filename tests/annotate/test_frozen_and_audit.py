import zipfile
from dataclasses import replace

import pytest

from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.dataset import frozen, novel_aficionados, sample
from aficionados.dataset.audit import audit
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.sources import SAMPLE, release_sources, sample_sources
from aficionados.plumbing.errors import AficionadosError

MENTIONS = (
    Mention(0, 4, "proper", "anne"),
    Mention(10, 14, "proper", "vere"),
    Mention(17, 20, "common", "hat"),
)


def invented(text="Anne gave Vere a hat.", mentions=MENTIONS):
    """A work of twelve like sentences, its source, and its page's."""
    step = len(text) + 2
    novel = [Sentence(text, n * step, n * step + len(text), mentions) for n in range(12)]
    entities = [Entity(m.label, m.category, {text[m.start : m.end]: 12}, 12) for m in MENTIONS]
    return Work(WorkInfo(7, "Hats"), entities, novel, novel[:1]), f"{text}\n\n" * 12, text


def test_thawing_gives_the_work_back_and_freezing_the_same_bytes(tmp_path):
    work, *sources = invented()
    written = frozen.freeze(tmp_path / "sample.zip", [work]).read_bytes()
    assert frozen.thaw(tmp_path / "sample.zip", work.info, *sources) == work
    assert frozen.freeze(tmp_path / "sample.zip", [work]).read_bytes() == written


def test_thawing_refuses_another_text_work_or_dataset(tmp_path):
    work, novel, page = invented()
    with pytest.raises(AficionadosError, match="missing or damaged"):
        frozen.thaw(tmp_path / "sample.zip", work.info, novel, page)
    frozen.freeze(tmp_path / "sample.zip", [work])
    with pytest.raises(AficionadosError, match="not the one that was annotated"):
        frozen.thaw(tmp_path / "sample.zip", work.info, novel.replace("hat", "cat"), page)
    with pytest.raises(AficionadosError, match="has no work 8"):
        frozen.thaw(tmp_path / "sample.zip", WorkInfo(8, "Other"), novel, page)


def test_drift_counts_what_only_one_annotation_has():
    work, *_ = invented()
    assert not any(frozen.drift(work, work).values())
    fewer = replace(work, novel=work.novel[1:], entities=work.entities[1:])
    assert frozen.drift(fewer, work) == {"sentences": 1, "mentions": 3, "entities": 1}


def test_a_sound_work_passes_the_audit():
    statistics = audit([invented()])
    assert (statistics["characters"], statistics["nouns"], statistics["mentions"]) == (2, 1, 39)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (invented("Anne gave Vere a hat of Project Gutenberg."), "licence text"),
        (invented("Anne gave Vere a hat from Vere Hall."), "name Vere can be read"),
        (invented("Anne gave Vere a hat for the VERES."), "name VERES can be read"),
        (invented(mentions=MENTIONS[:2]), "hat is listed but never marked"),
        (invented(mentions=MENTIONS[::-1]), "bad offsets"),
        (invented(mentions=(*MENTIONS, Mention(20, 30, "person"))), "bad offsets"),
        (invented(mentions=(*MENTIONS, Mention(20, 21, "common", "dot"))), "marked but not listed"),
        ((invented()[0], f" {invented()[1]}", invented()[2]), "offsets 0 to 21 do not give"),
    ],
)
def test_the_audit_fails_on(faulty, message):
    with pytest.raises(AficionadosError, match=f"Hats: .*{message}"):
        audit([faulty])


def test_the_package_holds_every_work():
    catalogue = {entry.info.work_id for entry in read_catalog()}
    for dataset, ids in ((novel_aficionados, catalogue), (sample, SAMPLE)):
        with zipfile.ZipFile(dataset.ANNOTATION) as archive:
            assert set(archive.namelist()) == {f"{work_id}.json.xz" for work_id in ids}


def test_the_frozen_sample_passes_the_audit():
    works = ((frozen.thaw(sample.ANNOTATION, *s), s.novel, s.page) for s in sample_sources())
    assert audit(works)["works"] == len(SAMPLE)


def test_the_frozen_bennets_are_different_people(shared):
    entries = [entry for entry in read_catalog() if entry.info.work_id == 1342]
    (source,) = release_sources(entries, shared / "mirror")
    work = frozen.thaw(novel_aficionados.ANNOTATION, *source)
    labels = {alias: e.label for e in work.entities for alias in e.aliases}
    assert len({labels[n] for n in ("Mr. Bennet", "Mrs. Bennet", "Miss Bennet", "Lizzy")}) == 4
    assert labels["Lizzy"] == labels["Elizabeth"]

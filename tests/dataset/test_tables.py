import shutil

import datasets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import invented
from aficionados import AficionadosError, Protocol
from aficionados.core.records import Mention, Sentence
from aficionados.core.selection import matchings
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.novel_aficionados_2020.markup import import_works, parse_list, parse_marked
from aficionados.dataset.novels import marked_text, read_works, write_novels


def write(folder, works):
    write_novels(folder, works, "tales", card="novel_aficionados_2020")


def test_every_config_loads_with_its_declared_features(invented_data, tmp_path):
    def load(name, config):
        return datasets.load_dataset(str(invented_data / name), config, cache_dir=tmp_path)["test"]

    assert load("novel_aficionados", "works")["work_id"] == [1, 2, 3]
    assert len(load("novel_aficionados", "entities")) == 3 * 8
    row = load("novel_aficionados", "sentences")[0]
    assert (row["index"], row["mentions"][0]["label"]) == (0, "mr_quillon")
    row = load("novel_aficionados", "contexts")[0]
    assert row["text"][row["start"] : row["end"]] == "[MASK]"
    assert (len(load("metonymy", "targets")), len(load("metonymy", "candidates"))) == (41, 179)


@pytest.mark.parametrize("config", ["sentences", "works", "entities", "contexts"])
def test_load_dataset_gives_what_the_folder_holds_now(tmp_path, config):
    for place, work_id in (("a", 1), ("a", 2), ("b", 3)):
        write(folder := tmp_path / place / "tales", [invented.work(work_id)])
        loaded = datasets.load_dataset(str(folder), config, cache_dir=tmp_path / "cache")
        assert set(loaded["test"]["work_id"]) == {work_id}


def test_works_come_back_as_written(invented_data):
    read, written = list(read_works(invented_data / "novel_aficionados"))[1], invented.work(2)
    assert (read.info, read.entities) == (written.info, written.entities)
    for part in ("novel", "wikipedia"):
        assert [s._replace(marked=None) for s in getattr(read, part)] == getattr(written, part)


def test_two_builds_are_the_same_bytes(invented_data, tmp_path):
    again = invented.write_datasets(tmp_path)
    files = [path for path in invented_data.rglob("*") if path.is_file()]
    assert len(files) > 12
    for path in files:
        assert path.read_bytes() == (again / path.relative_to(invented_data)).read_bytes()


def test_a_failed_build_leaves_the_earlier_dataset_whole(tmp_path):
    def works():
        yield invented.work(7)
        raise AficionadosError("cut short")

    write(tmp_path / "d", [invented.work(1)])
    with pytest.raises(AficionadosError, match="cut short"):
        write(tmp_path / "d", works())
    assert [work.info.work_id for work in read_works(tmp_path / "d")] == [1]
    assert [path.name for path in tmp_path.iterdir()] == ["d"]


def test_a_users_own_file_is_never_written_over(tmp_path):
    write(tmp_path / "d", [invented.work()])
    (tmp_path / "d" / "notes.txt").write_text("mine")
    with pytest.raises(AficionadosError, match=r"holds notes\.txt"):
        write(tmp_path / "d", [invented.work()])
    assert (tmp_path / "d" / "notes.txt").read_text() == "mine"


def test_a_damaged_table_is_named(invented_data, tmp_path):
    folder = shutil.copytree(invented_data / "novel_aficionados", tmp_path / "d")
    (folder / "data" / "sentences-test.parquet").write_bytes(b"PAR1")
    with pytest.raises(AficionadosError, match=r"sentences-test\.parquet is missing or damaged"):
        list(read_works(folder))


def test_marked_text_is_the_papers_form_and_literal_markers_vanish():
    text = "“Mr. Quillon’s dogs don't cost $5, #1 Pell!”"
    mentions = (
        Mention(1, 12, "proper", "mr_quillon"),
        Mention(15, 19, "common", "dog"),
        Mention(38, 42, "person"),
    )
    assert marked_text(Sentence(text, 0, 0, mentions)) == "$mr_quillon$ #dog# dont cost 5 1 pell"


def test_the_releases_labels_come_from_the_first_alias():
    listed = parse_list("12\tCap'n O. Vessey-Pell_Vessey\n\n", "proper")
    assert [(e.label, list(e.aliases), e.mentions) for e in listed] == [
        ("cap_n_o_vessey_pell", ["Cap'n O. Vessey-Pell", "Vessey"], 12)
    ]


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(st.tuples(st.sampled_from(["", "$", "#"]), st.text("ab_", min_size=1)), min_size=1))
def test_the_releases_marks_become_spans(tokens):
    (sentence,) = parse_marked(" ".join(f"{m}{word}{m}" for m, word in tokens) + "\n")
    assert [(m.label, sentence.text[m.start : m.end]) for m in sentence.mentions] == [
        (word, word.replace("_", " ")) for marker, word in tokens if marker
    ]


@pytest.mark.usefixtures("empty_cache")
def test_the_paper_protocol_tests_the_entities_of_independent_runs(shared):
    counts = dict.fromkeys(["doppelganger proper", "doppelganger common"], 0)
    counts |= dict.fromkeys(["quality proper", "quality common"], 0)
    for work in import_works(read_catalog(), shared / "mirror"):
        for test in matchings(work, Protocol.named("paper", contexts=1)):
            counts[f"{test.task} {test.category}"] += len(test.labels)
    assert list(counts.values()) == [1099, 1615, 824, 1181]

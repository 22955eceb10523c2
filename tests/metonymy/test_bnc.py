import random
import runpy
from pathlib import Path

import pytest

from aficionados import AficionadosError
from aficionados.baselines.background.corpora import find_corpus
from aficionados.baselines.background.settings import Training
from aficionados.corpora import bnc
from aficionados.corpora.bnc import read_bnc, training_sentences
from aficionados.paraphrasing.corpora import bnc_corpus, look_up_targets
from metonymy.invented_bnc import document, plain_text, write_folder, zipped

TRAPS = document(
    '<s n="1"><hi><mw c5="AV0"><w c5="PRF" hw="of">Of </w><w c5="NN1" hw="course">course </w></mw>'
    '<gap/></hi><w c5="VVD-VVN" hw="shut">shut</w><!-- <w c5="NN1">ghost </w> --><w c5="UNC"/>'
    '<c c5="PUN">.</c></s><s n="3"><pause/></s>'
    '<u who="X"><s n="3a"><corr sic="teh"><w c5="AT0" hw="the">The </w></corr><novelty/>'
    '<w c5="NN1" hw="café">caf&#233;</w></s></u>'
)
ONE = plain_text(["The tide turned."])


def tokens(path):
    return [(sentence.text_id, sentence.tokens) for sentence in read_bnc(path)]


def test_the_traps_of_the_format(tmp_path):
    first, empty, last = read_bnc(write_folder(tmp_path, {"G3C.xml": TRAPS}), tagged=True)
    assert first.text_id == "G3C"
    assert first.text == "Of course shut."
    assert first.tokens == ["Of", "course", "shut", "", "."]
    assert first.tags == ["PRF", "NN1", "VVD", "UNC", "PUN"]
    assert first.lemmas == ["of", "course", "shut", "", "."]
    assert empty.tokens == []
    assert (last.position, last.number, last.text) == (2, "3a", "The café")


def test_repeated_numbers_are_reported_and_kept(tmp_path, capsys):
    write_folder(tmp_path, {"A00.xml": plain_text(["One.", "Two."], [7, 7])})
    assert len(tokens(tmp_path)) == 2
    assert "A00.xml repeats the sentence numbers 7" in capsys.readouterr().err


@pytest.mark.parametrize("form", ["folder", "zip", "zip in a zip"])
def test_every_layout_gives_the_same_texts(form, tmp_path):
    files = {
        "2554/2554/download/Texts/K/K0/k01.XML": "\ufeff" + ONE.replace("<s", "\r\n<s"),
        "2554/2554/download/Texts/A/A0/A00.xml": ONE,
        "2554/2554/download/XML/bnc.xml": "<schema/>",
        "__MACOSX/2554/2554/download/Texts/A/A0/._A00.xml": "junk",
    }
    path = tmp_path / "corpus"
    if form == "folder":
        write_folder(path, files)
    else:
        path.write_bytes(zipped(files if form == "zip" else {"ota/2554.zip": zipped(files)}))
    assert tokens(path) == [(name, ["The", "tide", "turned", "."]) for name in ("A00", "K01")]
    assert bnc_corpus(path).name == "BNC"


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"A00.xml": ONE[:-30]}), "A00.xml in .*corpus.zip is truncated"),
        (zipped({"A00.xml": ""}), "A00.xml in .* is truncated"),
        (zipped({"A00.xml": ONE})[:-40], "corpus.zip is neither a folder nor a whole zip"),
        (zipped({"A00.xml": ONE}).replace(b"A00.xml", b"A00.xml\0\0", 1), "corpus.zip"),
        (zipped({"holiday.txt": "sun"}), "corpus.zip is not a BNC"),
        (zipped({"A00.xml": "<html/>"}), "A00.xml in .* is not a BNC text"),
        (zipped({"a/A00.xml": ONE, "b/A00.xml": ONE}), "holds text A00 twice"),
        (
            zipped({"A00.xml": f'<!DOCTYPE bncDoc [<!ENTITY e0 "ha">{LAUGHS}]><s>&e9;</s>'}),
            "A00.xml in .* declares the XML entity 'e0'",
        ),
        (
            zipped({"A00.xml": f'<!--{" " * 99_999}--><!DOCTYPE s [<!ENTITY e "ha">]><s>&e;</s>'}),
            "declares the XML entity 'e'",
        ),
        (zipped({"A00.xml": ONE + " " * 1_000_000}), "A00.xml in .* limit of 1 MB"),
        (None, "There is no BNC at .*corpus.zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_corpora_are_refused_by_name(content, message, tmp_path, monkeypatch):
    monkeypatch.setattr(bnc, "MEMBER_LIMIT_MB", 1)
    if content is not None:
        (tmp_path / "corpus.zip").write_bytes(content)
    with pytest.raises(AficionadosError, match=message):
        tokens(tmp_path / "corpus.zip")


def test_tokens_equal_those_of_nltks_eager_mode(tmp_path, monkeypatch):
    nltk = pytest.importorskip("nltk")
    monkeypatch.setattr(nltk.data, "path", [])
    script = runpy.run_path(str(Path(__file__).parents[2] / "benchmark/speed/bnc_reader.py"))
    write_folder(tmp_path, {"B00.xml": TRAPS})
    for seed in range(3):  # each is several of the reader's chunks long
        script["write_text"](tmp_path / f"A0{seed}.xml", 5000, random.Random(seed))
    ours = list(script["sentences"]("ours", tmp_path))
    assert len(ours) > 1000
    assert ours == list(script["sentences"]("eager", tmp_path))


def test_training_leaves_out_baby_the_targets_texts_and_the_duplicate(tmp_path, capsys):
    names = ("A00", "B00", "K8V", "G3C", "HWX")
    full = write_folder(tmp_path / "full", {f"{n}.xml": plain_text([f"In {n}!"]) for n in names})
    baby = write_folder(tmp_path / "baby", {"fic/B00.xml": ONE})
    (text,) = find_corpus(Training(background=f"bnc:{full}", bnc_baby=str(baby))).documents()
    assert sorted(text.pieces) == ["in a00", "in hwx"]
    assert "only 4 of the 10,000,000" in capsys.readouterr().err
    assert sum(map(len, training_sentences(full, words=3))) == 3
    list(find_corpus(Training(background=f"bnc:{full}")).documents())
    assert "only the texts of the 41 targets" in capsys.readouterr().err
    with pytest.raises(AficionadosError, match="no text outside BNC Baby"):
        list(training_sentences(baby, baby=baby))


def test_the_dissertations_targets_are_joined_however_they_are_numbered(tmp_path):
    filler = ["Rain fell."]
    files = {
        "A8P.xml": plain_text(filler * 87 + ["They enjoyed an advantage."]),
        "A3P.xml": plain_text(filler * 108 + ["They enjoyed a distinction."], range(2, 111)),
        "K8V.xml": plain_text(["She finished the whisky.", "Rain fell."], [3338, 3339]),
        "BM4.xml": plain_text(["He finished the packet."]),
        "CRS.xml": plain_text(["The research began."], [1012]),
    }
    lookups = look_up_targets(write_folder(tmp_path, files))
    assert len(lookups) == 41
    assert {lookup.target_id: lookup.found_by for lookup in lookups if lookup.sentence} == {
        "enjoy-16": "position",
        "enjoy-17": "position from 1",
        "finish-9": "number",
        "finish-11": "search",
    }

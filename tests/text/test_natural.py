"""The frozen data is rebuilt through `sentence_text`: none of these values may ever change."""

import pytest

from aficionados.text import sentence_text
from aficionados.text.formats.tei import read_tei


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It  was\n  _very_ un_like_ her.", "It was very unlike her."),
        ("In 17__ he wrote $tilda_marsh$, #9 and [MASK].", None),
        ("The boat[12] was[*] late,(3) and* cold.{4} [Pg 7]", "The boat was late, and cold."),
        ("It [Illustration: A boat [old].] sank.", "It sank."),
        ("The Duke of M***** said d**n (1) [aside] to agent47.", None),
        ("Over the bay\n       15 The ferry came", "Over the bay The ferry came"),
        ("A naďve člověk ŕ Ćgean.", None),
        ("Kovačić met Wałęsa.", None),
    ],
)
def test_wording(source, expected):
    assert sentence_text(source, 0, len(source)) == (expected or source)


def test_bare_numbers_are_note_marks_where_the_notes_link_back():
    sentence = "In 1815 the miller12 paid 20 francs.3"
    source = f"{sentence}\n\n3 (return) [ A large sum.]"
    assert sentence_text(source, 0, len(sentence)) == "In 1815 the miller paid 20 francs."


def test_the_three_damaged_source_texts_are_repaired(shared):
    mirror = shared / "mirror"
    plain = [next(mirror.glob(f"novels/*/*/original_novel/{n}.txt")) for n in (6130, 28054)]
    sources = [path.read_text("utf-8-sig") for path in plain]
    sources.append(read_tei(mirror / "COST-ELTeC/ELTeC-eng/level1/ENG18630_Craik.xml").text)
    for source in sources:
        at = source.index("Ć")
        assert sentence_text(source, at, at + 1) == "Æ"

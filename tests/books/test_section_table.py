"""The table of sections. The book is marked, so that no tagger need run."""

import csv

import pytest

from aficionados.books import annotate_books
from aficionados.dataset.novels import read_works
from aficionados.plumbing.errors import AficionadosError

PREFACE = "I wrote this book in a lighthouse."


def chapter(number, place):
    return f"Chapter {number}\n\n" + f"At the {place} $orla$ told $bram$ to row.\n\n" * 12


BOOK = f"Preface\n\n{PREFACE}\n\n{chapter(1, 'quay')}NO LANDING.\n\n{chapter(2, 'weir')}"


@pytest.fixture
def out(tmp_path):
    (tmp_path / "book.txt").write_text(BOOK)
    story(tmp_path / "out")
    return tmp_path / "out"


def story(out):
    annotate_books(out.parent / "book.txt", out, marked=True)
    (work,) = read_works(out)
    source = (out.parent / "book.txt").read_text()
    for sentence in work.novel:
        assert (
            source[sentence.start : sentence.end].replace("$", "").lower() == sentence.text.lower()
        )
    return list(dict.fromkeys(sentence.text for sentence in work.novel))


def rows(out):
    return list(csv.DictReader((out / "sections.csv").read_text("utf-8-sig").splitlines()))


def edit(out, changes, separator=","):
    edited = [row | changes.get(int(row["section"]), {}) for row in rows(out)]
    with (out / "sections.csv").open("w", newline="") as file:
        columns = dict.fromkeys(column for row in edited for column in row)
        writer = csv.DictWriter(file, columns, delimiter=separator)
        writer.writeheader()
        writer.writerows(edited)


def test_the_table_lists_each_section_and_its_fate(out):
    assert [(r["title"], r["keep"], r["found_as"], r["format"]) for r in rows(out)] == [
        ("Preface", "no", "preface, list or notes", "1"),
        ("Chapter 1", "yes", "story", "1"),
        ("NO LANDING.", "no", "looks like a heading", "1"),
        ("Chapter 2", "yes", "story", "1"),
    ]


def test_the_user_has_the_last_word_and_the_page_shows_it(out):
    edit(
        out, {1: {"keep": "YES", "why": "It frames it"}, 3: {"keep": "WAHR"}, 4: {"keep": "0"}}, ";"
    )
    for _ in range(2):
        assert story(out) == [PREFACE, "At the quay Orla told Bram to row.", "NO LANDING."]
    assert rows(out)[0]["why"] == "It frames it"
    page = (out / "read.html").read_text()
    assert "Yes: kept by the user" in page and "No: dropped by the user" in page
    edit(out, {1: {"keep": "no"}, 3: {"keep": "no"}, 4: {"keep": "yes"}})
    assert len(story(out)) == 2


def test_an_edit_that_changes_found_as_too_is_applied(out):
    edit(out, {1: {"keep": "yes", "found_as": "story"}})
    assert story(out)[0] == PREFACE


def test_an_edit_follows_its_section_when_the_book_grows(out):
    edit(out, {4: {"keep": "no"}})
    longer = BOOK.replace("Chapter 2", chapter(2, "mill") + "Chapter 3")
    (out.parent / "book.txt").write_text(longer)
    assert [text.split()[2] for text in story(out)] == ["quay", "mill"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"keep": "perhaps"}, "line 3: `keep` is 'perhaps'"),
        ({"keep": "no", "title": "Gone", "begins": "So"}, "line 3: no one section"),
        ({"format": "2"}, "line 3 has the format 2"),
    ],
    ids=range(3),
)
def test_an_edit_that_cannot_apply_names_its_line_and_is_left_in_place(out, change, message):
    edit(out, {2: change})
    before = (out / "sections.csv").read_bytes()
    with pytest.raises(AficionadosError, match=f"sections.csv, {message}"):
        story(out)
    assert (out / "sections.csv").read_bytes() == before


LONG_NOTE = (
    "The ferry was a gabbart.*\n\n* A gabbart is a barge with one mast.\n\n"
    "Some of them had two masts.\n\nSome of them had none at all.\n\n"
)


def add_rows(out, *added):
    old = rows(out)
    with (out / "sections.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, old[0])
        writer.writeheader()
        writer.writerows([*old, *added])


@pytest.fixture
def noted(tmp_path):
    """A book whose note goes on for two paragraphs that nothing marks."""
    (tmp_path / "book.txt").write_text(chapter(1, "quay") + LONG_NOTE + chapter(2, "weir"))
    annotate_books(tmp_path / "book.txt", tmp_path / "out", marked=True)
    return tmp_path / "out"


def sentences(out):
    annotate_books(out.parent / "book.txt", out, marked=True)
    (work,) = read_works(out)
    return list(dict.fromkeys(sentence.text for sentence in work.novel))


def test_a_user_drops_single_paragraphs_and_the_chapter_stays(noted):
    before = sentences(noted)
    later = ["Some of them had two masts.", "Some of them had none at all."]
    assert before[2:4] == later
    add_rows(
        noted,
        {"keep": "no", "begins": "some of them had two"},
        {"keep": "NO", "begins": "Some of them had none…"},
    )
    for _ in range(3):
        assert sentences(noted) == [text for text in before if text not in later]
    own = [row for row in rows(noted) if row["found_as"] == "paragraph"]
    assert [(row["title"], row["words"]) for row in own] == [("Chapter 1", "6"), ("Chapter 1", "7")]
    assert (noted / "read.html").read_text().count("No: dropped by the user") == 2
    edit(noted, {int(row["section"]): {"keep": "yes"} for row in own})
    assert sentences(noted) == before


def test_a_user_keeps_one_paragraph_of_a_dropped_chapter(noted):
    edit(noted, {1: {"keep": "no"}})
    add_rows(noted, {"keep": "yes", "begins": "The ferry"})
    for _ in range(2):
        assert sentences(noted) == [
            "The ferry was a gabbart.",
            "At the weir Orla told Bram to row.",
        ]


@pytest.mark.parametrize(
    ("openings", "message"),
    [
        (["Some of them"], "line 5: several paragraphs begin with 'Some of them'"),
        (["two masts"], "line 5: no paragraph begins with 'two masts'"),
        ([""], "line 5: no paragraph begins with ''"),
        (["The ferry", "The ferry was"], "line 6: an earlier row names this paragraph"),
    ],
)
def test_a_row_that_names_no_single_paragraph_is_refused(noted, openings, message):
    add_rows(noted, *({"keep": "no", "begins": begins} for begins in openings))
    with pytest.raises(AficionadosError, match=message):
        sentences(noted)

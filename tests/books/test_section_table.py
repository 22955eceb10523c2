"""The table of sections. The book is marked, so that no tagger need run."""

import csv
import re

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


def rewrite(out, text):
    (out.parent / "book.txt").write_text(text)


def test_an_edit_does_not_pass_to_the_chapter_that_inherits_its_number(out):
    chapters = [chapter(1, "quay"), chapter(2, "weir"), chapter(3, "mill")]
    rewrite(out, "".join(chapters))
    story(out)
    edit(out, {2: {"keep": "no"}})
    assert len(story(out)) == 2
    rewrite(out, chapters[0] + chapter(2, "mill"))
    with pytest.raises(AficionadosError, match="line 3: no one section"):
        story(out)


def test_an_edit_follows_a_section_whose_first_words_are_revised(out):
    edit(out, {4: {"keep": "no"}})
    rewrite(out, BOOK.replace("At the weir", "By the weir"))
    assert story(out) == ["At the quay Orla told Bram to row."]


def test_first_words_typed_into_a_copied_row_never_drop_its_whole_section(noted):
    add_rows(noted, rows(noted)[0] | {"begins": "The ferry was", "keep": "no"})
    with pytest.raises(AficionadosError, match=r"line 5: .* fill in only `begins` and `keep`"):
        sentences(noted)


def test_an_edit_that_would_cover_much_more_text_must_be_confirmed(out):
    edit(out, {4: {"keep": "no"}})
    rewrite(out, BOOK + "At the mill $orla$ told $bram$ to row.\n\n" * 30)
    with pytest.raises(AficionadosError, match="line 5: this text now has 336 words"):
        story(out)
    edit(out, {4: {"words": "336.0"}})
    assert story(out) == ["At the quay Orla told Bram to row."]


def test_naming_a_first_paragraph_changes_neither_its_sections_row_nor_its_heading(tmp_path):
    out = tmp_path / "out"
    rewrite(out, chapter(1, "quay") + chapter(2, "weir").replace("\n\n", "\n\nIt snowed.\n\n", 1))
    story(out)
    before = rows(out)
    add_rows(out, {"keep": "no", "begins": "It snowed"})
    assert "It snowed." not in story(out)
    assert rows(out)[:2] == before
    assert re.findall("<h2 id[^>]*>(Chapter .)", (out / "read.html").read_text()) == [
        "Chapter 1",
        "Chapter 2",
    ]


def with_paragraphs(out, first, second):
    rewrite(out, f"{chapter(1, 'quay')}{first}\n\n{chapter(2, 'weir')}{second}\n\n")
    return sentences(out)


def test_first_words_are_whole_words(out):
    with_paragraphs(out, "Her answer came late.", "It snowed.")
    add_rows(out, {"keep": "no", "begins": "He ran"})
    with pytest.raises(AficionadosError, match="no paragraph begins with 'He ran'"):
        sentences(out)


def test_a_whole_paragraph_can_be_named_though_another_begins_with_it(out):
    with_paragraphs(out, "It snowed.", "It snowed, and it froze.")
    add_rows(out, {"keep": "no", "begins": "It snowed."})
    assert [text for text in sentences(out) if "snow" in text] == ["It snowed, and it froze."]


def test_a_paragraphs_row_does_not_pass_to_one_in_another_chapter(out):
    with_paragraphs(out, "The editor has seen two copies.", "It snowed.")
    add_rows(out, {"keep": "no", "begins": "The editor"})
    sentences(out)
    with pytest.raises(AficionadosError, match="begins a paragraph under another title"):
        with_paragraphs(out, "It snowed.", "The editor left.")


def test_a_paragraph_goes_with_the_lines_into_which_its_sentence_runs(out):
    before = with_paragraphs(out, "The tide is out,\n\nThe boat is in.\n\nIt froze.", "It snowed.")
    add_rows(out, {"keep": "no", "begins": "The tide"})
    assert sentences(out) == [text for text in before if "boat" not in text]
    assert "It froze." in before


@pytest.mark.parametrize("table", ["sections.csv", "cast.csv"])
def test_a_header_that_was_sorted_among_the_rows_is_refused(out, table):
    header, *lines = (out / table).read_text("utf-8-sig").splitlines(keepends=True)
    (out / table).write_text("".join([lines[0], header, *lines[1:]]))
    with pytest.raises(AficionadosError, match="has a row above its header"):
        story(out)


def test_replace_all_may_change_the_books_name_too(out):
    edit(out, {4: {"keep": "no"}})
    cast = out / "cast.csv"
    cast.write_text(cast.read_text("utf-8-sig").replace("book.txt", "skipper.txt"))
    assert story(out) == ["At the quay Orla told Bram to row."]
    assert not (out / "unused").exists()


def test_short_lines_that_two_books_share_do_not_carry_edits_over(out):
    rewrite(out, BOOK.replace("row.\n\n", "row.\n\nIt was.\n\n"))
    story(out)
    edit(out, {2: {"keep": "no"}})
    story(out)
    rewrite(out, (chapter(1, "mill") + "It was.\n\n" + chapter(2, "ford")).replace("row", "sing"))
    assert len(story(out)) == 3
    assert (out / "unused").is_dir()


def test_dropping_a_paragraph_with_no_full_stop_leaves_the_next(out):
    with_paragraphs(out, 'Write to me at home\n\n"Row!" she said.', "It snowed.")
    add_rows(out, {"keep": "no", "begins": "Write to me"})
    assert '"Row!" she said.' in sentences(out)


def test_edits_go_to_a_revised_copy_that_the_user_names_beside_its_original(tmp_path):
    shelf, out = tmp_path / "shelf", tmp_path / "out"
    shelf.mkdir()
    (shelf / "book.txt").write_text(BOOK)
    annotate_books(shelf / "book.txt", out, marked=True)
    edit(out, {number: {"book": "copy.txt"} for number in (1, 2, 3)})
    edit(out, {4: {"keep": "no"}})
    (shelf / "copy.txt").write_text(BOOK + "It snowed.\n")
    original, copy = annotate_books(shelf, out, marked=True)
    assert (original.sentences, copy.sentences) == (24, 12)

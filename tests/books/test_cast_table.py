import csv
import json
import shutil
from pathlib import Path

import pytest

import invented
from aficionados.books import annotate_books
from aficionados.dataset.novels import read_works, write_novels
from aficionados.plumbing.errors import AficionadosError

MORE = 'Then Tobias Quillon sang.\n\n"Look," said Bram.\n\nThey sailed to Skerry.\n\n' * 12
BOOK = invented.book() + "\n" + MORE + '"Hush," said Mrs. Ash.\n\n' * 4


@pytest.fixture
def out(tmp_path):
    (tmp_path / "book.txt").write_text(BOOK)
    annotate_books(tmp_path / "book.txt", tmp_path / "out")
    return tmp_path / "out"


def rows(table):
    return list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))


def edit(table, changes, separator=",", before="", **columns):
    listed = {row["name"]: row for row in rows(table)}
    header = [*next(iter(listed.values())), *columns]
    for name, character in changes.items():
        listed.setdefault(name, {"name": name}).update(character=character, **columns)
    with table.open("w", newline="") as file:
        file.write(before)
        writer = csv.DictWriter(file, header, delimiter=separator)
        writer.writeheader()
        writer.writerows(listed.values())


def run(out, book="book.txt", **options):
    annotate_books(out.parent / book, out, **options)
    work = next(read_works(out))
    return {e.label: set(e.aliases) for e in work.entities if e.category == "proper"}


def test_join_split_rename_and_not_a_person_apply_and_last(out):
    assert run(out)["mr_quillon"] == {"Mr. Quillon", "Tobias Quillon"}
    changes = {
        "Mrs. Ash": "mrs_tarrow",
        "Tobias Quillon": "Tobias",
        "Captain Vessey": "The Skipper",
        "Bram": "Not a person",
        "Miss Ormerod": "minor",
        "Skerry": "skerry",
    }
    edit(out / "cast.csv", changes, ";", "My cast\r\n\r\n", why="=1+1")
    for _ in range(3):
        assert run(out) == {
            "mrs_tarrow": {"Mrs. Tarrow", "Mrs. Ash"},
            "mr_quillon": {"Mr. Quillon"},
            "tobias": {"Tobias Quillon"},
            "the_skipper": {"Captain Vessey"},
            "skerry": {"Skerry"},
        }
    (work,) = read_works(out)
    hidden = {s.text[m.start : m.end] for s in work.novel for m in s.mentions if not m.label}
    assert hidden == {"Miss Ormerod"}
    assert {row["name"]: row["why"] for row in rows(out / "cast.csv") if row["why"]} == (
        dict.fromkeys(changes, "'=1+1")
    )
    assert sum(entity.frequency_matched for entity in work.entities) > 0


def test_an_edit_is_undone_by_putting_the_label_back(out):
    before = run(out)
    edit(out / "cast.csv", {"Bram": "mrs_tarrow"})
    assert "bram" not in run(out)
    edit(out / "cast.csv", {"Bram": "bram"})
    assert run(out) == before


def test_the_companion_page_follows_the_edits(out):
    (page := out.parent / "page.txt").write_text("Then Vessey steered for Mrs. Tarrow and left.")
    edit(out / "cast.csv", {"Captain Vessey": "skipper", "Mrs. Tarrow": "not a person"})
    run(out, page=page)
    (work,) = read_works(out)
    assert [m.label for m in work.wikipedia[0].mentions if m.category != "common"] == ["skipper"]


def test_edits_hold_when_the_book_changes_and_the_rules_choose_other_labels(out):
    edit(out / "cast.csv", {"Bram": "captain_vessey", "Mrs. Tarrow": "widow"})
    longer = BOOK + '"Row," said Vessey.\n\n' * 300 + '"Sew," said Mrs. Edith Tarrow.\n\n' * 3
    (out.parent / "book.md").write_text(longer)
    cast = run(out, "book.md")
    assert cast["widow"] == {"Mrs. Tarrow", "Mrs. Edith Tarrow"}
    assert cast["captain_vessey"] == {"Captain Vessey", "Vessey", "Bram"}


@pytest.mark.parametrize(
    ("name", "character", "message"),
    [
        ("Mr. Nobody", "bram", "'Mr. Nobody' cannot apply: the story has no such name"),
        ("Bram", "", "'Bram' cannot apply: it has no character"),
        (
            "Mrs. Ash",
            "mrs_tarow",
            "no more than 10 mentions. It counts as minor. Did you mean 'mrs_tarrow'",
        ),
        ("Bram", "Tobias Quillon", "is a new character. If you meant"),
    ],
)
def test_an_edit_that_cannot_apply_is_reported_and_kept(out, capsys, name, character, message):
    edit(out / "cast.csv", {name: character})
    for _ in range(2):
        run(out)
        assert message in capsys.readouterr().err
        assert (name, character) in [(r["name"], r["character"]) for r in rows(out / "cast.csv")]


def test_a_deleted_row_is_reported(out, capsys):
    lines = (out / "cast.csv").read_text().splitlines(keepends=True)
    (out / "cast.csv").write_text("".join(line for line in lines if "Bram" not in line))
    assert "bram" in run(out)
    assert "Deleting a row changes nothing" in capsys.readouterr().err


def test_a_table_follows_its_book_around_a_shelf(out, capsys):
    edit(out / "cast.csv", {"Bram": "the boy"})
    (shelf := out.parent / "shelf").mkdir()
    for name in ("a.txt", "b.txt"):
        (shelf / name).write_text(invented.book())
    run(out, "shelf")
    assert "The edits for book.txt cannot apply" in capsys.readouterr().err
    (shelf / "book.txt").write_text(BOOK)
    run(out, "shelf")
    assert "$the_boy$" in (out / "3-book" / "marked.txt").read_text()
    assert not (out / "unused").exists()


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("cast.csv", lambda text: text.replace("book.txt,1", "book.txt,2"), "has the format 2"),
        ("cast.csv", lambda text: text.replace("found_as", "x"), "no header row"),
        ("cast.csv", lambda text: text + "Bram,a,1,bram\nBram,b,1,bram\n", "Keep one of the two"),
        (
            "cast.csv",
            lambda _: (
                "name,character,found_as\n"
                + "".join(f"{name},minor,\n" for name in [*invented.CAST, "Bram", "Tobias Quillon"])
            ),
            "too few",
        ),
        ("characters.json", lambda text: text.replace('"bram"', '"boy"'), "was edited"),
        ("marked.txt", lambda text: text.replace("$bram$", "bram"), "was edited"),
        ("cast.xlsx", lambda _: "PK", "Save it as cast.csv"),
        (".~lock.cast.csv#", lambda _: "ann", "Save it and close it"),
    ],
    ids=range(8),
)
def test_an_error_leaves_every_edit_in_place(out, file, change, message):
    (out / file).write_text(change((out / file).read_text() if (out / file).exists() else ""))
    before = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    with pytest.raises(AficionadosError, match=message):
        run(out)
    assert before == {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


def test_a_folder_from_before_there_were_cast_tables_is_replaced(out):
    (work,) = read_works(out)
    cast = json.dumps(json.loads((out / "characters.json").read_text()))
    files = {"characters.json": cast, "marked.txt": (out / "marked.txt").read_text()}
    write_novels(out, [work], "own_books", extra_files=files)
    assert "bram" in run(out)
    assert (out / "cast.csv").is_file()


def test_a_folder_that_the_first_release_wrote_is_replaced(tmp_path):
    out = shutil.copytree(Path(__file__).parents[1] / "released/files/tales", tmp_path / "out")
    (tmp_path / "book.txt").write_text(BOOK)
    assert "bram" in run(out)
    assert (out / "cast.csv").is_file()


def test_a_table_of_only_a_split_and_a_total_moves_nothing_else(out):
    (out / "cast.csv").write_text(
        "name,character,found_as,format\nTobias Quillon,tobias,mr_quillon,1\nTotal,,,9\n"
    )
    cast = run(out)
    assert (cast["tobias"], cast["mr_quillon"]) == ({"Tobias Quillon"}, {"Mr. Quillon"})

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


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    return tmp_path_factory.mktemp("first-run")


@pytest.fixture
def out(tmp_path, first_run):
    (tmp_path / "book.txt").write_text(BOOK)
    if not (first_run / "out").exists():  # made here, where the scratch cache is in force
        annotate_books(tmp_path / "book.txt", first_run / "out")
    return shutil.copytree(first_run / "out", tmp_path / "out")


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
    for _ in range(2):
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
        ("Mr. Nobody", "bram", "the story has no such name as 'Mr. Nobody'"),
        ("Bram", "", "'Bram' has no character"),
        ("Mrs. Ash", "mrs_tarow", "'mrs_tarow' cannot join the cast.*Did you mean 'mrs_tarrow'"),
    ],
)
def test_an_edit_that_cannot_apply_is_an_error_that_names_its_line(out, name, character, message):
    edit(out / "cast.csv", {name: character})
    line = 2 + [row["name"] for row in rows(out / "cast.csv")].index(name)
    with pytest.raises(AficionadosError, match=f"cast.csv, line {line}: {message}"):
        run(out)


def test_a_name_given_for_a_label_is_pointed_out(out, capsys):
    edit(out / "cast.csv", {"Bram": "Tobias Quillon"})
    run(out)
    assert "is a new character. If you meant" in capsys.readouterr().err


def replace_all(table, old, new):
    table.write_text(table.read_text().replace(old, new))


def test_replace_all_renames_and_joins_though_it_changes_found_as_too(out):
    replace_all(out / "cast.csv", "mr_quillon", "keeper")
    replace_all(out / "cast.csv", "bram", "captain_vessey")
    for _ in range(2):
        cast = run(out)
        assert cast["keeper"] == {"Mr. Quillon", "Tobias Quillon"}
        assert cast["captain_vessey"] == {"Captain Vessey", "Bram"}
        replace_all(out / "cast.csv", "bram", "captain_vessey")


@pytest.mark.parametrize("new", ["boy", "mrs_tarrow"])
def test_replace_all_that_changes_a_name_is_an_error(out, new):
    replace_all(out / "cast.csv", "Bram", new)
    replace_all(out / "cast.csv", "bram", new)
    with pytest.raises(AficionadosError, match=rf"line \d+: .*name.* '{new}'"):
        run(out)


def test_all_that_the_user_added_survives(out):
    lines = (out / "cast.csv").read_text("utf-8-sig").splitlines()
    lines[0] += ",,My Notes,My Notes,Empty,"
    lines[1] += ",first,second,third,,fifth,sixth"
    lines += ["Old Tom,,,,,,who is he?", ",,,,,,,check chapter 3"]
    (out / "cast.csv").write_text("\n".join(["Harbour cast", *lines]))
    for _ in range(2):
        run(out)
        saved = (out / "cast.csv").read_text("utf-8-sig").splitlines()
        assert {line.rstrip(",") for line in saved} == {
            line.rstrip(",") for line in ["Harbour cast", *lines]
        }


@pytest.mark.parametrize("name", ["book.txt", "other.txt"])
def test_edits_do_not_reach_another_book_and_return_with_their_own(out, name):
    edit(out / "cast.csv", {"Bram": "not a person"})
    other = '"Is that the last of the herring?" asked Bram.\n\nSo Mrs. Tarrow said it was not.\n\n'
    (out.parent / name).write_text(other * 12)
    assert "bram" in run(out, name)
    (out.parent / "renamed.txt").write_text(BOOK)
    assert "bram" not in run(out, "renamed.txt")


def test_a_table_alone_in_a_new_folder_is_applied(out):
    replace_all(out / "cast.csv", "bram", "boy")
    (new := out.parent / "new").mkdir()
    shutil.copy(out / "cast.csv", new)
    assert run(new)["boy"] == {"Bram"}


def test_another_dataset_is_not_replaced(out):
    write_novels(out.parent / "built", [invented.work()], "sample", card="own_books")
    with pytest.raises(AficionadosError, match="holds the dataset sample"):
        run(out.parent / "built")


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
    assert "The edits for book.txt belong to no book" in capsys.readouterr().err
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


def test_replace_all_in_a_folder_that_the_first_release_wrote_is_applied(tmp_path):
    released = Path(__file__).parents[1] / "released/3ac4f22"
    out = shutil.copytree(released / "shelf", tmp_path / "out")
    shutil.copy(released / "book.txt", tmp_path)
    before = {row["character"] for row in rows(out / "cast.csv")}
    label = next(
        row["character"] for row in rows(out / "cast.csv") if row["character"] == row["found_as"]
    )
    replace_all(out / "cast.csv", label, "keeper")
    assert set(run(out)) == before - {label} | {"keeper"}


def test_a_table_of_only_a_split_and_a_total_moves_nothing_else(out):
    (out / "cast.csv").write_text(
        "name,character,found_as,format\nTobias Quillon,tobias,mr_quillon,1\nTotal,,,9\n"
    )
    cast = run(out)
    assert (cast["tobias"], cast["mr_quillon"]) == ({"Tobias Quillon"}, {"Mr. Quillon"})

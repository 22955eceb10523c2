import json

import pytest
from typer.testing import CliRunner

import aficionados
import invented
import toy_models
from aficionados.books import annotate_books
from aficionados.cli import app
from aficionados.dataset.novels import read_infos, read_works
from aficionados.plumbing.errors import AficionadosError

LONELY = "Mr. Quillon polished the lantern at dawn.\n\n" * 20


def write(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def ebook(work_id, claim=""):
    return (
        f"{claim}\n\nTitle: Harbour Tales\nAuthor: Ann Other\nRelease Date: [EBook #{work_id}]\n\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK HARBOUR TALES ***\n\n{invented.book()}\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK HARBOUR TALES ***\n\nThe licence follows."
    )


def test_a_book_and_its_page_become_a_dataset_that_is_scored(tmp_path):
    book = write(tmp_path / "Harbour Tales.txt", invented.book())
    page = write(tmp_path / "about.txt", invented.book(12, seed=1))
    output = tmp_path / "out"
    run = CliRunner().invoke(app, ["annotate", f"{book}", f"--page={page}", f"--output={output}"])
    assert run.stdout == "Work 1: Harbour Tales.txt, 160 sentences, 4 characters\n"

    cast = json.loads((output / "characters.json").read_text())
    assert {entry["label"]: entry["aliases"] for entry in cast} == {
        label: {name: invented.book().count(name)} for name, label in invented.LABELS.items()
    }
    marked = (output / "marked.txt").read_text().splitlines()
    assert len(marked) == 160
    assert "$mr_quillon$" in marked[0] and "#lantern#" in marked[0]
    scores = aficionados.evaluate(toy_models.bag, data=output, cache=False).scores
    assert scores["doppelganger.proper.mrr"] > 0.9
    assert scores["quality.proper.mrr"] > 0.7


def test_markers_in_a_book_stay_text(tmp_path):
    line = "Mr. Quillon wrote [MASK] and $mrs_tarrow$ on the #basket# for $5."
    book = write(tmp_path / "book.txt", f"{line}\n\n{invented.book()}")
    annotate_books(book, tmp_path / "out")
    (work,) = read_works(tmp_path / "out")
    assert work.novel[0].text == line
    assert work.novel[0].marked.count("$") == 2


def test_a_book_saved_on_windows_gives_the_same_marks(tmp_path):
    saved = {"plain": invented.book(), "windows": "\ufeff" + invented.book().replace("\n", "\r\n")}
    for name, text in saved.items():
        annotate_books(write(tmp_path / f"{name}.txt", text), tmp_path / name)
    assert len({(tmp_path / name / "marked.txt").read_bytes() for name in saved}) == 1


def test_a_folder_is_numbered_around_its_gutenberg_ids(tmp_path, capsys):
    files = {
        "b10.TXT": invented.book(seed=1),
        "b9.txt": invented.book(seed=2),
        "B9.page.txt": invented.book(12),
        "c.txt": ebook(2, "** This is a COPYRIGHTED Project Gutenberg eBook **"),
        "d.txt": ebook(2),
        "e.txt": LONELY,
        "cover.png": b"\x89PNG\x00",
        "._b9.txt": b"\x00\x05",
    }
    for name, content in files.items():
        write(tmp_path / "books" / name, content)
    for _ in range(2):  # the second run replaces the first
        done = annotate_books(tmp_path / "books", tmp_path / "out")
    assert [(book.work_id, book.path.stem) for book in done] == [
        *[(1, "b9"), (3, "b10"), (2, "c"), (4, "d"), (5, "e")]
    ]
    infos = {info.work_id: info for info in read_infos(tmp_path / "out")}
    assert [work_id for work_id, info in infos.items() if info.wikipedia_sha256] == [1]
    assert (infos[2].title, infos[2].author) == ("Harbour Tales", "Ann Other")
    assert "copyright" in infos[2].note and not infos[2].copyrighted
    assert (tmp_path / "out" / "3-b10" / "characters.json").is_file()
    notices = capsys.readouterr().err
    assert "e.txt has too few characters" in notices and "cover.png" in notices


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\ufeff \r\n", "is empty"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
        (b"\x89PNG\r\n", "not UTF-8"),
        ("A tale.".encode("utf-16"), "not UTF-8"),
        ("{\\rtf1 A tale.}", "not plain text"),
        ("CONTENTS\n\n* * *\n", "has no story"),
        (LONELY, "too few characters.*20 sentences have 1"),
    ],
    ids=range(8),
)
def test_an_unusable_book_is_named_and_nothing_is_written(tmp_path, content, message):
    with pytest.raises(AficionadosError, match=f"book.txt .*{message}"):
        annotate_books(write(tmp_path / "book.txt", content), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_book_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "book.txt").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(AficionadosError, match="limit of 50 MB"):
        annotate_books(tmp_path / "book.txt", tmp_path / "out")


def test_mistakes_with_folders_are_explained(tmp_path):
    books, output = tmp_path / "books", tmp_path / "out"
    with pytest.raises(AficionadosError, match="Cannot read"):
        annotate_books(books, output)
    page = write(books / "tale.page.txt", "A page.")
    with pytest.raises(AficionadosError, match=r"holds no \.txt book"):
        annotate_books(books, output)
    with pytest.raises(AficionadosError, match="--page goes with one book"):
        annotate_books(books, output, page)
    book = write(books / "other.txt", invented.book())
    with pytest.raises(AficionadosError, match=r"page of tale\.txt, which is not there"):
        annotate_books(books, output)
    with pytest.raises(AficionadosError, match="would delete"):
        annotate_books(book, books)

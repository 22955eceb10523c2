from html import escape

import pytest
from typer.testing import CliRunner

import chromium
import invented
from aficionados.books import annotate_books
from aficionados.books.reading.built import write_pages
from aficionados.cli import app
from aficionados.core.records import Work, WorkInfo
from aficionados.dataset.novels import write_novels
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import sha256
from aficionados.text import split_paragraphs
from aficionados.text.formats.tei import read_tei

HOSTILE = '</script><img src=x onerror="document.title=1">{{ 7 + 7 }}'
LINE = f"Mr. Quillon wrote {HOSTILE} on the basket."


@pytest.fixture
def out(tmp_path):
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in [LINE, *invented.lines(160)])
    text = escape(HOSTILE)
    (tmp_path / "book.html").write_text(
        f"<title>{text}</title><h2>{text}</h2>{paragraphs}<p class=footnote>A note {text}</p>"
    )
    annotate_books(tmp_path / "book.html", tmp_path / "out")
    return tmp_path / "out"


def test_annotate_says_how_much_it_left_out_and_where_to_see_it(tmp_path, capsys):
    story = invented.book()
    (tmp_path / "b.txt").write_text(f"Preface\n\nI thank the keeper.\n\nChapter 1\n\n{story}")
    annotate_books(tmp_path / "b.txt", tmp_path / "out")
    notice = capsys.readouterr().err
    assert f"left out 7 of {len(story.split()) + 7:,} words" in notice
    assert "section 1, 5 words, preface, list or notes: Preface" in notice
    assert str(tmp_path / "out" / "read.html") in notice
    assert "I thank the keeper." in (tmp_path / "out" / "read.html").read_text()


@pytest.mark.skipif(not chromium.PROGRAM, reason="needs Chromium")
def test_the_page_shows_text_as_text_and_steps_through_a_character(out, tmp_path):
    with chromium.open_tab(tmp_path / "profile") as tab:
        tab.open((out / "read.html").as_uri(), width=320)
        assert tab.run("document.title") == HOSTILE
        assert tab.run("document.querySelector('#story p').textContent.trim()") == LINE
        assert f"A note {HOSTILE}" in tab.run("document.querySelector('#left-out').textContent")
        assert tab.run("document.images.length") == 0
        assert tab.run("document.documentElement.scrollWidth") == 320
        shown = tab.run("document.querySelector('#cast button').textContent")
        name, _, count = shown.rpartition(" ")
        tab.run("document.querySelector('#cast button').focus()")
        for _ in range(2):  # the first chooses the character, and puts the focus on Next
            tab.press("Enter")
        assert tab.run("document.querySelector('output').value") == f"{name}: 2 of {count}"
        assert tab.run("document.querySelector('.current').textContent") == name
        tab.press("Tab")
        tab.press("Enter")
        assert tab.run("document.activeElement.textContent") == shown
        assert 0 <= tab.run("document.activeElement.getBoundingClientRect().top") < 800
        assert len(tab.seen("Network.requestWillBeSent")) == 1
        assert not tab.seen("Log.entryAdded")


def test_read_gives_the_stored_page_of_an_own_book(out, tmp_path):
    (page,) = write_pages(out, tmp_path / "pages")
    assert page.parent == tmp_path / "pages"
    assert page.read_text() == (out / "read.html").read_text()
    assert write_pages(out, tmp_path / "pages") == [page]
    page.write_text("My own notes.")
    with pytest.raises(AficionadosError, match="would be lost"):
        write_pages(out, tmp_path / "pages")
    assert page.read_text() == "My own notes."
    with pytest.raises(AficionadosError, match="part of the dataset"):
        write_pages(out, out / "pages")
    with pytest.raises(AficionadosError, match="Unknown work 7"):
        write_pages(out, tmp_path / "pages", [7])


def test_read_works_on_a_built_dataset_and_says_when_the_source_is_unknown(invented_data, tmp_path):
    arguments = ["read", f"--data={invented_data}", "--work=2", f"--output={tmp_path}"]
    assert CliRunner().invoke(app, arguments).stdout == f"{tmp_path / '2-harbour-tales-2.html'}\n"
    page = (tmp_path / "2-harbour-tales-2.html").read_text()
    work = invented.work(2)
    names = sum(m.category == "proper" for s in work.novel + work.wikipedia for m in s.mentions)
    assert page.count("<mark ") == names
    assert "is not known" in page and "one-letter words" in page


def test_read_shows_what_a_tei_dataset_left_out_while_its_file_is_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("AFICIONADOS_CACHE", str(tmp_path))
    source = tmp_path / "book.xml"
    source.write_text(
        '<?xml version="1.0"?><TEI><text><body><head>The Storm</head>'
        "<p>It rained.<note>In May.</note></p><p>It stopped.</p></body></text></TEI>"
    )
    info = WorkInfo(1, "Rain", sha256=sha256(source))
    work = Work(info, [], split_paragraphs(read_tei(source).text), [])
    write_novels(tmp_path / "data", [work], "own_books")

    def page():
        return write_pages(tmp_path / "data", tmp_path / "pages")[0].read_text()

    assert "It stopped." in page() and "is not known" in page()
    (tmp_path / "raw").mkdir()
    source.rename(tmp_path / "raw" / f"{info.sha256}.txt")
    assert "In May." in page() and ">The Storm</h2>" in page()

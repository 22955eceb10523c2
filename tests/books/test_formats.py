import hashlib
import random
import re
import textwrap
from html import escape

import pytest

import invented
from aficionados.books import annotate_books
from aficionados.dataset import held_out
from aficionados.dataset.novels import read_works
from aficionados.plumbing.errors import AficionadosError
from aficionados.text.formats.readers import read_edition
from aficionados.text.formats.tei import read_tei
from book_files import AUTHOR, TITLE, page, sentences, tei, write, write_epub

PREFACE, NOTE = "I wrote this book in a lighthouse, and I thank the keeper.", "A kind of lamp."
LINES = list(invented.lines(144))
# Each chapter's title sounds like something that is left out.
CHAPTERS = {
    f"Chapter {n + 1}": (
        title,
        [" ".join(LINES[at : at + 4]) for at in range(48 * n, 48 * n + 48, 4)],
    )
    for n, title in enumerate(["Introduction to a Stranger", "Extracts", "The End"])
}


def marked_up(heading, paragraph, note_mark):
    """Each chapter, with a note after its first sentence."""
    return [
        heading(number, title)
        + "".join(paragraph(text) for text in paragraphs).replace(
            '," said', f',"{note_mark} said', 1
        )
        for number, (title, paragraphs) in CHAPTERS.items()
    ]


def plain_chapters():
    return marked_up(lambda n, t: f"{n}\n\n{t}\n\n", lambda p: f"{textwrap.fill(p)}\n\n", "[1]")


def html_chapters():
    mark = '<a href="notes.xhtml#n1"><sup>1</sup></a><span class="pagenum">[Pg 7]</span>'
    return marked_up(lambda n, t: f"<h2>{n}</h2><h3>{t}</h3>", lambda p: f"<p>{p}</p>", mark)


def as_text(folder):
    front = f"HARBOUR TALES\n\nby {AUTHOR}\n\nPreface\n\n{PREFACE}\n\n"
    return write(folder / "book.txt", f"{front}{''.join(plain_chapters())}[1] {NOTE}\n")


def as_tei(folder):
    mark = f'<note>{NOTE}</note><pb n="7"/><fw>HARBOUR TALES</fw>'
    chapters = marked_up(lambda n, t: f"<head>{n}</head><head>{t}</head>", "<p>{}</p>".format, mark)
    body = "".join(f"<div>{chapter}</div>" for chapter in chapters)
    body = body.replace("Mr. Quillon", "<persName>Mr. Quil<lb break='no'/>\n lon</persName>", 3)
    return write(folder / "book.xml", tei(body, f"<div><p>{PREFACE}</p></div>"))


def as_html(folder):
    body = f"<h1>{TITLE}</h1><p>by {AUTHOR}</p><h2>Preface</h2><p>{PREFACE}</p><!-- Check this. -->"
    body += "".join(html_chapters()) + f'<p><a href="#back">[1]</a> {NOTE}</p>'
    return write(folder / "book.html", page(body))


def as_epub(folder):
    preface = f'<section epub:type="preface"><p>{PREFACE}</p></section>'
    notes = f'<aside epub:type="footnote" id="n1"><p>{NOTE}</p></aside>'
    return write_epub(folder / "book.epub", [preface, *html_chapters(), notes])


def as_markdown(folder):
    chapters = marked_up(lambda n, t: f"## {n}\n\n### {t}\n\n", "{}\n\n".format, "[^1]")
    body = "".join(chapters).replace(" basket", " *[basket](https://example.org)*")
    front = f"---\ntitle: {TITLE}\nauthor: {AUTHOR}\n---\n\n## Preface\n\n{PREFACE}\n\n"
    return write(folder / "book.md", f"{front}{body}![A map](map.png)\n\n[^1]: {NOTE}\n")


def as_chapters(folder):
    for number, chapter in zip(("iv", "ix", "x"), plain_chapters(), strict=True):
        write(folder / TITLE / f"chapter-{number}.txt", chapter)
    return folder / TITLE


def printed(head="{number} HARBOUR TALES", foot="", feed="", height=17):
    lines = []
    for number, (title, paragraphs) in CHAPTERS.items():
        lines += [number, title]
        for paragraph in paragraphs:
            pieces = re.sub(
                r"(Quil|bas|lan|pol|Or)(lon|ket|tern|ished|merod)", r"\1~ \2", paragraph
            )
            wrapped = textwrap.wrap(pieces, 58)
            lines += [line.replace("~ ", "").replace("~", "-") for line in wrapped]
    pages = (
        "\n".join(filter(None, [head, *lines[at : at + height], foot])).format(number=number)
        for number, at in enumerate(range(0, len(lines), height), 1)
    )
    return f"\n{feed}".join(pages).replace("fi", "ﬁ") + "\n"


def as_pdf_copy(folder):
    return write(folder / "book.txt", printed())


@pytest.mark.parametrize(
    "form", [as_text, as_tei, as_html, as_epub, as_markdown, as_chapters, as_pdf_copy]
)
def test_one_book_gives_the_same_sentences_and_cast_in_every_format(tmp_path, form):
    annotate_books(form(tmp_path), tmp_path / "out", one_book=form is as_chapters)
    (work,) = read_works(tmp_path / "out")
    assert [sentence.text for sentence in work.novel] == LINES
    assert {e.label: e.aliases for e in work.entities if e.category == "proper"} == {
        label: {name: " ".join(LINES).count(name)} for name, label in invented.LABELS.items()
    }
    if form in (as_tei, as_html, as_epub, as_markdown):
        assert (work.info.title, work.info.author) == (TITLE, AUTHOR)
    titles = re.findall(r'<h2 id="at-\d+">(.*)</h2>', (tmp_path / "out" / "read.html").read_text())
    assert titles == [f"{number} · {title}" for number, (title, _) in CHAPTERS.items()]


@pytest.mark.parametrize(
    "layout",
    [
        {"head": "", "foot": "{number}"},
        {"head": "HARBOUR TALES", "foot": "- {number} -"},
        {"head": "Harbour Tales", "foot": "Page {number} of 9", "feed": "\f"},
        {"head": "Ann Other\nHarbour Tales | {number}", "feed": "\f"},
        {"head": "\nHARBOUR TALES\n", "foot": "\n{number}\n"},
        {"head": "HARBOUR TALES"},
        {"head": "{number}", "foot": "Downloaded from example.org"},
        {"head": "", "feed": "\f"},
    ],
    ids=str,
)
def test_what_the_printed_page_adds_stays_out(tmp_path, layout):
    for height in (7, 11, 16, 23):
        assert sentences(write(tmp_path / "b.txt", printed(**layout, height=height))) == LINES, (
            height
        )


def test_a_footnote_at_the_foot_of_a_page_stays_out(tmp_path):
    text = "Orla lit the cresset1 and went down\n1 A kind of lamp.\n8\n\fto the boat. It left.\n9\n"
    assert sentences(write(tmp_path / "b.txt", text)) == [
        "Orla lit the cresset and went down to the boat.",
        "It left.",
    ]


def test_offsets_lead_to_the_users_file_though_its_words_were_mended(tmp_path):
    source = printed()
    annotate_books(write(tmp_path / "book.txt", source), tmp_path / "out")
    (work,) = read_works(tmp_path / "out")
    for sentence in work.novel:
        span = re.sub(r"\d+ HARBOUR TALES\n", "", source[sentence.start : sentence.end])
        assert span.replace("-\n", "").split() == sentence.text.split()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>CALL ME EARLY, MOTHER.</p>", ["CALL ME EARLY, MOTHER."]),
        ("<p>Introduction</p><p>LONDON. It rained.</p>", ["Introduction", "LONDON.", "It rained."]),
        (
            "<p>A <choice><sic>bote</sic><corr>boat</corr></choice> <del>sank</del>left.</p>",
            ["A boat left."],
        ),
        (
            "<p>It ex<pb/>ploded on the<pb/>quay, the quay.</p>",
            ["It exploded on the quay, the quay."],
        ),
        ("<p>It sank<ref target='#n'>4</ref> in <ref>the bay</ref>.</p>", ["It sank in the bay."]),
        ("<p>It <note><p>One.</p><p>Two.</p></note>sank [Footnote: Or not.].</p>", ["It sank."]),
        (
            "<lg><l>The tide is out,</l><l>The moon is up.</l></lg>",
            ["The tide is out, The moon is up."],
        ),
        ("<p><label>May 2.</label> Rain.</p><p><label>A Title</label></p>", ["May 2.", "Rain."]),
        ("<sp><speaker>Orla</speaker><p>Row.</p></sp><trailer>Finis</trailer>", ["Row."]),
        (
            "<div><p>She said,</p></div><div><head>II</head><p>and left.</p></div>",
            ["She said,", "and left."],
        ),
    ],
)
def test_tei_markup_is_trusted(tmp_path, body, expected):
    assert sentences(write(tmp_path / "b.xml", tei(body))) == expected


def test_a_prologue_and_an_epilogue_are_story_wherever_tei_puts_them(tmp_path):
    front = (
        "<div><head>Preface</head><p>Not so.</p></div><div><head>Prologue</head><p>First.</p></div>"
    )
    back = "<div type='epilogue'><p>Last.</p></div><div type='notes'><note>Not so.</note></div>"
    path = write(tmp_path / "b.xml", tei("<p>Then.</p>", front, back))
    assert sentences(path) == ["First.", "Then.", "Last."]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<p>One&nbsp;day &mdash; <i>not</i> this<br>one.<p>Two.",
            ["One day — not this one.", "Two."],
        ),
        ("It rained<br><br>It stopped.<script>alert('No.')</script>", ["It rained", "It stopped."]),
        ("<nav><a href='a'>Home</a></nav><p>M<sup>r</sup> Orr left.</p>", ["Mr Orr left."]),
        (f"<p>{escape('She wrote <b> & left.')}</p>", ["She wrote <b> & left."]),
        ("<h1>Preface</h1><p>Not so.</p><h2>The Storm</h2><p>It rained.</p>", ["It rained."]),
        ("<h2>Rain</h2><p>It fell.</p><h2>Preface to War</h2><p>So.</p>", ["It fell.", "So."]),
        ("<p>It fell.</p><h2>Notes</h2><h3>On rain</h3><p>Not so.</p>", ["It fell."]),
        ("<font>" * 400 + "<p>It fell.</p>", ["It fell."]),
        ("<p><img alt='I'>t fell.<p><img alt='A map'>So.", ["It fell.", "So."]),
    ],
    ids=range(9),
)
def test_html_gives_what_a_reader_sees_of_the_story(tmp_path, body, expected):
    assert sentences(write(tmp_path / "b.htm", page(body))) == expected


@pytest.mark.parametrize(
    "source",
    [
        "It fell.[^a]\n\n[^a]: Not so,\nnor so.\n\n    Nor this.\n[^b]: Nor that.\n\nSo.",
        "It fell.^[Not [so].]\n\n## Rain {#rain}\n\nSo.",
        "---\ntitle: Rain: A Tale\n...\nIt fell.\n\nSo.",
        "---\nIt fell.\n\n---\n\nSo.",
    ],
    ids=["notes", "inline note", "front matter", "rules"],
)
def test_what_editors_add_to_markdown_stays_out(tmp_path, source):
    assert sentences(write(tmp_path / "b.md", source)) == ["It fell.", "So."]


def test_a_lone_heading_is_the_title_only_near_the_top(tmp_path):
    story = "It fell.\n\n" * 8
    assert read_edition([write(tmp_path / "a.md", f"# Rain {{#top}}\n\n{story}")]).title == "Rain"
    assert read_edition([write(tmp_path / "b.md", f"{story}# Rain\n\n{story}")]).title == ""


@pytest.mark.parametrize("suffix", [".xml", ".xhtml", ".epub"])
def test_entities_are_refused_by_name(tmp_path, suffix):
    source = f'<!DOCTYPE TEI [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>{tei("<p>&b;</p>")}'
    path = write(tmp_path / f"book{suffix}", source)
    if suffix == ".epub":
        write_epub(path, [source])
    with pytest.raises(AficionadosError, match=f"book{suffix} declares .* entity expansion"):
        read_edition([path])


def test_an_archive_is_refused_by_its_unpacked_size(tmp_path):
    path = write_epub(tmp_path / "book.epub", ["<p>It fell.</p>"], [("x", bytes(50_000_001))])
    with pytest.raises(AficionadosError, match=r"book\.epub, once unpacked, is larger .* 50 MB"):
        read_edition([path])


def test_a_locked_epub_is_named(tmp_path):
    lock = '<encryption><CipherReference URI="OPS/text/part%201.xhtml"/></encryption>'
    path = write_epub(tmp_path / "b.epub", ["x"], [("META-INF/encryption.xml", lock)])
    with pytest.raises(AficionadosError, match="DRM"):
        read_edition([path])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("b.epub", "Not a zip.", "not an EPUB"),
        ("b.xml", "<TEI><text>", "not well-formed"),
        ("b.xml", "<recipe/>", "not TEI"),
        ("b.pdf", "%PDF-1.7", "Copy its text"),
        ("b.txt", tei(""), "must be named"),
        ("b.md", "\n", "is empty"),
        ("b.txt", "Frau Orr war in dem Haus, und Herr Lind sah sie an.\n\n" * 20, "not English"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, content, message):
    with pytest.raises(AficionadosError, match=f"{name} .*{message}"):
        annotate_books(write(tmp_path / name, content), tmp_path / "out")


def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path):
    rng, outcomes = random.Random(0), set()
    for form in (as_tei, as_html, as_epub, as_markdown, as_pdf_copy):
        path = form(tmp_path)
        whole = path.read_bytes()
        for _ in range(25):
            at = rng.randrange(len(whole))
            slip = rng.choice([b"<", b"\f", b"-\n", b"\n\n1\n", b"&", b"</p>", b'" ', b"\0"])
            path.write_bytes(whole[:at] + slip + whole[at + len(slip) :])
            try:
                outcomes.add(len(sentences(path)) > 0)
            except AficionadosError as error:
                outcomes.add(path.name in str(error))
    assert outcomes == {True}


def test_a_folder_of_chapters_is_pointed_out(tmp_path, capsys):
    assert len(annotate_books(as_chapters(tmp_path), tmp_path / "out")) == 3
    assert "add --one-book" in capsys.readouterr().err


def test_a_test_novel_is_pointed_out_in_any_format(tmp_path, monkeypatch, capsys):
    probes = held_out.choose_probes({TITLE: " ".join(LINES)})[TITLE].split()
    monkeypatch.setattr(held_out, "_owners", lambda: dict.fromkeys(probes, TITLE))
    annotate_books(as_epub(tmp_path), tmp_path / "out")
    assert f"holds {TITLE}, one of the benchmark's test novels" in capsys.readouterr().err


def test_composed_and_combining_accents_give_one_label(tmp_path):
    text = invented.book().replace("Miss Ormerod", "Zoe\u0308", 20).replace("Miss Ormerod", "Zoë")
    annotate_books(write(tmp_path / "b.txt", text), tmp_path / "out")
    (work,) = read_works(tmp_path / "out")
    assert [list(e.aliases) for e in work.entities if e.label.startswith("zo")] == [["Zoë"]]
    assert "zoë" in [entity.label for entity in work.entities]


@pytest.mark.parametrize(
    ("names", "digest"),
    [
        ("ENG18652 ENG18920 ENG19190", "bc1e9227ef5f322d"),
        ("FRA03802 FRA05101 DEU004 DEU078 SPA1017 SPA2013 POR0035 POR0080", "2adee3f5cd718d1a"),
    ],
    ids=["English", "other languages"],
)
def test_eltec_keeps_the_text_that_offsets_are_frozen_against(shared, names, digest):
    """Building the datasets checks all the files; these have the oddest markup."""
    folder = shared / "mirror" / "COST-ELTeC"
    text = "".join(read_tei(next(folder.rglob(f"{name}*.xml"))).text for name in names.split())
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest

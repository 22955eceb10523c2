"""Files as editors and publishers save them: the story stays whole, and nothing else joins it."""

import zipfile

import pytest

import invented
from aficionados.plumbing.errors import AficionadosError
from aficionados.text.formats.readers import read_document, read_edition
from book_files import page, sentences, tei, write, write_epub

LINES = list(invented.lines(48))
TITLES = ["THE QUAY", "LOW WATER", "A LONG NIGHT", "HOME"]
XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'


def chapters(heading, paragraph, titles=None):
    titles = titles or [f"Chapter {n}" for n in range(1, 5)]
    return [
        heading.format(title) + "".join(map(paragraph.format, LINES[12 * at : 12 * at + 12]))
        for at, title in enumerate(titles)
    ]


def plain(titles=None):
    return chapters("{}\n\n", "{}\n\n", titles)


def html(titles=None):
    return chapters("<h2>{}</h2>", "<p>{}</p>", titles)


def gutenberg(text):
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK BOATS ***\n\n"
    return (
        f"Title: Boats\n\n{marker.format('START')}{text}{marker.format('END')}Copy it freely.\n\n"
    )


A, B, C, D = plain(TITLES)
H = html()
ADVERT = "Each volume of the series is bound in blue cloth."
WHOLE = {
    "two documents.html": page("".join(H[:2])) + page("".join(H[2:])),
    "after the end tag.html": page(H[0]) + "".join(H[1:]),
    "hidden chapters.html": page(H[0] + "".join(f"<div hidden>{c}</div>" for c in H[1:])),
    "hidden tip.html": page('<p style="display: none">Turn on scripts.</p>' + "".join(H)),
    "no body.html": f"<title>Boats</title><main>{''.join(H)}</main>",
    "unclosed note.html": page(
        H[0] + '<div class="footnote"><p class="note"></p>' + "".join(H[1:])
    ),
    "self-closed note.html": page('<div class="footnote"/>' + "".join(html(TITLES))),
    "wrapper named toc.html": page(f'<div id="toc">{"".join(H)}</div>'),
    "chapter with the id of a preface.html": page(
        "".join(
            f'<section id="dedication">{c}</section>' if at == 1 else c
            for at, c in enumerate(html(TITLES))
        )
    ),
    "preformatted.html": page(
        "<pre>{}</pre>".format("".join(plain()).replace("boat", "<i>boat</i>"))
    ),
    "cdata.xhtml": page("".join(chapters("<h2>{}</h2>", "<p><![CDATA[{}]]></p>"))),
    "linked numbers.html": page(
        "".join(chapters('<h2><a href="#c">{}</a></h2>', "<p>{}</p>", "1234"))
    ),
    "numbered paragraphs.html": page(
        "".join(chapters("<h2>{}</h2>", '<p id="v"><a href="#v">7</a> {}</p>'))
    ),
    "bold titles.html": page("".join(chapters("<p><b>{}</b></p>", "<p>{}</p>", TITLES))),
    "titles below numbers.html": page(
        "".join(chapters("<h2>{}</h2><p>A Net and an Oar</p>", "<p>{}</p>"))
    ),
    "the end and advertisements.html": page(
        "".join(H)
        + f"<h2>FINIS</h2><h2>New Books</h2><p>{ADVERT}</p><h3>Sea Tales</h3><p>Buy one.</p>"
    ),
    "advertisements.html": page("".join(H) + f"<h2>The Harbour Library</h2><p>{ADVERT}</p>"),
    "long title page.html": page(
        "<h1>Boats</h1>"
        + "<p>Ninth Impression, June, 1911</p>" * 60
        + "<h2>Uniform with this</h2>"
        + "<p>The Quay Boys Afloat, two shillings</p>" * 30
        + "".join(H)
    ),
    "notes by chapter.html": page(
        "".join(H)
        + "<h2>Notes</h2>"
        + "".join(f"<h3>Chapter {n}</h3><p>1. Mr. Quillon was real.</p>" for n in "12")
    ),
    "author's notes.html": page(
        "".join(f'{c}<div class="author-notes"><p>Thanks for reading!</p></div>' for c in H[:2])
        + "".join(f"{c}<p>Chapter End Notes</p><blockquote>More soon.</blockquote>" for c in H[2:])
    ),
    "notes midway.txt": A + B + "FOOTNOTES:\n\n[1] A lamp.\n\n2. An oar, as some say.\n\n" + C + D,
    "notes with no heading after.txt": A
    + "NOTES\n\n[1] A lamp.\n\n"
    + B.partition("\n\n")[2]
    + C
    + D,
    "chapter called notes.txt": "".join(plain(["THE QUAY", "LOW WATER", "NOTES", "HOME"])),
    "last chapter called the end.txt": "".join(plain([*TITLES[:3], "THE END"])),
    "epilogue after the end.txt": "".join(plain()[:3])
    + "THE END\n\n"
    + plain([*"123", "Epilogue"])[3],
    "contents midway.txt": A + B + "CONTENTS\n\nA long night    3\n\nHome at last    9\n\n" + C + D,
    "prologue with no heading.txt": "".join(plain(["", "Chapter 1", "Chapter 2", "Chapter 3"])),
    "captions in sentences.txt": "".join(plain()).replace(
        " for Captain", " for\n\n[Illustration: The quay.\n\nFrom a sketch.]\n\nCaptain"
    ),
    "second volume.txt": "Preface\n\nA word first.\n\n"
    + "".join(plain(["Chapter 9", "Chapter 1", "Chapter 2", "Chapter 3"])),
    "two volumes.txt": gutenberg(A + B) + gutenberg(C + D),
    "roman pages.txt": "".join(plain()).replace(" the boat", "\n\nxiv\n\nthe boat"),
    "preface above chapters.md": "# Preface\n\nA word first.\n\n"
    + "".join(chapters("## {}\n\n", "{}\n\n", TITLES))
    + "# Afterword\n\nThanks.\n",
    "rules.md": "".join(chapters("## {}\n\n", "{}\n---\n")),
    "indented.md": "".join(chapters("## {}\n\n", "    {}\n\n")).replace("boat", "*boat*"),
    "preface in the body.xml": tei(
        "<div><head>Preface</head><p>A word first.</p></div>"
        + "".join(f"<div>{c}</div>" for c in chapters("<head>{}</head>", "<p>{}</p>"))
    ),
}


@pytest.mark.parametrize("name", WHOLE)
def test_the_story_is_whole_and_alone(tmp_path, name):
    assert sentences(write(tmp_path / name, WHOLE[name])) == LINES


def test_a_preface_in_mid_story_is_kept(tmp_path):
    text = A + B + "PREFACE\n\nHere the second book begins.\n\n" + C + D
    assert "Here the second book begins." in sentences(write(tmp_path / "b.txt", text))


def test_a_short_chapter_with_none_of_the_cast_is_kept_at_either_edge(tmp_path):
    first, last = "The valley lay still.", "Snow came at last."
    contents = "CONTENTS\n\nThe Valley\n\nThe Quay\n\nAfterword\n\n"
    notes = "NOTES\n\n[1] A lamp.\n\n"
    text = f'{contents}THE VALLEY\n\n{first}\n\n"By Jove!"\n\n{A}{B}{C}{D}{notes}WINTER\n\n{last}'
    assert sentences(write(tmp_path / "b.txt", text)) == [first, '"By Jove!"', *LINES, last]


def test_a_chapter_number_that_is_a_link_is_a_chapter(tmp_path):
    edition = read_edition([write(tmp_path / "b.html", WHOLE["linked numbers.html"])])
    assert [chapter.title for chapter in edition.chapters] == list("1234")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<p><img alt="O">RLA ROSE early. Orla ran.', ["ORLA ROSE early.", "Orla ran."]),
        ('<p><img alt="O"><span>rla</span> rose.', ["Orla rose."]),
        ('<div><img alt="O"></div><p>RLA rose.', ["ORLA rose."]),
        ('<img alt="O"><p>ORLA rose. Orla ran.', ["ORLA rose.", "Orla ran."]),
        ('<p><img alt="I">went out. He went in.', ["I went out.", "He went in."]),
        ('<p>She took room <a href="#map">12</a> that day.', ["She took room 12 that day."]),
        ("<p>She said <q>Row</q> to him.", ["She said “Row” to him."]),
        ("<p>He had a coble† too.<p>† A flat boat.<p>So.", ["He had a coble† too.", "So."]),
        ("<p>It fell.<p>* It did.", ["It fell.", "It did."]),
    ],
    ids=range(9),
)
def test_html_gives_the_words_that_a_browser_shows(tmp_path, body, expected):
    assert sentences(write(tmp_path / "b.html", page(body))) == expected


def test_a_page_that_nests_without_end_is_refused(tmp_path):
    with pytest.raises(AficionadosError, match="elements open at once"):
        sentences(write(tmp_path / "b.html", "<div>" * 100_000))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<Come here> she thought.", ["<Come here> she thought."]),
        ("- Is it late?\n- It is.", ["- Is it late?", "- It is."]),
        ("It fell.\n\n1812. That was the year of it.", ["It fell.", "That was the year of it."]),
        ("It <em>fell</em>.<!-- Or not. -->", ["It fell."]),
    ],
    ids=range(4),
)
def test_markdown_keeps_what_only_looks_like_markup(tmp_path, source, expected):
    assert sentences(write(tmp_path / "b.md", source)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Orla <app><rdg>rowed</rdg><rdg>ran</rdg></app> home.", ["Orla rowed home."]),
        ("Orla <app>\n<rdg>ran</rdg>\n<lem>rowed</lem>\n</app> home.", ["Orla rowed home."]),
        (
            "Mr. Quil<choice>\n <sic>lin</sic>\n <corr>lon</corr>\n</choice>’s oar.",
            ["Mr. Quillon’s oar."],
        ),
        (
            "<name><w>Orla</w></name><w>did</w><w>n’t</w><w>row</w><pc>,</pc><w>then</w><pc>.</pc>",
            ["Orla didn’t row, then."],
        ),
        ('<w>Orla</w>\n<w join="right">sun</w>\n<w>bathed</w>\n<pc>.</pc>', ["Orla sunbathed."]),
        ("<said>Row,</said> said Orla. <q> Now! </q>", ["“Row,” said Orla.", "“Now!”"]),
        ("“<said>Row,</said>” she said. <said>“Now!”</said>", ["“Row,” she said.", "“Now!”"]),
        ('She said <said direct="false">it was late</said>.', ["She said it was late."]),
        (
            "He asked:<lb/><said>―Is it late?</said><lb/><said>―It is.</said>",
            ["He asked:", "―Is it late?", "―It is."],
        ),
        (
            "To <place><location><geo>58.4 -3.1</geo></location>"
            "<placeName> Wick </placeName></place>, then.",
            ["To Wick, then."],
        ),
    ],
    ids=range(10),
)
def test_tei_gives_the_printed_text(tmp_path, body, expected):
    assert sentences(write(tmp_path / "b.xml", tei(f"<p>{body}</p>"))) == expected


def test_tei_includes_are_followed_inside_the_folder(tmp_path):
    write(tmp_path / "parts/two.xml", f'<div {XI}><p>Then.</p><xi:include href="three.xml"/></div>')
    write(tmp_path / "parts/three.xml", "<p>Last.</p>")
    path = write(tmp_path / "b.xml", tei(f'<p>First.</p><xi:include {XI} href="parts/two.xml"/>'))
    assert sentences(path) == ["First.", "Then.", "Last."]


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("../outside.xml", "'../outside.xml', which is outside"),
        ("link.xml", "'link.xml', which is outside"),
        ("file:///outside.xml", "'file:///outside.xml', which is outside"),
        ("missing.xml", "'missing.xml', which is not there"),
        ("b.xml", "b.xml, which is in the book already"),
    ],
)
def test_any_other_include_is_refused_by_name(tmp_path, link, message):
    path = write(tmp_path / "book/b.xml", tei(f'<xi:include {XI} href="{link}"/>'))
    (tmp_path / "book/link.xml").symlink_to(write(tmp_path / "outside.xml", "<p>Private.</p>"))
    with pytest.raises(AficionadosError, match=message):
        sentences(path)


def test_an_epubs_guide_drops_a_title_page_but_not_the_story_beside_it(tmp_path):
    guide = '<reference type="title-page" href="text/part%202.xhtml"/>'
    for parts in (H, html(TITLES)):
        files = ["<p>A tale of the sea, in two parts.</p>" + "".join(parts[:2]), "".join(parts[2:])]
        assert sentences(write_epub(tmp_path / "b.epub", files, guide=guide)) == LINES


def test_an_epubs_names_are_utf8_without_the_flag(tmp_path):
    path = write_epub(tmp_path / "b.epub", H, stem="étude")
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name.replace("é", "@@"), content)
    path.write_bytes(path.read_bytes().replace(b"@@tude", "étude".encode()))
    assert sentences(path) == LINES


def test_an_epubs_translator_is_no_author(tmp_path):
    metadata = (
        '<dc:title>A Series</dc:title><dc:title id="t">Boats</dc:title>'
        '<meta refines="#t" property="title-type">main</meta><dc:language>en-GB</dc:language>'
        '<dc:creator id="a">Tom Other</dc:creator><meta refines="#a" property="role">trl</meta>'
        "<dc:creator>Ann Other</dc:creator>"
    )
    document = read_document([write_epub(tmp_path / "b.epub", H, metadata=metadata)])
    assert (document.title, document.author, document.language) == ("Boats", "Ann Other", "en")


@pytest.mark.parametrize(
    ("name", "front"),
    [
        ("b.html", "<title>The Project Gutenberg eBook of Boats, by Ann Other.</title>"),
        ("b.html", f"<pre>Author: Ann Other\n{gutenberg('').partition('*** END')[0]}</pre>"),
        ("b.html", "<h1>Boats</h1><h3>By Ann Other</h3>"),
        ("b.md", "# Title: Boats\n\n## Author: Ann Other\n\n## Year: 1901\n\n"),
        ("b.md", "Title: Boats\nAuthor: Ann Other\n\n"),
        ("b.md", "% Boats\n% Ann Other\n\n"),
        ("b.txt", "Title: Boats\nAuthor: Ann Other\n\n"),
    ],
    ids=range(7),
)
def test_a_stated_title_and_author_are_found(tmp_path, name, front):
    path = write(tmp_path / name, front + "".join(plain() if name == "b.txt" else H))
    document = read_document([path])
    assert (document.title, document.author) == ("Boats", "Ann Other")
    assert sentences(path) == LINES


@pytest.mark.parametrize(
    ("name", "title", "author", "first", "last", "absent"),
    [
        (
            "love-among-the-chickens.epub",
            "Love Among the Chickens",
            "P. G. Wodehouse",
            "gentleman",
            "estimate",
            "Postscript",
        ),
        (
            "little-colonels-hero.htm",
            "The Little Colonel's Hero",
            "Annie Fellows Johnston",
            "Tarbaby",
            "locusts",
            "12mo",
        ),
        ("moby-dick.epub", "Moby-Dick", "Herman Melville", "Ishmael", "orphan", "Lamatins"),
        (
            "portrait-of-the-artist.xml",
            "A portrait of the artist as a young man",
            "Joyce, James",
            "moocow",
            "1914",
            "52.64",
        ),
        ("the-duel.md", "The Duel", "Anton Chekhov", "eight", "rain", "1891"),
    ],
    ids=range(5),
)
def test_real_books_give_their_story(shared, name, title, author, first, last, absent):
    edition = read_edition([shared / "books" / name])
    assert (edition.title, edition.author) == (title, author)
    assert first in edition.text[:100] and last in edition.text[-100:]
    assert absent not in edition.text

"""The habits of particular publishers, sites and converters, on an invented story."""

import pytest

import invented
from aficionados.text.formats.readers import read_document
from book_files import page, sentences, tei, write, write_epub

LINES = list(invented.lines(48))
OTHER = "The house on the moor stood empty for years before anybody came to look at the well."


def chapters(heading="<h2>Chapter {}</h2>", paragraph="<p>{}</p>", end=""):
    return [
        heading.format(at + 1) + "".join(map(paragraph.format, LINES[12 * at : 12 * at + 12])) + end
        for at in range(4)
    ]


def plain(heading="Chapter {}\n\n", end=""):
    return chapters(heading, "{}\n\n", end)


def html(**how):
    return page("".join(chapters(**how)))


H = "".join(chapters())
PREVIEW = "<h3>Chapter 1</h3>" + f"<p>{OTHER}</p><p>“Who is there?”</p>" * 4
LINKED_NOTE = '<p><a href="#mark">[1]</a> A barge.</p><p>It has one mast.</p>'
ALONE = {
    "preview after thanks.html": page(
        f"{H}<h2>Acknowledgments</h2><p>I thank you.</p><h2>Excerpt from The Well</h2>{PREVIEW}"
    ),
    "preview.html": page(f"{H}<h2>Read on for a look at The Well</h2>{PREVIEW}"),
    "reading guide.html": page(f"{H}<h2>Discussion Questions</h2><p>Why does she row?</p>"),
    "title classes.html": html(heading='<p class="cn">{}</p><p class="ct">What she saw there</p>'),
    "summaries.html": html(heading='<h2>{}</h2><p class="chapsum">She rows, and he waits.</p>'),
    "epigraph.html": html(heading='<h2>{}</h2><div class="epigraph-rw"><p>All ebbs.</p></div>'),
    "note in a box.html": html(end=f"<div>{LINKED_NOTE}</div>"),
    "old note.html": html(end='<p class="foot">1 (<a href="#m">return</a>) [ A barge.]</p>'),
    "wiki.html": html(
        heading='<div class="ws-noexport">Go on to the next.</div><h2>{}</h2>',
        end='<ol class="references"><li><a href="#cite_ref-1">↑</a> A barge.</li></ol>',
    ),
    "word's comments.html": html(end='<p class="MsoCommentText">Is she too rude here?</p>'),
    "serial.html": html(end='<div>See the end of the chapter for <a href="#e">notes</a></div>'),
    "way back.html": html(end='<p><a href="#toc">Back to the list</a></p>'),
    "id from a title.html": page(
        "".join(chapters('<section id="navigation"><h1>Navigation</h1>', end="</section>"))
    ),
    "long notes.txt": "".join(
        plain(end="FOOTNOTES:\n\n[1] A barge.\n\nIt is flat.\n\n[2] An oar.\n\n")
    ),
    "lettered notes.txt": "".join(plain(end="[A] A barge.\n\n")).replace(" boat", " boat[A]"),
    "underlined.txt": "".join(plain("Chapter {}\n=========\n")),
    "tildes.md": "".join(plain("# Chapter {}\n\n~~~\n\n", end="[^1]: A barge.\n\n")),
    "pandoc.md": "".join(
        plain("# Chapter {}\n\n[]{{#part.xhtml}}\n\n::: {{.letter}}\n", ":::\n\n\\newpage\n\n")
    ).replace("boat", "[boat]{.smallcaps}"),
}


@pytest.mark.parametrize("name", ALONE)
def test_the_story_is_whole_and_alone(tmp_path, name):
    assert sentences(write(tmp_path / name, ALONE[name])) == LINES


@pytest.mark.parametrize(
    ("side", "section"),
    [
        ("frontmatter", "<section><h1>Prologue</h1>"),
        ("backmatter", "<section><h1>Epilogue</h1>"),
        ("bodymatter", '<section epub:type="introduction"><h1>At First</h1>'),
    ],
)
def test_a_frame_is_story_wherever_an_epub_files_it(tmp_path, side, section):
    frame = f'<body epub:type="{side}">{section}' + f"<p>{LINES[0]}</p>" * 9
    files = [H, frame] if side == "backmatter" else [frame, H]
    assert sorted(sentences(write_epub(tmp_path / "b.epub", files))) == sorted(
        LINES + LINES[:1] * 9
    )


def test_a_short_opening_with_none_of_the_cast_is_kept_under_a_chapters_heading(tmp_path):
    text = page(f"<h2>Ten Years Earlier</h2><p>{OTHER}</p><p>{OTHER}</p>{H}")
    assert sentences(write(tmp_path / "b.html", text)) == [OTHER, OTHER, *LINES]


def test_an_excerpt_that_belongs_to_the_story_is_kept(tmp_path):
    *first, last = chapters()
    diary = f"<h2>Excerpt from a Diary</h2><p>{OTHER}</p>"
    assert OTHER in sentences(write(tmp_path / "b.html", page("".join([*first, diary, last]))))
    assert sentences(write(tmp_path / "b.html", page(H + diary))) == [*LINES, OTHER]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["I AM NOT HERE FOR YOU."],
        ["(THE BELL RINGS TWICE.)"],
        ["The board said:", "NO LANDING"],
        ["Yours ever,", "Orla Quillon"],
        ["Orla: where now", "Bram: Home"],
    ],
    ids=range(5),
)
def test_what_only_looks_like_a_title_in_mid_story_is_kept(tmp_path, paragraphs):
    text = "".join(plain(end="\n\n".join([*paragraphs, "So it was.\n\n"])))
    assert paragraphs[-1] in " ".join(sentences(write(tmp_path / "b.txt", text)))


def test_capitals_below_a_heading_are_its_title_only_if_it_has_none(tmp_path):
    line = "IN WHICH SHE ROWS."
    for heading, count in (("Chapter {}", 0), ("Chapter {}. Dusk.", 4)):
        text = html(heading=f"<h2>{heading}</h2><p>{line}</p>")
        assert sentences(write(tmp_path / "b.html", text)).count(line) == count


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("b.html", '<aside class="text-message">Come at nine.</aside>', ["Come at nine."]),
        ("b.html", '<p><img><span style="display:none">T</span>he sun set.', ["The sun set."]),
        ("b.html", '<div class="dropcap">T</div><p>he sun set.', ["The sun set."]),
        ("b.html", '<span class="line">Row on,</span><span class="line">row.', ["Row on, row."]),
        (
            "b.html",
            '<p>He read it.<p class="ct">No landing here.',
            ["He read it.", "No landing here."],
        ),
        ("b.md", "| The tide is out,\n| the boat is in.", ["The tide is out, the boat is in."]),
        ("b.txt", "She chose.\n\n[A] Row home.", ["She chose.", "[A] Row home."]),
    ],
    ids=range(7),
)
def test_what_only_looks_like_apparatus_is_kept(tmp_path, name, source, expected):
    assert sentences(write(tmp_path / name, source)) == expected


NESTED = '<title><title type="main">Boats</title><title type="sub">A Tale</title></title>'
PARTED = "<author><surname>Other</surname><nameLink>de</nameLink><forename>Ann</forename></author>"
STATED = {
    "title page.txt": "Boats\n\nby Ann de Other\n\n" + "".join(plain()),
    "chapters as high.md": "# Boats\n\nby Ann de Other\n\n" + "".join(plain("# Chapter {}\n\n")),
    "pandoc.md": "---\ntitle:\n- {type: main, text: Boats}\n- {type: subtitle, text: A Tale}\n"
    "creator:\n- {role: author, text: Ann de Other}\n- {role: editor, text: Tom}\n---\n"
    + "".join(plain()),
    "site.html": page(
        f'<h1>Boats</h1><div>by <a rel="author">Ann de Other</a></div>{H}',
        "<title>Boats - Sea Stories</title>",
    ),
    "header.html": page(f'<header><h1>Boats</h1><p class="author">Ann de Other</p></header>{H}'),
    "word.html": page(f"<p class=MsoTitle>Boats</p><p>By Ann de Other</p>{H}"),
    **{
        name: tei("".join(map("<p>{}</p>".format, LINES)))
        .replace("<titleStmt>", f"<titleStmt>{title}{PARTED}<!--")
        .replace("</titleStmt>", "--></titleStmt>")
        for name, title in {
            "nested.xml": NESTED,
            "series.xml": '<title level="s">Sea Stories</title><title>Boats</title>',
        }.items()
    },
}


@pytest.mark.parametrize("name", STATED)
def test_a_stated_title_and_author_are_found(tmp_path, name):
    path = write(tmp_path / name, STATED[name])
    document = read_document([path])
    assert (document.title, document.author) == ("Boats", "Ann de Other")
    assert sentences(path) == LINES


SCENE = f"<p>{OTHER}</p>"
NOT_LOST = {
    "after notes.txt": "".join(plain(end=f"NOTES\n\n[1] A barge.\n\n{OTHER}\n\n"))
    + plain("Chapter 5\n\n")[0],
    "linked break.html": html(end=f'<div><p><a href="#s">§</a></p>{SCENE}</div>'),
    "note above a scene.html": html(end=f"<div>{LINKED_NOTE}<div>{SCENE}</div></div>"),
    "centred.html": html(end=f'<blockquote><p class="ct">{OTHER[:-1]}</p></blockquote>'),
    "sentence in a title's class.html": html(heading=f'<h2>{{}}</h2><p class="ct">{OTHER}</p>'),
    "beside a picture.html": html(end=f'<div class="illustration"><img>{SCENE}</div>'),
    "editor's capital.txt": "".join(plain(end=f"“[A] lamp.”\n\n[A] {OTHER}\n\n")),
    "after code.md": "".join(plain(end=f"~~~text\nSo.\n~~~\n\n[{OTHER}](x)\n\n")),
}


@pytest.mark.parametrize("name", NOT_LOST)
def test_doubt_keeps_the_text(tmp_path, name):
    story = " ".join(sentences(write(tmp_path / name, NOT_LOST[name])))
    assert story.count(OTHER[:-1]) == 4 and "(x)" not in story

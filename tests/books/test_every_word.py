"""One invented story, with random headings, notes and breaks, reads the same in every format."""

import random
import re
import textwrap
from collections import Counter
from typing import NamedTuple

import pytest

import invented
from aficionados.text.blocks import sections
from aficionados.text.formats.readers import read_document
from book_files import AUTHOR, TITLE, page, sentences, tei, write, write_epub

PLAIN_TITLES = ["The Storm", "A Long Night", "Low Water", "Old Friends", "The Last Boat", "Home"]
# A chapter may have any of these titles, and is story all the same.
MISLEADING_TITLES = [
    "Notes",
    "The End",
    "Contents",
    "Introduction",
    "Index",
    "Characters",
    "Preface",
]
FRONT = {
    "Preface": "I wrote this book in a lighthouse, and I thank the keeper.",
    "Dedication": "To my aunt, who liked boats.",
    "Introduction": "This edition follows the first printing of the novel.",
}
BACK = {
    "Afterword": "The author thanks each reader of the first edition.",
    "Glossary": "Cresset, an iron lamp on a pole.",
    "About the Author": "She lives by the sea with two cats.",
}


class Paragraph(NamedTuple):
    sentences: list[str]
    note: str  # its mark follows the first sentence
    ends_scene: bool


class Story(NamedTuple):
    front: dict[str, str]
    chapters: list[tuple[list[str], list[Paragraph]]]
    back: dict[str, str]

    @property
    def sentences(self):
        return [s for _, paragraphs in self.chapters for p in paragraphs for s in p.sentences]

    @property
    def words(self):
        matter = [text for pair in (self.front | self.back).items() for text in pair]
        headings = [heading for titles, _ in self.chapters for heading in titles]
        notes = [p.note for _, paragraphs in self.chapters for p in paragraphs]
        return words(" ".join([*matter, *headings, *notes, *self.sentences]))


def words(text):
    return Counter(re.findall(r"[a-z]+", text.lower()))


def invent(seed):
    rng, lines = random.Random(seed), invented.lines(1000, seed)
    style = rng.choice(["Chapter {}", "CHAPTER {}.", "roman", None])
    count = rng.randint(3, 6)
    chapters = []
    for at in range(count):
        # With no numbers, a book's first section is its introduction if it says that it is.
        can_mislead = style or at > 0
        title = rng.choice(
            MISLEADING_TITLES if can_mislead and rng.random() < 0.5 else PLAIN_TITLES
        )
        number = (
            "I II III IV V VI".split()[at] if style == "roman" else style and style.format(at + 1)
        )
        titles = [number, title][: rng.randint(1, 2)] if number else [title]
        paragraphs = [
            Paragraph(
                [next(lines) for _ in range(rng.randint(1, 4))],
                f"A kind of {rng.choice(['lamp', 'net', 'oar'])}." if rng.random() < 0.15 else "",
                rng.random() < 0.15,
            )
            for _ in range(rng.randint(6, 9))
        ]
        chapters.append((titles, paragraphs))
    front, back = (
        dict(rng.sample(list(side.items()), rng.randint(0, 2))) for side in (FRONT, BACK)
    )
    return Story(front, chapters, back)


def pieces(story, rng, heading, paragraph, note_styles, scene_breaks):
    """Write each section. A note's style is its mark, and what follows the paragraph."""

    def matter(side):
        return [heading([title]) + paragraph(text) for title, text in side.items()]

    found, number = matter(story.front), 0
    for titles, paragraphs in story.chapters:
        text = heading(titles)
        for (first, *rest), note, ends_scene in paragraphs:
            mark = below = ""
            if note:
                number += 1
                mark, below = (t.format(n=number, note=note) for t in rng.choice(note_styles))
            text += paragraph(" ".join([first + mark, *rest])) + below
            text += rng.choice(scene_breaks) if ends_scene else ""
        found.append(text)
    return found + matter(story.back)


def as_text(story, rng, folder):
    width = rng.choice([60, 75, 5000])
    notes = [("[{n}]", "[{n}] {note}\n\n"), ("*", "* {note}\n\n"), ("[Footnote: {note}]", "")]
    parts = pieces(
        story,
        rng,
        lambda titles: "".join(f"{title}\n\n" for title in titles),
        lambda text: textwrap.fill(text, width) + "\n\n",
        notes,
        ["* * *\n\n", "-----\n\n", "\n\n"],
    )
    return write(folder / "book.txt", "".join(parts))


def as_markdown(story, rng, folder):
    def paragraph(text):
        return re.sub(r"\b(boat|basket)\b", rng.choice([r"\1", r"*\1*", r"[\1](x)"]), text) + "\n"

    def heading(titles):
        first = rng.choice(["\n## {}\n\n", "\n{}\n---\n\n"]).format(titles[0])
        return first + "".join(f"### {title}\n\n" for title in titles[1:])

    notes = [("[^{n}]", "\n[^{n}]: {note}\n\n"), ("^[{note}]", "")]
    parts = pieces(story, rng, heading, lambda t: "\n" + paragraph(t), notes, ["---\n", "\n***\n"])
    return write(folder / "book.md", "".join(parts))


def html_parts(story, rng):
    def heading(titles):
        first = rng.choice(["<h2>{}</h2>", '<h2><a href="#toc">{}</a></h2>']).format(titles[0])
        styles = ["{}<h3>{}</h3>", '<hgroup>{}<p epub:type="title">{}</p></hgroup>']
        return rng.choice(styles).format(first, titles[1]) if titles[1:] else first

    notes = [
        ('<a href="#n{n}"><sup>{n}</sup></a>', '<aside epub:type="footnote">{note}</aside>'),
        ('<a href="#n{n}">[{n}]</a>', '<p><a href="#r{n}">[{n}]</a> {note}</p>'),
        ('<span class="sidenote">{note}</span><span class="pagenum" id="p{n}"/>', ""),
        ("*", "<p>*{note}</p>"),
    ]
    tags = ["<p>{}</p>", "<p>{}", "<div>{}</div>", "<blockquote><p><i>{}</i></p></blockquote>"]
    return pieces(
        story, rng, heading, lambda t: rng.choice(tags).format(t), notes, ["<hr/>", "<p>* * *</p>"]
    )


def as_html(story, rng, folder):
    parts = html_parts(story, rng)
    return write(
        folder / "book.html", rng.choice([page("".join(parts)), "".join(map(page, parts))])
    )


def as_epub(story, rng, folder):
    return write_epub(folder / "book.epub", html_parts(story, rng))


def as_tei(story, rng, folder):
    def paragraph(text):
        choice = r"<choice>\n <sic>bote</sic>\n <corr>\1</corr>\n</choice>"
        forms = [r"\1", choice, r"<app><rdg>\1</rdg><rdg>ship</rdg></app>", r'<pb n="7"/>\1']
        return "<p>{}</p>".format(re.sub(r"\b(boat|basket)\b", rng.choice(forms), text))

    notes = [("<note>{note}</note>", ""), ('<ref target="#n{n}">{n}</ref>', "<note>{note}</note>")]
    parts = pieces(
        story,
        rng,
        lambda titles: "".join(f"<head>{t}</head>" for t in titles),
        paragraph,
        notes,
        ['<milestone unit="scene"/>'],
    )
    return write(folder / "book.xml", tei("".join(f"<div>{part}</div>" for part in parts)))


@pytest.mark.parametrize("form", [as_text, as_markdown, as_html, as_epub, as_tei])
def test_the_story_comes_back_whole_and_the_sections_hold_every_word(tmp_path, form):
    for seed in range(20):
        story = invent(seed)
        path = form(story, random.Random(seed), tmp_path)
        assert sentences(path) == story.sentences, seed
        document = read_document([path])
        found = sections(document.blocks)
        assert sorted(at for s in found for at in s.places) == list(range(len(document.blocks)))
        assert not story.words - words(" ".join(section.text for section in found)), seed
        if form in (as_epub, as_tei):
            assert (document.title, document.author) == (TITLE, AUTHOR)

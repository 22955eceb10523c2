"""Books in other languages than English, and books that their users have marked."""

import pytest
from typer.testing import CliRunner

import aficionados
import invented
import toy_models
from aficionados.books import annotate_books
from aficionados.cli import app
from aficionados.dataset.novels import read_works
from aficionados.plumbing.errors import AficionadosError
from book_files import page, sentences, write, write_epub

# A preface's heading and text, two chapters' headings, the last words, and two sentences.
BOOKS = {
    "fr": (
        "Avant-propos", "Ce roman fut écrit en hiver.", "Chapitre premier", "Tome second", "FIN",
        "Alors Lucie dit à Marcel que la barque était dans le port.",
        "Mais Marcel ne répondit pas, et Lucie partit avec lui.",
    ),
    "de": (
        "Vorwort", "Dieser Roman entstand im Winter.", "Erstes Kapitel", "2. Kapitel", "Ende",
        "»Das Boot ist nicht da,« sagte Lotte zu Konrad.",
        "Aber Konrad sah sie nicht an, und Lotte ging mit ihm.",
    ),
    "es": (
        "Prólogo", "Esta novela se escribió en invierno.", "Capítulo primero", "CAPÍTULO II", "FIN",
        "Entonces Lucía dijo a Marcelo que el barco estaba en el puerto.",
        "Pero Marcelo no respondió, y Lucía se fue con él.",
    ),
    "pt": (
        "Prefácio", "Este romance foi escrito no inverno.", "Capítulo I", "Segunda parte", "FIM",
        "Então Luiza disse a Marcello que o barco não estava no porto.",
        "Mas Marcello não respondeu, e Luiza foi com elle.",
    ),
}  # fmt: skip


def book(language, heading="{}\n\n", paragraph="{}\n\n"):
    title, preface, first, second, end, *lines = BOOKS[language]
    chapter = "".join(map(paragraph.format, lines * 6))
    parts = [(title, paragraph.format(preface)), (first, chapter), (second, chapter)]
    story = "".join(heading.format(title) + text for title, text in parts)
    return story + paragraph.format(end) + paragraph.format(preface)


@pytest.mark.parametrize("language", BOOKS)
def test_headings_and_matter_are_known_in_each_language(tmp_path, language):
    expected = list(BOOKS[language][-2:]) * 12
    assert sentences(write(tmp_path / "b.txt", book(language)), language) == expected
    html = book(language, "<h2>{}</h2>", "<p>{}</p>")
    stated = f"<dc:language>{language}-XX</dc:language>"
    assert sentences(write_epub(tmp_path / "b.epub", [html], metadata=stated)) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.md", "---\nlang: fr\n---\n" + book("fr", "## {}\n\n")),
        (
            "b.html",
            page(book("fr", "<h2>{}</h2>", "<p>{}</p>")).replace("<html", '<html lang="fr"'),
        ),
        (
            "b.txt",
            "Language: French\n\n*** START OF THE PROJECT GUTENBERG EBOOK 1 ***\n\n" + book("fr"),
        ),
    ],
    ids=["Markdown", "HTML", "Gutenberg"],
)
def test_a_stated_language_is_used_and_stored(tmp_path, name, text):
    annotate_books(write(tmp_path / name, text), tmp_path / "out")
    (work,) = read_works(tmp_path / "out")
    assert work.info.language == "fr"
    assert {e.label for e in work.entities if e.category == "proper"} == {"lucie", "marcel"}
    assert 'lang="fr"' in (tmp_path / "out" / "read.html").read_text()


def test_the_option_overrules_the_metadata(tmp_path):
    path = write(tmp_path / "b.md", "---\nlang: en\n---\n" + book("es", "## {}\n\n"))
    run = CliRunner().invoke(
        app, ["annotate", f"{path}", "--language=es", f"--output={tmp_path}/o"]
    )
    assert run.stdout == "Work 1: b.md, 24 sentences, 2 characters\n"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (book("de"), {}, "not English, as was assumed, but German.* --language de"),
        (invented.book(), {"language": "fr"}, "not French.* --language en"),
        ("Člověk přišel domů pozdě večer.\n\n" * 20, {}, "--language takes .* --marked"),
        (book("fr"), {"language": "cs"}, "Unknown --language 'cs'"),
        (invented.book(), {"marked": True}, "has no name marked"),
        ("Then $orla$ told $bram$ to row.\n\n" * 20, {}, "Add --marked"),
    ],
    ids=range(6),
)
def test_a_book_is_never_silently_read_in_the_wrong_way(tmp_path, text, options, message):
    with pytest.raises(AficionadosError, match=message):
        annotate_books(write(tmp_path / "b.txt", text), tmp_path / "out", **options)


def test_a_marked_book_in_any_language_is_scored_and_corrected(tmp_path):
    lines = "Ten člověk $Jan Novák$ měl $5 a #člun#. $stará_eva$ spala.\n\nA $Jan$ odešel.\n\n"
    path, out = write(tmp_path / "b.txt", lines * 12), tmp_path / "out"
    annotate_books(path, out, marked=True)
    table = out / "cast.csv"
    table.write_text(table.read_text().replace("Jan,jan,", "Jan,jan_novák,"))
    annotate_books(path, out, marked=True)
    (work,) = read_works(out)
    assert work.info.language == "und"
    assert [s.text for s in work.novel[:2]] == [
        "Ten člověk Jan Novák měl $5 a člun.",
        "Stará Eva spala.",
    ]
    assert {e.label: e.aliases for e in work.entities} == {
        "jan_novák": {"Jan Novák": 12, "Jan": 12},
        "stará_eva": {"Stará Eva": 12},
        "člun": {"člun": 12},
    }
    assert (
        aficionados.evaluate(toy_models.bag, data=out, cache=False).scores[
            "doppelganger.proper.mrr"
        ]
        == 1
    )


def test_the_papers_form_of_a_sentence_a_line_comes_back_as_it_was(tmp_path):
    text = "then $mr_orr$ rowed the #boat#\n$tilda$ mended a #net# for him\n" * 12
    annotate_books(write(tmp_path / "b.txt", text), tmp_path / "out", marked=True)
    assert (tmp_path / "out" / "marked.txt").read_text() == text

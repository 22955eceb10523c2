"""French, German, Spanish and Portuguese, on invented stories."""

import random
import shutil
from functools import cache
from pathlib import Path

import pytest

from aficionados.annotate import Book, annotate_work, annotate_works, batch
from aficionados.core.context import MASK, Context
from aficionados.core.language import LANGUAGES, detect_language, get_language
from aficionados.core.protocols import Protocol
from aficionados.core.records import WorkInfo
from aficionados.core.selection import mask, matchings
from aficionados.dataset.audit import audit
from aficionados.dataset.held_out import phrases, words
from aficionados.leaderboard.edits import edited
from aficionados.plumbing.errors import AficionadosError
from aficionados.text.sentences import sentence_spans
from code_dependencies import ROOT, imported_by

FRAMES = {
    "fr": (
        "— La soupe est froide, dit {}.",
        "Puis {} ouvrit une fenêtre et regarda les chevaux qui passaient dans la cour.",
        "Le chien suivit {} dans son jardin, parce que la nuit tombait sur les toits du village.",
    ),
    "de": (
        "»Die Suppe ist kalt«, sagte {}.",
        "Dann öffnete {} ein Fenster und sah den Pferden nach, die auf dem Hof standen.",
        "Am Abend schrieb {} einen Brief, und der Hund schlief in seinem Garten.",
    ),
    "es": (
        "-La sopa está fría -dijo {}.",
        "Luego {} abrió una ventana y miró los caballos que pasaban por el patio de la casa vieja.",
        "Aquella noche {} escribió una carta en su jardín.",
    ),
    "pt": (
        "-- A sopa está fria -- disse {}.",
        "Depois {} abriu uma janela e viu os cavalos que passavam no largo com os moços da quinta.",
        "Naquela noite {} escreveu uma carta no seu jardim.",
    ),
}
CASTS = {
    "fr": [
        {"Agathe", "mademoiselle Agathe"},
        {"M. de Varenne", "le comte de Varenne"},
        {"madame de Varenne"},
        {"d'Orgemont"},
        {"M. de R..."},
    ],
    "de": [{"Ottilie"}, {"Herr von Brenkow", "Brenkow"}, {"Frau von Brenkow"}, {"Herr Vogel"}],
    "es": [{"Rosa", "Rosita"}, {"don Blas", "D. Blas Quiroga Pardo", "Quiroga"}, {"doña Inés"}],
    "pt": [{"D. Rita", "Ritinha"}, {"o sr. Barbosa", "Barboza"}, {"o padre Amaro"}],
}
MORE = {
    "fr": [
        "On parlait d'Agathe.",
        "Il salua au passage le valet du comte de Varenne.",
        "Chez nous, les Varenne dînent tard.",
        *["Il revenait de Montluçay, et retournait à Montluçay."] * 8,
    ],
    "de": [
        "Er fand Ottiliens Hut im Gras.",
        "Er fand Brenkows Hut im Gras.",
        "Am 3. Mai kam Hr. Vogel zurück.",
        "Er wußte, daß Ottilie Brenkow liebte.",
        *["Später sprach Ottilie lange mit Brenkow."] * 3,
        "Dort wohnten die beiden Brenkows.",
        *["Sie wohnten in Kleinau, und fuhren oft nach Kleinau."] * 8,
    ],
    "es": ["Nadie vio a Blasito.", *["Vivían en Valdemora, y nada pasaba en Valdemora."] * 8],
    "pt": ["Ninguém viu o chapéu do padre Amaro.", *["Moravam em Valbom, sempre em Valbom."] * 8],
}


def book(language, paragraphs):
    return Book(
        WorkInfo(1, "Invented", language=language), "\n\n".join(paragraphs), "", False, True
    )


@cache
def story(language):
    names = sorted(name for aliases in CASTS[language] for name in aliases)
    made = [frame.format(name) for frame in FRAMES[language] * 4 for name in names]
    random.Random(0).shuffle(made)
    return book(language, [*made, *MORE[language]])


@cache
def annotated(language):
    return annotate_work(story(language))


@pytest.mark.parametrize("language", CASTS)
def test_the_cast_has_whole_people_and_no_place_or_noun(language):
    work = annotated(language)
    expected = set().union(*CASTS[language])
    found = [set(e.aliases) & expected for e in work.entities if e.category == "proper"]
    assert sorted(map(sorted, found)) == sorted(map(sorted, CASTS[language]))
    assert audit([(work, story(language).novel, "")])["works"] == 1
    nouns = {e.label for e in work.entities if e.category == "common"}
    assert nouns & {"fenêtre", "fenster", "ventana", "janela"}
    contexts = [c for test in matchings(work, Protocol()) for group in test.a for c in group]
    assert {context.language for context in contexts} == {language}


@pytest.mark.parametrize(
    ("language", "sentence", "shown"),
    [
        ("fr", "On parlait d'Agathe.", "On parlait de [MASK]."),
        ("fr", "Il salua", "Il salua au passage le valet de [MASK]."),
        ("fr", "Chez nous", "Chez nous, les quelqu'un dînent tard."),
        ("de", "Er fand Ottiliens", "Er fand [MASK]s Hut im Gras."),
        ("de", "Er fand Brenkows", "Er fand [MASK]s Hut im Gras."),
        ("de", "Dort wohnten", "Dort wohnten die beiden jemand."),
        ("de", "Er wußte", "Er wußte, daß [MASK] jemand liebte."),
        ("de", "Am 3.", "Am 3. Mai kam [MASK] zurück."),
        ("es", "Nadie vio", "Nadie vio a alguien."),
        ("pt", "Ninguém viu", "Ninguém viu o chapéu de [MASK]."),
    ],
)
def test_no_form_of_a_name_is_left(language, sentence, shown):
    found = next(s for s in annotated(language).novel if s.text.startswith(sentence))
    label = next((m.label for m in found.mentions if m.category == "proper"), "nobody")
    assert mask(found, ("proper", label), True, language).text == shown


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("fr", ["« Ah ! Marie, venez ! »", "M. Le Gall sortit.", "« Où ? » dit M. de G... M..."]),
        ("de", ["»Komm!«", "Am 3. Mai sah er Hrn. v. Brenkow.", "„Wo?“ fragte sie."]),
        ("es", ["Vino el Sr. D. Blas.", "¿Quién es?", "¡Ay! Rosa lloraba."]),
        ("pt", ["Chegou o sr. Barbosa com a sr.ª D. Rita.", "Quem é? -- perguntou."]),
    ],
)
def test_sentences_end_by_the_marks_of_their_language(language, sentences):
    text = " ".join(sentences)
    assert [text[a:b].strip() for a, b in sentence_spans(text, 0, len(text), language)] == sentences


@pytest.mark.parametrize("language", CASTS)
def test_any_jumble_passes_the_audit(language):
    pieces = " ".join(MORE[language][:3] + list(FRAMES[language])).split()
    pieces += [*"- -- « » ' ! XIV La B... St. 7-25".split(), *sorted(set().union(*CASTS[language]))]
    choose = random.Random(0).choices
    jumble = [" ".join(choose(pieces, k=9)).replace(" - ", "-") for _ in range(250)]
    source = book(language, jumble)
    assert audit([(annotate_work(source), source.novel, "")])["works"] == 1


@pytest.mark.parametrize("language", CASTS)
def test_a_story_shows_its_language_and_has_phrases_for_the_training_guard(language):
    text = words(story(language).novel)
    assert detect_language(text) == language
    assert phrases(text)


def test_a_text_in_no_known_language_is_not_taken_for_one():
    assert detect_language("kissa istui ikkunalla ja katseli sadetta".split()) is None


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "Il vit [MASK], mais se tut.", "Puis il vit [MASK], pourtant se tut."),
        ("de", "Er sah [MASK] oft.", "Aber er sah [MASK] häufig."),
        ("es", "No vio a [MASK] nunca.", "Luego no vio a [MASK] jamás."),
        ("pt", "Não viu [MASK] nunca.", "Depois não viu [MASK] jamais."),
    ],
)
def test_a_context_is_edited_in_its_own_language(language, text, expected):
    def context(text):
        return Context(text, text.index(MASK), text.index(MASK) + len(MASK), True, language)

    assert edited(context(text), "Then") == context(expected)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_customs_of_titles_name_only_listed_titles(code):
    titles = get_language(code).titles
    named = titles.stations | titles.elders | titles.familiar | titles.addresses
    named |= titles.before_particles | titles.before_first_names | titles.before_either
    assert named.union(*titles.rivals) <= {title.name for title in titles.spellings.values()}


def test_an_unknown_language_is_refused_by_name():
    with pytest.raises(AficionadosError, match="'fra'"):
        annotate_work(book("fra", ["Il pleut."]))


def test_the_cache_tells_languages_apart():
    spanish = story("es")
    as_french = Book(WorkInfo(1, "Invented", language="fr"), spanish.novel, story_only=True)
    first, second = annotate_works([spanish, as_french])
    assert first == annotated("es")
    assert second.entities != first.entities


def test_the_cache_key_covers_all_that_the_annotator_imports_and_its_data(tmp_path):
    package = Path("src/aficionados")
    folders = {path.relative_to(package).parts[0] for path in imported_by("aficionados.annotate")}
    assert folders <= set(batch._DECIDING)
    for copy in ("same", "changed"):
        shutil.copytree(ROOT / package / "core/languages", tmp_path / copy / "core/languages")
    (tmp_path / "changed/core/languages/pt/titles.yaml").write_text("male: mr")
    assert batch._source_hash(tmp_path / "same") != batch._source_hash(tmp_path / "changed")

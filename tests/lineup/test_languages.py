"""Line-ups in French, German, Spanish and Portuguese, and the task that averages them."""

from collections import Counter

import numpy as np
import pytest

import aficionados
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.benchmark.tasks import get_task
from aficionados.dataset.lineup.suspects import suspects
from lineup import village

TASK = "lineup-multilingual"
PLAIN = {
    "fr": "Le jour {n}, on vit {name} sur la route du moulin.",
    "de": "Am Tage {n} sah man {name} auf dem Weg zur Mühle.",
    "es": "El día {n} cruzó {name} el camino del molino.",
    "pt": "No dia {n} passou {name} pelo caminho do moinho.",
}
TITLES = {"fr": "M.", "de": "Herr", "es": "don", "pt": "dom"}


def only_suspect(language, name, more):
    lines = [PLAIN[language].format(n=n, name=name) for n in range(30)]
    work = village.annotated([*lines, *more], [name], language=language)
    return next(iter(suspects(work)), None)


@pytest.mark.parametrize(
    ("language", "sign", "gender"),
    [
        ("fr", "Zélor était tombée devant la porte {n}.", "f"),
        ("fr", "Zélor comprit alors qu'il avait perdu {n} francs.", "m"),
        ("de", "Zélor nahm seinen Hut und {n} Taler.", "m"),
        ("de", "Komm doch um {n}, liebe Zélor!", "f"),
        ("es", "Zélor estaba muy cansada a las {n}.", "f"),
        ("es", "Hablaron del Zélor hasta las {n}.", "m"),
        ("pt", "Falaram da Zélor até às {n}.", "f"),
        ("pt", "Zélor ficou calado até às {n}.", "m"),
    ],
)
def test_gender_is_read_from_agreement(language, sign, gender):
    assert only_suspect(language, "Zélor", []) is None
    signs = [sign.format(n=n) for n in range(4)]
    assert only_suspect(language, "Zélor", signs).character.gender == gender


@pytest.mark.parametrize(
    ("language", "name", "form", "line"),
    [
        ("fr", "Mlle Ursule", "Ursulette", "Mlle Ursule, qu'on nommait {}, entra dans la salle."),
        ("fr", "Mlle Ursule", "URSULE", "Mlle Ursule ferma le cahier d'{} et sortit de là."),
        ("de", "Frau Grete", "Gretchen", "Frau Grete hieß im ganzen Dorf nur das {}."),
        ("de", "Frau Grete", "Gretens", "Frau Grete fand {} Brief in der alten Lade."),
        ("de", "Herr Zelor", "Zelorsche", "Herr Zelor trat in das {} Haus am Markt."),
        ("es", "doña Paca", "Paquita", "A doña Paca la llamaban todos {} en el pueblo."),
        ("es", "don Julián", "Julianito", "A don Julián le decían {} cuando era niño."),
        ("pt", "dona Rosa", "Rosinha", "A dona Rosa chamavam todos {} lá na aldeia."),
        ("pt", "dom Affonso", "Afonsinho", "Ao dom Affonso chamavam todos {} lá na aldeia."),
    ],
)
def test_no_form_of_a_name_is_left_in_a_sentence(language, name, form, line):
    found = (only_suspect(language, name, [line.format(word)]) for word in ("Vexil", form))
    kept = [len(suspect.halves[1]) for suspect in found]
    assert kept == [16, 15]


def test_a_first_name_needs_one_sign_in_the_text_to_confirm_it():
    assert only_suspect("es", "Zelora", []) is None
    assert only_suspect("es", "Zelora", ["Zelora quedó callada."]).character.gender == "f"
    assert only_suspect("pt", "Sr.ª Zélor", []).character.gender == "f"


def test_an_elision_does_not_tell_how_the_name_begins():
    suspect = only_suspect(
        "fr", "Odile", [f"La chère Odile parla d'Odile {n} fois." for n in range(4)]
    )
    assert "La chère [MASK] parla de [MASK] 0 fois." in [c.text for c in suspect.halves[1].values()]


@pytest.fixture(scope="module")
def languages(tmp_path_factory):
    """Two French novels and one of each other language, whose words are English but for titles."""
    root = tmp_path_factory.mktemp("languages") / "dataset"
    root.mkdir()
    novels = [
        village.novel(n, [name.replace("Mr.", TITLES[code]) for name in village.MEN], language=code)
        for n, code in enumerate(["pt", "fr", "de", "fr", "es"], 1)
    ]
    village.write(root, "lineup_multilingual", {"test": novels})
    return root


def test_the_headline_is_the_mean_over_languages_and_the_cards_number(
    languages, card_examples, capsys
):
    result = aficionados.evaluate(village.embed, data=languages, tasks=TASK)
    own = [result.scores[f"{TASK}.{code}.accuracy"] for code in TITLES]
    assert result.scores[f"{TASK}.accuracy"] == pytest.approx(np.mean(own))
    assert [result.scores[f"{TASK}.{code}.items"] for code in TITLES] == [48, 24, 24, 24]
    assert {f"{TASK}.accuracy", f"{TASK}.fr.accuracy"} <= result.intervals.keys()
    headline = get_task(TASK).metrics(result.tasks[TASK].items)["accuracy"]
    assert headline.of(np.eye(5))[[2, 4, 0]] == pytest.approx(own[1:])
    exec(card_examples(languages / "lineup_multilingual")[0], {"embed": village.bag_of_words})
    assert float(capsys.readouterr().out) == pytest.approx(np.mean(own))


def test_one_language_runs_alone_and_its_contexts_say_so(languages):
    seen = set()

    def embed(contexts):
        seen.update(context.language for context in contexts)
        return village.embed(contexts)

    result = aficionados.evaluate(embed, data=languages, tasks=TASK, language="de")
    assert seen == {"de"} and f"{TASK}.fr.accuracy" not in result.scores
    assert "language de" in result.coverage(TASK)


def test_each_language_has_its_frozen_questions():
    items = [i for i in frozen_items(TASK, "standard").items.values() if i["sentences"] == 8]
    for code in TITLES:
        own = [item for item in items if item["language"] == code]
        assert 500 <= len(own) < 650
        assert set(Counter(item["answer"] for item in own).values()) == {len(own) // 4}

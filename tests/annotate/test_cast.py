"""The annotator's rules, on invented books."""

import random

import pytest

from aficionados.annotate import Book, annotate_work, annotate_works, batch, corrections
from aficionados.annotate.names import Name, parse_name
from aficionados.annotate.nouns import choose_nouns
from aficionados.core.records import WorkInfo
from aficionados.core.selection import mask
from aficionados.dataset.audit import audit
from aficionados.plumbing.errors import AficionadosError

FRAMES = (
    '"The kettle is cold," said {}.',
    "Then {} opened the window and watched the horses.",
    "That evening {} wrote a letter by the fire.",
    "The dog followed {} into the garden.",
)


def lines(*counts):
    """Sentences that name each person so many times, mixed evenly."""
    made = [FRAMES[n % len(FRAMES)].format(name) for name, times in counts for n in range(times)]
    random.Random(0).shuffle(made)
    return made


def book(sentences, page="", title="An Invented Book", **options):
    return Book(WorkInfo(1, title), "\n\n".join(sentences), page, **options)


def cast(work):
    return {e.label: set(e.aliases) for e in work.entities if e.category == "proper"}


def marks(sentences, opening):
    sentence = next(s for s in sentences if s.text.startswith(opening))
    return [
        (sentence.text[m.start : m.end], m.label)
        for m in sentence.mentions
        if m.category != "common"
    ]


FAMILY = [
    *lines(
        ("Mr. Thorne", 14),
        ("Mrs. Thorne", 14),
        ("Elizabeth", 40),
        ("Lizzy", 8),
        ("Elizabeth Thorne", 3),
        ("Miss Thorne", 8),
        ("Captain Razumov", 12),
        ("Razumov", 12),
        ("the Captain", 8),
        ("the Tinker", 16),
        ("Mr. Oakes", 10),
    ),
    *["They lived at Highmoor, and nothing ever happened in Highmoor."] * 12,
    *["In the spring the Thornes came home."] * 12,
    "Nobody had seen Mrs. Thorne's basket.",
    "A carriage stopped at Thorne Hall.",
    "Somebody cried ELIZABETH from the stairs.",
    "It cost $5, and the label read #7 [MASK] in red.",
    "Will the horses watch the gate?",
]
PAGE = """The story follows Elizabeth Thorne and her suitor Razoumoff.
It was written by Elizabeth Quillfeather, and the film starred Horace Bramblewick in London.
Critics quote Mrs Thorne often.
Its sequel was ThorneAgain, about the Razumovs.
"""


@pytest.fixture(scope="module")
def family(own_cache):
    return annotate_work(book(FAMILY, PAGE))


def test_the_cast_has_whole_people_and_no_place_family_or_minor_name(family):
    assert cast(family) == {
        "elizabeth_thorne": {"Elizabeth", "ELIZABETH", "Lizzy", "Elizabeth Thorne", "Miss Thorne"},
        "captain_razumov": {"Captain Razumov", "Razumov", "the Captain"},
        "mr_thorne": {"Mr. Thorne"},
        "mrs_thorne": {"Mrs. Thorne"},
        "tinker": {"the Tinker"},
    }


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("Nobody had seen", [("Mrs. Thorne", "mrs_thorne")]),
        ("In the spring", [("Thornes", "")]),
        ("A carriage", [("Thorne", "")]),
        ("Then Mr. Oakes", [("Mr. Oakes", "")]),
        ("They lived", []),
        ("Will the", []),
        ("It cost $5, and the label read #7 [MASK] in red.", []),
    ],
)
def test_spans_in_the_novel(family, opening, expected):
    assert marks(family.novel, opening) == expected


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("The story", [("Elizabeth Thorne", "elizabeth_thorne"), ("Razoumoff", "captain_razumov")]),
        ("It was", [("Elizabeth Quillfeather", ""), ("Horace Bramblewick", "")]),
        ("Critics", [("Mrs Thorne", "mrs_thorne")]),
        ("Its sequel", [("ThorneAgain", ""), ("Razumovs", "")]),
    ],
)
def test_spans_on_the_page(family, opening, expected):
    assert marks(family.wikipedia, opening) == expected


def test_the_title_of_the_book_is_not_its_heroine():
    page = "Elizabeth is a novel of the moors.\nOne winter Elizabeth loses her way.\n"
    work = annotate_work(book(FAMILY, page, title="Elizabeth"))
    assert [m.category for s in work.wikipedia for m in s.mentions] == ["person", "proper"]


def test_nouns_go_by_part_of_speech_and_lemma(family):
    nouns = {e.label: e for e in family.entities if e.category == "common"}
    assert set(nouns["horse"].aliases) == {"horses"}
    assert not {"nothing", "nobody", "somebody", "watch", "will"} & set(nouns)
    assert sum(noun.frequency_matched for noun in nouns.values()) == len(cast(family))


def test_a_matched_noun_is_listed_though_it_is_not_among_the_commonest():
    counts = {f"noun{rank}": 1000 - rank for rank in range(100)} | {"rare": 12, "rarer": 2}
    chosen = choose_nouns(counts, [990, 11])
    assert len(chosen) == 61
    assert [lemma for lemma, matched in chosen.items() if matched] == ["noun10", "rare"]


def test_brothers_stay_apart_and_their_shared_surname_is_only_hidden():
    story = lines(("Henry Vane", 20), ("Arthur Vane", 20), ("Vane", 12))
    work = annotate_work(book(story))
    assert set(cast(work)) == {"henry_vane", "arthur_vane"}
    bare = [
        s
        for s in work.novel
        if "Vane" in s.text and "y Vane" not in s.text and "r Vane" not in s.text
    ]
    assert any(m.category == "person" for s in bare for m in s.mentions)
    assert not any("Vane" in mask(s, ("common", "dog"), hide_names=True).text for s in bare)


def test_a_father_is_not_the_son_whom_he_meets():
    story = lines(("George", 20), ("George Vane", 4), ("Mr. Vane", 20))
    assert len(cast(annotate_work(book(story)))) == 1
    story += ["At noon Mr. Vane and George left."] * 4
    assert set(cast(annotate_work(book(story)))) == {"george_vane", "mr_vane"}


def test_a_patronymic_and_a_diminutive_are_one_person():
    names = ("Dmitri Petrovitch", "Mitya", "Orlov", "Dmitri Petrovitch Orlov")
    work = annotate_work(book(lines(*zip(names, (14, 14, 14, 2), strict=True))))
    assert list(cast(work).values()) == [set(names)]


def test_a_surname_that_names_a_kind_of_place_is_still_a_name():
    story = ["The dog followed Mr. Thomas Hall into the garden."] * 12
    assert cast(annotate_work(book(story))) == {"mr_thomas_hall": {"Mr. Thomas Hall"}}


def test_the_capital_that_begins_a_verse_is_no_name():
    verse = (
        "The spear of Orlan broke, and then\nSwift Orlan spoke, and all his men\nSwift as the wind"
    )
    work = annotate_work(book([f"{verse} were swift to go."] * 8))
    assert cast(work) == {"orlan": {"Orlan"}}


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        ("M. de Vère", Name("mr", ("vere",))),
        ("MR. VERE", Name("mr", ("vere",))),
        ("Rev. Mr. J. Vere", Name("reverend", ("vere",))),
        ("Madame de Saint-Loup", Name("mrs", ("st-loup",))),
        ("the Duke of Kent", Name("duke", ("kent",))),
        ("Miss King", Name("miss", ("king",))),
    ],
)
def test_wordings_of_a_name(wording, name):
    assert parse_name(wording) == name


@pytest.mark.parametrize("seed", range(5))
def test_any_jumble_of_names_and_marks_passes_the_audit(seed):
    pieces = "Mr. Mrs. Miss the The Thorne THORNE Elizabeth de of said St. One J. 7-25 é"
    pieces += " - -- , . ! ’s “ ”"
    choose = random.Random(seed).choices
    jumble = [" ".join(choose(pieces.split(), k=12)).replace(" - ", "-") for _ in range(120)]
    source = book([*FAMILY[:60], *jumble], "\n".join(jumble[:30]))
    assert audit([(annotate_work(source), source.novel, source.page)])["works"] == 1


def test_a_book_without_names_has_no_cast():
    assert cast(annotate_work(book(["It rained."]))) == {}
    assert annotate_work(book([])).entities == []


def corrected(tmp_path, *rows):
    table = tmp_path / "cast_corrections.tsv"
    table.write_text("header\n" + "".join("\t".join(("1", *row)) + "\n" for row in rows))
    read = tuple(corrections.read_corrections(1, table))
    return annotate_work(book(FAMILY, PAGE, corrections=read))


def test_corrections_apply_in_order(tmp_path, capsys):
    work = corrected(
        tmp_path,
        ("join", "Razumov; Tinker; Nobody Known"),
        ("split", "Lizzy; Miss Thorne"),
        ("unsure", "Captain"),
        ("minor", "Mr. Thorne"),
        ("thing", "Mr. Oakes"),
        ("page", "Lizzy; Horace Bramblewick"),
    )
    assert cast(work) == {
        "elizabeth_thorne": {"Elizabeth", "ELIZABETH", "Elizabeth Thorne"},
        "captain_razumov": {"Captain Razumov", "Razumov", "the Tinker"},
        "lizzy": {"Lizzy", "Miss Thorne"},
        "mrs_thorne": {"Mrs. Thorne"},
    }
    assert marks(work.novel, "Then Mr. Thorne") == [("Mr. Thorne", "")]
    assert marks(work.novel, "Then Mr. Oakes") == []
    assert ("Horace Bramblewick", "lizzy") in marks(work.wikipedia, "It was")
    assert "nobody known" in capsys.readouterr().err


def test_a_correction_can_be_limited_to_some_sentences(tmp_path):
    work = corrected(tmp_path, ("move", "Mrs. Thorne; Elizabeth", "0-50"))
    for index, s in enumerate(work.novel):
        for m in (m for m in s.mentions if s.text[m.start : m.end] == "Elizabeth"):
            assert m.label == ("mrs_thorne" if index < 50 else "elizabeth_thorne")


def test_an_unknown_correction_is_refused(tmp_path):
    with pytest.raises(AficionadosError, match="Did you mean 'join'"):
        corrected(tmp_path, ("joint", "Lizzy"))


def test_a_second_run_annotates_only_what_changed(monkeypatch, family):
    books = [book(FAMILY, PAGE), book(FAMILY[:40]), book(FAMILY, PAGE)]
    first = list(annotate_works(books))
    assert first[0] == first[2] == family
    seen = []
    monkeypatch.setattr(batch, "annotate_work", lambda b: seen.append(b) or annotate_work(b))
    changed = book(FAMILY[:41])
    assert list(annotate_works([*books, changed]))[:3] == first
    assert seen == [changed]

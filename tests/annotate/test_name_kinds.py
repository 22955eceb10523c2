"""Names that are written in unusual ways, and capitalised words that name nobody."""

import pytest

from aficionados.annotate import Book, annotate_work
from aficionados.annotate.corrections import Correction
from aficionados.annotate.names import parse_name
from aficionados.core.records import WorkInfo

FRAMES = (
    '"The kettle is cold," said {}.',
    "Then {} opened the window and watched the horses.",
    "That evening {} wrote a letter by the fire.",
    "The dog followed {} into the garden.",
)


def cast(*names, also=(), corrections=False):
    """The aliases of each character, in a story that names each of `names` twelve times."""
    story = [frame.format(name) for frame in FRAMES * 3 for name in names]
    text = "\n\n".join([*story, *also])
    work = annotate_work(Book(WorkInfo(1, "Invented"), text, "", corrections, story_only=True))
    return sorted(sorted(e.aliases) for e in work.entities if e.category == "proper")


@pytest.mark.parametrize(
    "names",
    [
        ("Kovacs Ilona", "Ilona Kovacs"),
        ("Del", "Del Harkaway"),
        ("Karim el-Basri", "el-Basri"),
        ("Alderman Tulk", "Tulk", "Josiah Tulk"),
        ("Provost Tulk", "Magistrate Tulk"),
        ("Mr. Merriott", "Mr. Meriott"),
    ],
)
def test_the_wordings_are_one_person(names):
    assert cast(*names) == [sorted(names)]


def test_two_people_with_reversed_names_stay_apart_if_they_meet():
    met = ["At noon James Henry and Henry James left."] * 3
    assert cast("James Henry", "Henry James", also=met) == [["Henry James"], ["James Henry"]]


def test_a_king_is_not_his_namesake():
    history = ["Long ago Charles II built the bridge."] * 2
    assert cast("Charles", also=history) == [["Charles"]]


@pytest.mark.parametrize("town", ["New Carrow", "East Dunmere"])
def test_a_town_is_no_character_though_it_does_things(town):
    uses = ("{} sleeps early.", "Yet {} makes good cheese.", "We left {} at dawn.", "It was in {}.")
    assert cast("Edith", also=[use.format(town) for use in uses * 4]) == [["Edith"]]


def test_a_capitalised_noun_is_no_character():
    uses = ('"Your Excellence knows it."', '"I thank your Excellence."', '"I want a Patron."')
    also = [*uses * 12, '"You are my Worthy Patron," said Edith.']
    assert cast("Edith", "Lord Worthy", also=also) == [["Edith"], ["Lord Worthy"]]


def test_an_ancestor_lends_no_name_to_his_descendant():
    also = ["The mill was founded by old Silas Edmund Tulk."]
    assert cast("Edmund", "Edmund Tulk", also=also) == [["Edmund", "Edmund Tulk"]]


def test_nobody_calls_another_person_by_their_own_name():
    also = ["The mill belonged to Silas Edmund Tulk.", *['"Come here, Silas," said Edmund.'] * 4]
    assert all("Silas" not in aliases for aliases in cast("Edmund", "Edmund Tulk", also=also))


def test_a_patronymic_belongs_to_the_man_who_answers_to_it():
    talk = ['"Take the reins, Yakov Fomich," said Edith.', '"Gladly," said Strelin.'] * 11
    assert cast("Edith", "Strelin", also=talk) == [["Edith"], ["Strelin", "Yakov Fomich"]]


def test_a_correction_finds_a_name_whose_title_the_book_revealed():
    join = (Correction("join", [parse_name("Alderman Tulk"), parse_name("Bunny")]),)
    assert cast("Alderman Tulk", "Tulk", "Bunny", corrections=join) == [
        ["Alderman Tulk", "Bunny", "Tulk"]
    ]

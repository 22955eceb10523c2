"""Wives, relatives, narrators and groups, on invented books."""

import random
import unicodedata

import pytest

from aficionados.annotate import Book, annotate_work
from aficionados.core.records import WorkInfo

DEEDS = (
    "Then {} opened the window.",
    "That evening {} wrote a letter by the fire.",
    '"The kettle is cold," said {}.',
)
PAUSE = ["The rain went on for days."] * 20  # long enough to end a scene


def deeds(**times):
    """Sentences that name each person so often, mixed evenly. Mrs_Vere stands for Mrs. Vere."""
    names = {key.replace("_", " ").replace("Mrs ", "Mrs. ").replace("Mr ", "Mr. "): n
             for key, n in times.items()}  # fmt: skip
    made = [DEEDS[n % len(DEEDS)].format(name) for name in names for n in range(names[name])]
    random.Random(0).shuffle(made)
    return made


def visits(called, answerer, marks='""'):
    """Scenes in which somebody is called by one name, and the narration gives another."""
    greeting = f"{marks[0]}Good morning, {called}.{marks[1]}"
    return [greeting, f"Then {answerer} opened the door.", *PAUSE] * 12


def cast(*passages):
    text = "\n\n".join(sentence for passage in passages for sentence in passage)
    entities = annotate_work(Book(WorkInfo(1, "An Invented Book"), text)).entities
    return {e.label: set(e.aliases) for e in entities if e.category == "proper"}


def together(found, one, other):
    """Whether one character has both names. Each must be somebody's."""
    holders = [{label for label in found if name in found[label]} for name in (one, other)]
    assert all(holders), found
    return holders[0] == holders[1]


HOUSEHOLD = deeds(Clara=60, Clara_Thorne=3, Mrs_Thorne=14)
MARRIED = ["Then Clara looked at her husband."] * 3


def test_a_woman_with_a_husband_has_the_married_title_of_her_surname():
    assert together(cast(HOUSEHOLD, MARRIED), "Clara", "Mrs. Thorne")


@pytest.mark.parametrize(
    "sign",
    [
        ["Then Clara looked at her mother."] * 3,
        [*MARRIED, *deeds(Miss_Thorne=6)],
        [*MARRIED, *["At noon Mrs. Thorne and Clara left."] * 3],
    ],
    ids=["she has a mother", "she was born to the name", "they meet"],
)
def test_the_title_can_be_another_womans(sign):
    assert not together(cast(HOUSEHOLD, sign), "Clara", "Mrs. Thorne")


@pytest.mark.parametrize("marks", ['""', "“”", "‘’"])
def test_a_wife_answers_to_her_title(marks):
    found = cast(deeds(Clara=30, Clara_Thorne=3), PAUSE, visits("Mrs. Thorne", "Clara", marks))
    assert together(found, "Clara", "Mrs. Thorne")


def test_a_bride_takes_her_husbands_name_unless_she_stays_a_miss():
    before = deeds(Clara=30, Clara_Oakes=2, Miss_Oakes=10, Mr_Thorne=12)
    wedding = ["In the spring Clara was to marry Mr. Thorne."] * 2
    after = deeds(Clara=30, Mrs_Thorne=14)
    assert together(cast(before, wedding, after), "Miss Oakes", "Mrs. Thorne")
    assert not together(cast(before, after), "Miss Oakes", "Mrs. Thorne")
    spinster = deeds(Clara=30, Mrs_Thorne=14, Miss_Oakes=10)
    assert not together(cast(before, wedding, spinster), "Miss Oakes", "Mrs. Thorne")


@pytest.mark.parametrize("called", ["Mr. Thorne", "Teddy"])
def test_a_man_answers_to_a_name_that_is_never_written_with_his_own(called):
    assert together(cast(deeds(Hugh=20), PAUSE, visits(called, "Hugh")), "Hugh", called)


def test_whoever_says_a_name_does_not_answer_to_it():
    calls = ['"Good morning, Mr. Thorne," said Hugh.', "Then Hugh opened the door.", *PAUSE]
    assert not together(cast(deeds(Hugh=20), PAUSE, calls * 12), "Hugh", "Mr. Thorne")


SON = deeds(Hugh=90, Hugh_Thorne=3, Mr_Thorne=14)


@pytest.mark.parametrize(
    "sign",
    [["Then Mr. Thorne called his children."] * 2, deeds(Master_Hugh=6)],
    ids=["one has children", "one is a boy"],
)
def test_a_father_is_not_his_son_though_they_never_share_a_sentence(sign):
    assert together(cast(SON), "Hugh", "Mr. Thorne")
    assert not together(cast(SON, sign), "Hugh", "Mr. Thorne")


def test_a_rank_goes_with_its_bare_title():
    story = deeds(Hugh=40, Hugh_Thorne=3, Squire_Thorne=12, the_Squire=30)
    found = cast(story, ["At noon the Squire and Hugh left."] * 4)
    assert together(found, "the Squire", "Squire Thorne")
    assert not together(found, "Hugh", "Squire Thorne")


def test_a_narrator_gives_one_man_one_title():
    assert not together(
        cast(deeds(Mr_Thorne=20, General_Thorne=20)), "Mr. Thorne", "General Thorne"
    )


def test_an_aunt_has_the_married_title_only_if_the_two_names_alternate():
    assert together(cast(deeds(Mrs_Oakes=20, Aunt_Oakes=20)), "Mrs. Oakes", "Aunt Oakes")
    by_turns = [*deeds(Mrs_Oakes=10), *PAUSE[:5], *deeds(Aunt_Oakes=10), *PAUSE[:5]] * 2
    assert not together(cast(by_turns), "Mrs. Oakes", "Aunt Oakes")


def greetings(*names):
    calls = [(f'"Good morning, {name}."', "I took off my hat.", "It was late.") for name in names]
    return [sentence for call in calls * 12 for sentence in call]


def test_a_narrators_surname_does_not_go_to_a_relative():
    found = cast(deeds(Hugh=40, Hugh_Thorne=3), PAUSE, greetings("Mr. Thorne", "Thorne"))
    assert not together(found, "Hugh", "Mr. Thorne")
    assert together(found, "Thorne", "Mr. Thorne")


def test_a_narrators_first_name_and_surname_are_one_person():
    found = cast(greetings("Arthur"), PAUSE, greetings("Mr. Thorne"))
    assert together(found, "Arthur", "Mr. Thorne")


@pytest.mark.parametrize(
    "sentence",
    [
        '"Bravo, Highmoor Jugglers!"',
        "Then Highmoor Brigade marched home.",
        "Then Messrs. Oakes wrote again.",
        "They walked down Tinker's Lane.",
        '"No," said the Flemish lady.',
    ],
)
def test_groups_and_places_are_no_characters(sentence):
    assert set(cast(deeds(Hugh=12), [sentence] * 24)) == {"hugh"}


def test_a_house_with_an_unknown_name_is_no_character():
    talk = ["They talked of Quenby.", "She was fond of Quenby."] * 12
    assert cast(talk, ["They dined at Quenby.", "Then Quenby grew cold."] * 2) == {}


def test_a_man_can_have_the_name_of_a_town():
    assert set(cast(["Then Denver took off his hat."] * 24)) == {"denver"}


@pytest.mark.parametrize("name", ["Zoë", "Émile Lefèvre", "Mme. d'Épinay", "Renée"])
def test_a_label_is_the_same_with_combining_accents(name):
    composed, combining = (deeds(**{unicodedata.normalize(f, name): 12}) for f in ("NFC", "NFD"))
    assert len(cast(composed)) == 1
    assert set(cast(combining)) == set(cast(composed))


def test_a_wife_is_not_her_husband_though_his_first_name_is_in_no_list():
    found = cast(deeds(Tarrow_Vere=20, Mr_Tarrow_Vere=3, Mrs_Tarrow_Vere=30))
    assert not together(found, "Tarrow Vere", "Mrs. Tarrow Vere")

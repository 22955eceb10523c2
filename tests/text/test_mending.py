import random

import pytest

from aficionados.text import split_paragraphs, split_story
from aficionados.text.edits import Edit, Revision
from aficionados.text.formats.edition import assemble
from aficionados.text.formats.plain import plain_document

PROSE = "The boats came in with the tide, and Orla counted them from the wall.\n\n" * 4


def story(source):
    return [sentence.text for sentence in split_paragraphs(assemble(plain_document(source)).text)]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("She met Mar-\nwick by the bas-\nket.", "She met Marwick by the basket."),
        ("Marwick left, and Mar- wick came.", "Marwick left, and Marwick came."),
        ("She met Mar\xadwick and Mar\xad\nwick.", "She met Marwick and Marwick."),
        ("She met Mar¬\nwick.", "She met Marwick."),
        ("Not to-morrow, but to-\nmorrow week.", "Not to-morrow, but to-morrow week."),
        ("Her mother-in-\nlaw is twenty-\none.", "Her mother-in-law is twenty-one."),
        ("It was Mrs. Hale-\nOrr.", "It was Mrs. Hale-Orr."),
        ("She saw two-\nand three-masted ships.", "She saw two- and three-masted ships."),
        ("She waited--\nand waited.", "She waited-- and waited."),
        ("The ﬁre ﬂared for Zoe\u0308.", "The fire flared for Zoë."),
    ],
)
def test_a_broken_word_is_joined_as_the_book_spells_it(broken, whole):
    assert story(broken) == [whole]


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''", "«»"])
def test_spaces_inside_quotation_marks_change_nothing(marks):
    pattern = "<Is it lit?> asked Orla. <It isn't.> He left. <Stop! Wait,> she said. <Go.> <No.>"
    tight = pattern.replace("<", marks[0]).replace(">", marks[1])
    loose = pattern.replace("<", f"{marks[0]} ").replace(">", f" {marks[1]}")
    assert story(loose) == story(tight)
    assert [s.text.replace(" ", "") for s in split_story(loose)] == [
        text.replace(" ", "") for text in story(tight)
    ]


@pytest.mark.parametrize(
    "heading",
    [
        *(f"Chapter 2\n\n{title}" for title in ("Introduction", "Notes", "Contents", "The End")),
        "II.\n\nPREFACE",
        "Introduction to a Stranger",
        "Preface to the Quarrel",
        "Extracts",
        "Dedication to Duty",
        "Glossary of a Marriage",
    ],
)
def test_a_chapter_is_kept_whatever_its_title(heading):
    source = f"Chapter 1\n\n{PROSE}{heading}\n\nA stranger came.\n\nChapter 3\n\n{PROSE}"
    assert len(story(source)) == 9 and "A stranger came." in story(source)


def test_a_preface_after_the_contents_is_still_left_out():
    front = "CONTENTS\n\nChapter 1\n\nChapter 2\n\nPreface\n\nI thank the keeper of the light.\n\n"
    assert len(story(f"{front}Chapter 1\n\n{PROSE}Chapter 2\n\n{PROSE}")) == 8


def test_small_print_after_a_short_story_is_a_footer():
    small_print = "***START**THE SMALL PRINT!**START***\nTerms.\n*END THE SMALL PRINT!*END*\n\n"
    assert len(story(f"The Project Gutenberg Etext of Boats\n\n{PROSE}{small_print}Bye.")) == 4


def test_every_kept_character_is_traced_to_its_place_in_the_original():
    rng = random.Random(0)
    original = "".join(chr(0x4E00 + at) for at in range(60))
    for _ in range(200):
        revision = Revision(original)
        for _ in range(3):
            cuts = sorted(rng.sample(range(len(revision.text) + 1), 4))
            revision.apply(Edit(*cuts[at : at + 2], "x" * rng.randrange(3, 9)) for at in (0, 2))
        for at, character in enumerate(revision.text):
            if character != "x":
                place = original.index(character)
                assert revision.original_span(at, at + 1) == (place, place + 1)
                assert revision.revised_offset(place) == at

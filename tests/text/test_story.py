import random
import textwrap

import pytest

from aficionados.text import sentence_text, split_story

OPENING = (
    "The ferry came in late that evening, and nobody on the quay could say why it had been so long "
    "in crossing, for the water was flat and the wind had dropped some hours before the lamps were "
    "lit along the harbour wall."
)
MIDDLE = "Tilda Marsh waited by the gate with her basket."
CLOSING = "She walked home alone, and the tide went out behind her."
STORY = [OPENING, MIDDLE, CLOSING]
CHAPTERS = f"CHAPTER I\n\n{textwrap.fill(OPENING)}\n\n{MIDDLE}\n\nCHAPTER II\n\n{CLOSING}\n"
LONG_CHAPTERS = "\n\n".join([CHAPTERS] + [CHAPTERS.replace("R I", "R XI")] * 11)
LICENCE = "You may copy it or give it away under the terms of the licence that comes with it.\n"
EDITORIAL = "The present editor has compared three printings, and found them much alike."


def texts(source, work_id=None):
    return [sentence.text for sentence in split_story(source, work_id)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Marsh met Dr. Orr at St. Agnes.", "They talked."],
        ["It was signed J. K. Orr, Esq. of Wick.", "Nobody knew him."],
        ['"Is it?" said he.', '"It is!" Tilda cried.', '"Why?"', "He frowned."],
        ["“Go!” Mr. Orr angrily replied.", "“No,” said I.", "Orr left."],
        ["Oh! Tilda, come in.", "She lived at No. 7 and paid 3.50 a week."],
        ["They sold rope, tar, etc.", "The shop was small."],
        ["He waited . . . and waited.", "It cost $5, or #9 on the [MASK] list."],
        ["雨が降った。", "船が来た。"],
    ],
)
def test_sentences_are_whole(sentences):
    assert texts(textwrap.fill(" ".join(sentences), 30)) == sentences


def test_a_dash_after_a_full_stop_divides_sentences():
    assert texts("She was wrong.--He was not.") == ["She was wrong.", "He was not."]


def test_a_sentence_runs_on_into_a_quoted_paragraph():
    assert texts('She turned and said,\n\n"Come in."') == ['She turned and said, "Come in."']


@pytest.mark.parametrize(
    "start",
    [
        "*** START OF THIS PROJECT GUTENBERG EBOOK THE FERRY ***",
        "*** START OF THIS PROJECT GUTENBERG EBOOK THE FERRY THAT\ncame in late at night ***",
        "***START OF THE PROJECT GUTENBERG EBOOK THE FERRY***",
        "*** START OF THE PROJECT GUTENBERG EBOOK 12 ***\n\nE-text prepared by A. Reader and a\n"
        "team of others who read it twice.",
        "*** START OF THE COPYRIGHTED PROJECT GUTENBERG EBOOK THE FERRY ***",
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
        "*****These eBooks Were Prepared By Thousands of Volunteers!*****",
    ],
)
@pytest.mark.parametrize(
    "end",
    [
        "End of the Project Gutenberg EBook of The Ferry",
        "End of Project Gutenberg's The Ferry",
        "  *** END OF THIS PROJECT GUTENBERG EBOOK THE FERRY ***",
        "*** END OF THE COPYRIGHTED EBOOK ***",
        "Ende dieses Projekt Gutenberg Etextes",
        "*The Project Gutenberg Etext of The Ferry*",
    ],
)
def test_every_header_and_footer_goes(start, end):
    story = "\n\n".join(map(textwrap.fill, STORY))
    header = f"*The Project Gutenberg Etext of The Ferry*\n\n{LICENCE}"
    assert texts(f"{header}\n{start}\n\n{story}\n\n{end}\n\n{LICENCE}") == STORY


def test_small_print_at_the_end_is_a_footer():
    small_print = f"***START**THE SMALL PRINT!**\n\n{LICENCE}\n*END*THE SMALL PRINT!*END*\n"
    assert texts(f"{CHAPTERS}\n{small_print}") == STORY


def test_licence_blocks_inside_the_text_go():
    block = f"<<THIS ELECTRONIC VERSION OF IT\n{LICENCE}SERVICE THAT CHARGES FOR DOWNLOAD TIME.>>"
    assert texts(f"{OPENING}\n\n{block}\n\n{MIDDLE}\n\n{block}\n\n{CLOSING}") == STORY


@pytest.mark.parametrize(
    "front",
    [
        "THE FERRY\n\nby Ann Other\n\nCopyright, 1901.\n\nTo my aunt, who liked boats.",
        "CONTENTS\n\nCHAPTER I. The boat is late\n\nCHAPTER II. A walk home",
        "CONTENTS\n\n I. How the boat was late, and\n    What came of it in the end     1",
        f"TRANSLATOR'S PREFACE\n\n{EDITORIAL}\n\nI.\n\n{EDITORIAL}\n\nII.\n\n{EDITORIAL}",
        f"INTRODUCTION\n\n{EDITORIAL}\n\nILLUSTRATIONS\n\nThe quay\n\nTilda at the gate",
        f"[Transcriber's Note: {EDITORIAL}\n\n{EDITORIAL}]",
    ],
)
def test_front_matter_goes(front):
    assert texts(f"{front}\n\n{LONG_CHAPTERS}") == STORY * 12


@pytest.mark.parametrize("heading", ["FOOTNOTES:", "Glossary", "THE END", "TRANSCRIBER'S NOTES"])
def test_back_matter_goes(heading):
    assert texts(f"{LONG_CHAPTERS}\n\n{heading}\n\n{EDITORIAL}") == STORY * 12


def test_a_preface_does_not_swallow_tales_that_have_no_numbers():
    tale = "THE FERRY\n\n" + "\n\n".join(STORY) + "\n\n"
    assert texts(f"PREFACE\n\n{EDITORIAL}\n\n{tale * 3}I\n\n{CLOSING}") == STORY * 3 + [CLOSING]


def test_a_prologue_with_no_heading_stays():
    assert texts("\n\n".join([textwrap.fill(OPENING)] * 9 + [CHAPTERS])) == [OPENING] * 9 + STORY


@pytest.mark.parametrize(
    "sentence",
    [
        "By Monday the boat had still not come.",
        "Part one of the plan was simple.",
        "The second letter: it came at noon.",
        "Prepared by long habit, she waited.",
        "Johannes Gutenberg set the type himself.",
        '"TILDA!"',
    ],
)
def test_sentences_that_resemble_apparatus_stay(sentence):
    assert texts(f"Chapter 1\n\n{sentence}\n\n{CLOSING}") == [sentence, CLOSING]


@pytest.mark.parametrize(
    ("call", "note"),
    [
        ("[1]", f"[1] {EDITORIAL}"),
        ("[1]", f"[Footnote 1: {EDITORIAL} See [2].\n\n{EDITORIAL}]"),
        ("*", f"* {EDITORIAL}"),
        ("[*]", f"     [*] {EDITORIAL}\n\n     {EDITORIAL}"),
        ("(12)", "[Illustration: Tilda waits. A gate.]"),
    ],
)
def test_notes_and_captions_go(call, note):
    assert texts(f"{OPENING}{call} {MIDDLE}\n\n{note}\n\n{CLOSING}") == STORY


def test_verse_is_joined_over_line_numbers_and_side_notes():
    poem = (
        "BOOK I.\n\nARGUMENT.\n\nThe boat is late, and the poet tells\nwhy it was so.\n\n"
        "          The ferry came across the bay\n        5 And brought the miller's\n\n"
        "{The miller arrives.}\n\n          Daughter home. The day\n          Was nearly done.\n"
    )
    assert texts(poem) == [
        "The ferry came across the bay And brought the miller's Daughter home.",
        "The day Was nearly done.",
    ]


@pytest.mark.parametrize(
    "style",
    [
        "{name}. {line}",
        "{NAME}. {line}",
        "{NAME}: {line}",
        "{NAME}\n{line}",
        "_{name}._ {line}",
        "{NAME} [to the others] {line}",
        "{name} (rising). {line}",
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_a_play_loses_its_tags_and_cast_list(style, gap):
    speeches = [("Tilda", "Is the boat in yet, Mrs. Orr?"), ("Mrs. Orr", "It is not in sight.")] * 3
    script = gap.join(style.format(name=n, NAME=n.upper(), line=line) for n, line in speeches)
    cast = "DRAMATIS PERSONAE\n\nTILDA, a girl who sells the eggs.\n\nMRS. ORR, her aunt."
    play = f"{cast}\n\nACT I\n\n{script}\n\n[Exit Tilda.]"
    assert texts(play.replace("\n\n", gap)) == [line for _, line in speeches] + ["[Exit Tilda.]"]


def test_run_together_speeches_lose_their_tags():
    play = "Tilda. Yes.\n\nOrr. No.\n\n" * 2 + "Tilda. I saw Mr. Orr. He left. Orr. Did he?"
    assert texts(play)[4:] == ["I saw Mr. Orr.", "He left.", "Did he?"]


@pytest.mark.parametrize(
    "lay_out",
    [
        lambda book: "\n".join(" ".join(part.split()) for part in book.split("\n\n")),
        lambda book: book.replace("\n\n", "\n"),
        lambda book: book.replace("\n", "\n\n"),
        lambda book: "\n\n".join(textwrap.fill(part, 130) for part in book.split("\n\n")),
        lambda book: textwrap.indent(book, "    "),
        lambda book: book.replace("CHAPTER", "## Chapter"),
    ],
)
def test_layout_does_not_change_the_sentences(lay_out):
    assert texts(lay_out(LONG_CHAPTERS)) == STORY * 12


def test_a_book_without_punctuation_is_cut_into_pieces():
    words = ["and", "tilda", "walked", "on"] * 2000
    pieces = texts(" ".join(words))
    assert " ".join(pieces).split() == words
    assert max(map(len, pieces)) <= 400


def test_cuts_apply_to_the_pinned_text_alone():
    assert texts(LONG_CHAPTERS, work_id=779) == STORY * 12


@pytest.mark.parametrize("seed", range(5))
def test_any_text_gives_ordered_spans_that_rebuild(seed):
    parts = [*STORY, *'\n \n\n \n\n . ? " _ * [ ] { } ( ) -- 5 [1] Mr. I TILDA. Ć'.split(" ")]
    parts += [" ", "    ", "\n\nCHAPTER I\n\n", "\n\nPREFACE\n\n", "\n\nCONTENTS\n\n", "[Footnote "]
    generator = random.Random(seed)
    for _ in range(200):
        source = "".join(generator.choices(parts, k=generator.randrange(40)))
        end = 0
        for sentence in split_story(source):
            assert end <= sentence.start < sentence.end <= len(source)
            assert sentence.text == sentence_text(source, sentence.start, sentence.end) != ""
            end = sentence.end

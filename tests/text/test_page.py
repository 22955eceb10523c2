import textwrap

from aficionados.text import sentence_text, split_page

PROSE = [
    "The Ferry is a novel by A. N. Other about a girl who waits for a boat that is "
    "very much later than it has ever been.",
    "Tilda Marsh sells eggs on the quay until Mr. Orr comes home from the sea with a "
    "story that nobody believes.",
]


def texts(source):
    sentences = split_page(source)
    assert all(s.text == sentence_text(source, s.start, s.end) for s in sentences)
    return [sentence.text for sentence in sentences]


def test_an_extract_loses_headings_and_reference_sections():
    page = (
        f"{PROSE[0]}\n\n\n== Notes ==\nThis is a note on the first printing of the book.\n\n\n"
        "=== Sources ===\nIt was reprinted in the same year by the same house.\n\n\n"
        f"== Plot ==\n{PROSE[1]}\nMr. Orr: the owner of the boat and her uncle\n\n\n"
        "== External links ==\nThe whole text can be read at the library."
    )
    assert texts(page) == [*PROSE, "Mr. Orr: the owner of the boat and her uncle"]


def test_a_scraped_page_loses_notices_infobox_captions_and_references():
    lines = [
        "This article is about the novel.",
        "For the boat, see Ferry.",
        "The Ferry First editionAuthorAnn OtherCountryScotlandPublisherL.C.",
        *PROSE[0].replace("N. ", "N.\n").split("\n"),
        "This section needs additional citations for verification.",
        "Please help improve this article by adding citations to reliable sources.",
        "Tilda at the gate, from the first edition",
        *[PROSE[1]] * 3,
        "Boats and their owners in the north.",
        "Archived from the original on May .",
        "Wick: Harbour Books, p. .",
    ]
    assert texts("\n".join(lines)) == [*PROSE, PROSE[1], PROSE[1]]


def test_a_users_page_may_be_wrapped():
    assert texts("# The Ferry\n\n" + textwrap.fill(" ".join(PROSE), 50)) == PROSE


def test_an_empty_page_has_no_sentences():
    assert texts("") == texts("\n\n") == []

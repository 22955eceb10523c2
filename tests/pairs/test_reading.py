import pytest

from aficionados.models.pairs.reading import Reading, gerund, read_pair
from pairs.marked import marked


@pytest.mark.parametrize(
    ("target", "candidate", "lead", "event", "thing"),
    [
        ("began the pie", "began to eat the pie", "began to ", "eat", " the pie"),
        ("finished the pie", "finished eating the pie", "finished ", "eating", " the pie"),
        ("waited for news", "waited to hear news", "waited to ", "hear", " news"),
        ("went on with it", "went on reading it", "went on ", "reading", " it"),
        ("busy with a net", "busy in mending a net", "busy in ", "mending", " a net"),
        ("sat down to tea", "sat down to drink tea", "sat down to ", "drink", " tea"),
        ("fond of jazz", "fond of listening to jazz", "fond of ", "listening to", " jazz"),
        ("after tea", "after drinking tea", "after ", "drinking", " tea"),
    ],
)
def test_the_event_is_what_the_target_lacks(target, candidate, lead, event, thing):
    reading = read_pair(marked(f"Odile {{{target}}} then."), marked(f"Odile {{{candidate}}} then."))
    assert reading == ("Odile ", lead, event, thing, " then.")


@pytest.mark.parametrize(
    ("candidate", "sentence"),
    [
        ("write the essay", "They begin writing the essay."),
        ("set out the essay", "They begin setting out the essay."),
    ],
)
def test_a_bare_phrase_is_put_in_a_sentence(candidate, sentence):
    reading = read_pair(marked("{begin the essay}"), marked(f"{{{candidate}}}"))
    assert ("".join(reading), reading.selector) == (sentence, "begin")


def test_a_candidate_with_nothing_in_common_is_all_event():
    reading = read_pair(marked("She {began the pie}."), marked("Then {a dog} barked."))
    assert reading == ("Then ", "", "a dog", "", " barked.")


@pytest.mark.parametrize(
    ("thing", "heads"),
    [
        (" the old miller's pie", ["pie"]),
        (" a glass of red wine", ["glass", "wine"]),
        (" a letter to the miller", ["letter"]),
        ("", []),
    ],
)
def test_heads(thing, heads):
    assert Reading("", "began ", "", thing, "").heads == heads


def test_a_window_counts_words_and_keeps_punctuation():
    reading = Reading("At dawn the miller ", "began to ", "eat", " it", ", alone and in peace.")
    assert "".join(reading.within(2)) == "the miller began to eat it, alone and"
    assert "".join(reading.within(0)) == "began to eat it,"
    assert reading.within(99) == reading


def test_gerunds():
    verbs = "read write see tie run submit visit play".split()
    spelt = "reading writing seeing tying running submitting visiting playing".split()
    assert list(map(gerund, verbs)) == spelt

"""The same rules on spaCy's parses and on Universal Dependencies, as Stanza writes them."""

from types import SimpleNamespace

import pytest

from aficionados.corpora import parsing
from aficionados.corpora.parsing import from_conllu, parse_all
from aficionados.paraphrasing.candidates import governing_verb, is_synonym
from aficionados.paraphrasing.targets import Use, uses

VERBS = ("begin", "enjoy", "finish")


def conllu(words):
    """From word/lemma/pos/head/dep."""
    rows = [word.split("/") for word in words.split()]
    return "# a comment\n" + "".join(
        f"{n}\t{word}\t{lemma or word}\t{pos}\t_\t_\t{head}\t{dep}\t_\t_\n"
        for n, (word, lemma, pos, head, dep) in enumerate(rows, 1)
    )


def universal(words):
    return from_conllu(" ".join(word.split("/")[0] for word in words.split()), conllu(words))


def by_spacy(text):
    return parse_all([text])[text]


@pytest.mark.parametrize(
    ("text", "use"),
    [
        ("She finished the whisky.", Use("finish", "whisky")),
        ("He has begun two long letters.", Use("begin", "letter")),
        ("We enjoyed Mozart.", Use("enjoy", "Mozart")),
        ("They enjoyed that evening.", Use("enjoy", "evening")),
        ('"Good," he said, and finished his tea.', Use("finish", "tea")),
        ('"How about you?" began the top man.', Use("begin", reason="inverted_speech")),
        ("The trial began the next day.", Use("begin", reason="time_phrase")),
        ("We finished last week.", Use("finish", reason="time_phrase")),
        ("One blow finished the soldier.", Use("finish", reason="person")),
        ("She finished reading the letter.", Use("finish", reason="spelt_out")),
        ("He began to write the note.", Use("begin", reason="spelt_out")),
        ("They enjoyed themselves.", Use("enjoy", reason="no_object")),
        ("It began", Use("begin", reason="no_object")),
    ],
)
def test_targets_and_what_only_looks_like_one(text, use, wordnet):
    assert [found for _, found in uses(by_spacy(text), VERBS, wordnet)] == [use]


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("He drank the whisky.", "drink"),
        ("He tossed back the whisky.", "toss back"),
        ("He poured the whisky out.", "pour out"),
        ("He looked at the whisky.", "look at"),
        ("He was singing the whisky.", "sing"),
        ("He put water in the whisky.", ""),
        ("He broke a bottle of whisky.", ""),
        ("It was the whisky.", ""),
        ("The whisky burned him.", ""),
    ],
)
def test_verbs_are_kept_whole(text, verb, wordnet):
    parse = by_spacy(text)
    noun = next(token for token in parse if token.text == "whisky")
    assert governing_verb(parse, noun, wordnet) == verb


HE = "He//PRON/2/nsubj"


@pytest.mark.parametrize(
    ("words", "verb"),
    [
        (f"{HE} drank/drink/VERB/0/root tea//NOUN/2/obj", "drink"),
        (f"{HE} used/use/VERB/0/root up//ADP/2/compound:prt tea//NOUN/2/obj", "use up"),
        (f"{HE} tossed/toss/VERB/0/root back//ADV/2/advmod tea//NOUN/2/obj", "toss back"),
        (f"{HE} listens/listen/VERB/0/root to//ADP/4/case music//NOUN/2/obl", "listen to"),
        (f"{HE} put//VERB/0/root milk//NOUN/2/obj in//ADP/5/case tea//NOUN/2/obl", ""),
        (f"{HE} sold/sell/VERB/0/root cups//NOUN/2/obj for//ADP/5/case tea//NOUN/3/nmod", ""),
    ],
)
def test_candidates_in_universal_dependencies(words, verb, wordnet):
    parse = universal(words)
    assert governing_verb(parse, parse[-1], wordnet) == verb


@pytest.mark.parametrize("label", ["obl:tmod", "obl:npmod", "obl:unmarked"])
def test_old_and_new_labels_for_a_time_phrase(label, wordnet):
    parse = universal(f"{HE} began/begin/VERB/0/root next//ADJ/4/amod day//NOUN/2/{label}")
    assert list(uses(parse, VERBS, wordnet)) == [(3, Use("begin", reason="time_phrase"))]


def test_offsets_and_heads_run_on_over_sentences_and_contractions():
    first = "1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\n" + conllu("Do//AUX/0/root n't//PART/1/advmod")
    parse = from_conllu("Don't  He ran", first + "\n" + conllu(f"{HE} ran/run/VERB/0/root"))
    assert [(token.start, token.head) for token in parse] == [(0, 0), (2, 0), (7, 3), (10, 3)]


def test_stanzas_own_documents_are_read_and_cached(monkeypatch, wordnet):
    stanza = pytest.importorskip("stanza.utils.conll", reason="needs the stanza extra")
    words = f"{HE} finished/finish/VERB/0/root tea//NOUN/2/obj"
    documents = [stanza.CoNLL.conll2doc(input_str=conllu(words) + "\n")]
    pipeline = SimpleNamespace(bulk_process=lambda texts: [documents.pop() for _ in texts])
    monkeypatch.setattr(parsing, "_stanza_pipeline", lambda: pipeline)
    for _ in range(2):
        parse = parse_all(["He finished tea"], "stanza")["He finished tea"]
        assert list(uses(parse, VERBS, wordnet)) == [(3, Use("finish", "tea"))]


def test_a_text_is_parsed_once(monkeypatch):
    first = by_spacy("A heron stood still.")
    monkeypatch.delitem(parsing._PARSERS, "spacy")
    assert by_spacy("A heron stood still.") == first


def test_synonyms(wordnet):
    same = [("start", "begin"), ("love", "enjoy"), ("appreciate", "enjoy"), ("end", "finish")]
    assert all(is_synonym(*pair, wordnet) for pair in [*same, ("finish off", "finish")])
    assert not any(is_synonym(verb, "finish", wordnet) for verb in ("drink", "love", "toss back"))


def test_wordnet_forms_and_classes(wordnet):
    for verb, form in [
        ("run", "running"),
        ("tie", "tying"),
        ("see", "seeing"),
        ("sing", "singing"),
    ]:
        assert (wordnet.gerund(verb), wordnet.from_gerund(form)) == (form, verb)
    assert {"began", "begun", "begins", "beginning"} <= wordnet.forms("begin", "verb")
    assert {"story", "stories"} <= wordnet.forms("story", "noun")
    assert [wordnet.category(noun) for noun in ("whisky", "journey", "xyzzy")] == [
        "food",
        "act",
        "",
    ]

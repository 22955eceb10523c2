import lzma
import math
from pathlib import Path
from types import SimpleNamespace

import pytest

from aficionados import AficionadosError, evaluate, load_model
from aficionados.annotate.tagging import Tagged
from aficionados.baselines.pairs import counting
from aficionados.baselines.pairs.patterns import clauses
from aficionados.baselines.pairs.table import SHIPPED, read_counts, write_counts
from aficionados.benchmark.running.check import check_model
from aficionados.corpora.wordnet import load_wordnet
from pairs.marked import marked, scores

FILES = Path(__file__).parents[2] / "baselines"


def tagged(text):
    words, tags = zip(*(token.split("/") for token in text.split()), strict=True)
    return Tagged(text, list(words), [], list(tags))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("goats/NNS ate/VBD the/DT ripe/JJ pears/NNS", ("ate", "pears", "goats", "")),
        ("began/VBD to/TO sip/VB a/DT cup/NN of/IN tea/NN", ("sip", "cup tea", "", "began")),
        ("fond/JJ of/IN listening/VBG to/IN jazz/NN", ("listening to", "jazz", "", "fond")),
        ("tossed/VBD back/RP the/DT miller/NN 's/POS gin/NN", ("tossed back", "gin", "", "")),
        ("wrote/VBD him/PRP a/DT note/NN", ("wrote", "note", "", "")),
        ("the/DT pie/NN was/VBD soon/RB eaten/VBN", ("eaten", "pie", "", "")),
        ("the/DT pie/NN that/WDT she/PRP baked/VBD ./.", ("baked", "pie", "", "")),
        ("thought/VBD the/DT pie/NN was/VBD cold/JJ", ("thought", "", "", "")),
        ('"/. said/VBD the/DT miller/NN', ("said", "", "", "")),
    ],
)
def test_patterns(text, expected):
    sentence = tagged(text)
    *_, clause = clauses(sentence)

    def spelt(*places):
        return " ".join(sentence.words[at] for at in places if at is not None)

    event = " ".join([spelt(clause.verb), *clause.tail])
    found = (event, spelt(*clause.objects), spelt(clause.subject), spelt(clause.selector))
    assert found == expected


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    texts = {
        "began/VBD to/TO eat/VB the/DT loaves/NNS": 20,
        "ate/VBD a/DT pear/NN": 4,
        "began/VBD baking/VBG a/DT loaf/NN": 6,
    }
    sentences = [tagged(text) for text, times in texts.items() for _ in range(times)]
    path = tmp_path_factory.mktemp("counts") / "counts.json.xz"
    write_counts(counting.count_events(sentences, load_wordnet()), path)
    return path


def test_counts_are_of_base_forms(table):
    counts, _ = read_counts(table)
    assert counts.events == {"begin": 26, "eat": 24, "bake": 6}
    assert counts.selectors == {"begin": {"eat": 20, "bake": 6}}
    assert counts.objects == {"loaf": {"eat": 20, "bake": 6}, "pear": {"eat": 4}}


def test_the_score_is_the_formula_with_its_smoothing(table):
    options = {"counts": str(table), "verb_smoothing": 56, "object_smoothing": 28}
    model = load_model("lapata-lascarides", options)
    # There are 56 events in all, so a verb gains f(e) and an object f(e) / 2.
    expected = [(20 + 24) * (4 + 12) / 24, (6 + 6) * (0 + 3) / 6, 1 * 0.5 / 1]
    found = scores(model, "She {began _ the pears}.", ["eating", "baking", "zorbing"])
    assert list(map(math.exp, found)) == pytest.approx(expected)
    bare = model.score_pairs([marked("{begin the pear}")], [marked("{eat the pear}")])
    assert bare == found[:1]


def test_only_training_novels_and_the_open_background_are_read(monkeypatch):
    read, asked = [], []
    documents = [("brown/ca01", ["Rain fell.\n"]), ("gutenberg/novel.txt", ["It snowed."])]
    corpus = SimpleNamespace(documents=lambda: documents)
    monkeypatch.setattr(counting, "story", lambda novel: read.append(novel.split) or "She ate.")
    monkeypatch.setattr(counting, "find_corpus", lambda s: asked.append(s.background) or corpus)
    assert list(counting.texts()) == [["She ate."]] * 50 + [["Rain fell."]]
    assert (set(read), asked) == ({"train"}, ["open"])


@pytest.mark.parametrize("content", [b"", b"plain", lzma.compress(b'{"format": 2}')])
def test_a_bad_table_is_refused(content, tmp_path):
    (tmp_path / "table").write_bytes(content)
    with pytest.raises(AficionadosError, match="as a table of event counts in format 1"):
        load_model("lapata-lascarides", {"counts": str(tmp_path / "table")})


def test_the_shipped_table_is_small_and_needs_no_download(empty_cache):
    model = load_model("lapata-lascarides")
    drink, read = scores(model, "He {finished _ his tea}.", ["drinking", "reading"])
    assert drink > read
    assert SHIPPED.stat().st_size < 2_000_000
    assert not empty_cache.exists()


@pytest.mark.parametrize("name", ["lapata-lascarides", "event-cues"])
def test_each_is_pinned_passes_the_check_and_takes_the_tasks(name, invented_data):
    model = load_model(FILES / f"{name}.yaml")  # refused if the file pins other counts
    assert {finding.outcome for finding in check_model(model)} == {"ok"}
    assert {"metonymy", "covert-event", "covert-event-2"} <= set(model.tasks)
    result = evaluate(model, data=invented_data, tasks=["metonymy"])
    assert result.scores["metonymy.unscored"] == 0


def test_cues_back_off_to_wordnet_and_heed_the_subject():
    model, events = load_model("event-cues"), ["drinking", "reading", "writing"]
    assert "kvass" not in read_counts()[0].objects
    drink, *others = scores(model, "He {finished _ the kvass}.", events)
    assert drink > max(others)
    poet, nurse = (
        scores(model, f"The {who} {{began _ a book}}.", events) for who in ("poet", "nurse")
    )
    assert poet[2] - poet[1] > nurse[2] - nurse[1]

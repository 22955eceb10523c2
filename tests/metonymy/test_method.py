import json
import math
import shutil

import pytest
from pydantic import ValidationError
from typer.testing import CliRunner

from aficionados import AficionadosError
from aficionados.cli import app
from aficionados.paraphrasing import corpora, pipeline
from aficionados.paraphrasing.candidates import collect
from aficionados.paraphrasing.corpora import Corpus
from aficionados.paraphrasing.index import open_index, write_index
from aficionados.paraphrasing.paraphrase import paraphrase
from aficionados.paraphrasing.records import Mined, Passage
from aficionados.paraphrasing.settings import Metonymy, Mining, Ranking
from metonymy.invented_bnc import write_folder

MODEL = f"{__file__}:embed"
COSINES = {"drink": 0.9, "write": 0.51, "toss": 0.3, "spill": 0.1}


def embed(contexts):
    def vector(verb):
        cosine = COSINES.get(verb, 1)
        return [0, 0] if verb == "listen" else [cosine, math.sqrt(1 - cosine**2)]

    return [vector(context.text.split()[0]) for context in contexts]


def test_mining_counts_each_step(mined):
    folder, counts = mined
    found = Mined.load(folder / "targets.json")
    assert found.corpus == counts["corpus"] == "BNC Baby"
    assert {t.phrase: [c.verb for c in t.candidates] for t in found.targets} == {
        "begin the letter": ["write"],
        "enjoy the concert": ["listen to"],
        "finish the trellis": [],
        "finish the whisky": ["drink", "spill", "toss back"],
    }
    assert [target.synonyms for target in found.targets] == [["start"], ["love"], [], []]
    expected = {
        "sentences": 16,
        "sentences_with_a_verb": 7,
        "dropped_inverted_speech": 1,
        "dropped_time_phrase": 1,
        "dropped_spelt_out": 1,
        "target_uses": 4,
        "sentences_with_a_noun": 13,
        "candidates": 5,
        "dissertation_targets_found": 1,
    }
    assert {key: counts[key] for key in expected} == expected
    missing = counts["dissertation_targets_not_found"].split()
    assert len(missing) == 40
    assert "finish-9" not in missing


def test_ranking_applies_both_thresholds(mined, tmp_path):
    shutil.copy(mined[0] / "targets.json", tmp_path)
    counts = pipeline.rank(tmp_path, Ranking(model=MODEL))
    assert [counts[key] for key in ("viable", "possible", "rejected", "unscored")] == [2, 1, 1, 1]
    whisky = Mined.load(tmp_path / "ranked.json").targets[-1].candidates
    assert [(c.verb, round(c.score, 6), c.verdict) for c in whisky] == [
        ("drink", 0.9, "viable"),
        ("toss back", 0.3, "possible"),
        ("spill", 0.1, "rejected"),
    ]


def run(mined, *arguments):
    command = ["paraphrase", *arguments, "--mined", str(mined[0]), "--model", MODEL]
    return CliRunner().invoke(app, command, catch_exceptions=False)


def test_paraphrase_shows_scores_and_evidence(mined):
    assert json.loads(run(mined, "They will finish my whisky.", "--json").stdout) == [
        {"paraphrase": "drink the whisky", "score": pytest.approx(0.9)},
        {"paraphrase": "toss back the whisky", "score": pytest.approx(0.3)},
    ]
    shown = run(mined, "She finished the whisky.").stdout
    assert "BNC Baby" in shown
    assert "drink the whisky (viable, seen 2×)" in shown
    assert "K8V: …He tossed back the whisky." in shown


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("The cat slept.", "No metonymy: the sentence has none of the verbs adore, appreciate,"),
        ("She finished reading the note.", "No metonymy: 'finish' is there, but the event is"),
        ("They finished the trellis.", "No candidate: the corpus has no other verb for 'trellis'."),
        ("We enjoyed the journey.", "'journey' names an event itself"),
    ],
)
def test_paraphrase_says_why_it_has_nothing(sentence, note, mined):
    assert note in run(mined, sentence).stdout
    as_json = run(mined, sentence, "--json")
    assert json.loads(as_json.stdout) == []
    assert note in as_json.stderr


def test_paraphrase_refuses_what_it_cannot_use(mined, tmp_path):
    for sentence in (" ", "word " * 300):
        with pytest.raises(AficionadosError, match="one sentence"):
            paraphrase(sentence, mined[0], embed)
    with pytest.raises(AficionadosError, match=r"no mined corpus .* Run `aficionados mine`"):
        paraphrase("He began the letter.", tmp_path, embed)
    (tmp_path / "corpus.sqlite").write_text("not a database " * 99)
    with pytest.raises(AficionadosError, match=r"Cannot use .*corpus.sqlite"):
        paraphrase("He began the letter.", tmp_path, embed)


def test_the_clauses_parsed_for_a_noun_are_bounded_and_seeded(tmp_path, wordnet):
    passages = [Passage("x", n, f"She washed the tea-cup {n} times.") for n in range(50)]
    write_index(tmp_path / "index", Corpus("x", passages), Mining(clauses=4))
    with open_index(tmp_path / "index") as index:
        first, second = (collect(["tea-cup"], index, wordnet) for _ in range(2))
    assert first == second
    assert (first.counts["sentences_with_a_noun"], first.counts["clauses_parsed"]) == (50, 4)


def test_open_text_with_another_verb(invented_data, tmp_path, monkeypatch):
    files = {
        "brown/ca01": "\n\tThey/pps wanted/vbd the/at lantern/nn ,/, too/rb ./.\n",
        "masc_tagged/written/a.txt": "We_PRP did_VBD n't_RB light_VB the_DT lantern_NN ._. \n",
    }
    write_folder(tmp_path, files)
    monkeypatch.setattr(corpora, "nltk_corpus", tmp_path.joinpath)
    options = ["--data", invented_data, "--verb", "Want", "--model", MODEL, "--output", tmp_path]
    done = CliRunner().invoke(app, ["mine", *map(str, options)], catch_exceptions=False)
    assert json.loads(done.stdout)["corpus"] == "open text (novel_aficionados, Brown, MASC)"
    (target,) = Mined.load(tmp_path / "ranked.json").targets
    assert target.sentences[0].text == "They wanted the lantern, too."
    evidence = {candidate.verb: candidate.evidence[0] for candidate in target.candidates}
    assert evidence["light"].text == "We didn't light the lantern."
    assert evidence["polish"].source.startswith("gutenberg/")


def test_a_failed_run_leaves_the_earlier_one(mined, tmp_path):
    folder = shutil.copytree(mined[0], tmp_path / "mined")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    broken = write_folder(tmp_path / "bnc", {"A00.xml": "<bncDoc><s>"})
    with pytest.raises(AficionadosError, match="truncated"):
        pipeline.mine(folder, Mining(bnc=broken))
    with pytest.raises(AficionadosError, match="no verb 'began'"):
        pipeline.mine(folder, Mining(bnc=broken, verbs=["began"]))
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("name", ["corpus.sqlite", "targets.json", "ranked.json"])
def test_mining_replaces_no_file_of_the_user(mined, tmp_path, name):
    (tmp_path / name).write_text('{"sales": 3}')
    command = ["mine", "--bnc", mined[0].parent / "2553", "--model", MODEL, "--output", tmp_path]
    with pytest.raises(AficionadosError, match=f"{name} exists"):
        CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ['{"sales": 3}']


@pytest.mark.parametrize(
    "settings", [{"mining": {"parsre": "spacy"}}, {"ranking": {"reject_below": 0.6}}]
)
def test_bad_settings(settings):
    with pytest.raises(ValidationError):
        Metonymy.model_validate(settings)

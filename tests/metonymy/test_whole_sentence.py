import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from aficionados import AficionadosError
from aficionados.cli import app
from aficionados.paraphrasing.paraphrase import paraphrase


@pytest.mark.parametrize(
    ("sentence", "first"),
    [
        ("She finished the whisky.", "drink the whisky"),
        ("The novelist began the book.", "write the book"),
        ("The student began the book.", "read the book"),
        ("He started a glass of cider.", "drink the glass of cider"),
        ("We enjoyed the ice cream.", "eat the ice cream"),
        ("He finished his burger.", "eat the burger"),
    ],
)
def test_the_first_answer(sentence, first, mined):
    (target,) = paraphrase(sentence, mined[0]).targets
    shares = [candidate.score for candidate in target.candidates]
    assert (target.candidates[0].phrase, target.candidates[0].verdict) == (first, "viable")
    assert (shares, sum(shares)) == (sorted(shares, reverse=True), pytest.approx(1, abs=0.005))
    assert not {"get", "have", "finish", "start"} & {c.verb for c in target.candidates}


def test_the_command_shows_evidence(mined):
    command = ["paraphrase", "She finished the whisky.", "--mined", str(mined[0])]
    shown = CliRunner().invoke(app, command, catch_exceptions=False).stdout
    assert "drink the whisky (viable, seen 2×)" in shown
    assert "K8V: …The porter drank the whisky slowly." in shown
    rows = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert (rows[0]["paraphrase"], set(rows[0])) == ("drink the whisky", {"paraphrase", "score"})


def test_a_noun_that_the_corpus_lacks_borrows_evidence_from_a_hypernym(mined):
    best = paraphrase("She finished the bourbon.", mined[0]).targets[0].candidates[0]
    assert (best.verb, best.count) == ("drink", 0)
    assert "whisky" in best.evidence[0].text


def test_an_unknown_noun_is_owned_up_to(mined):
    notes = paraphrase("She finished the zorblat.", mined[0]).notes
    assert notes == ["Nothing is known of 'zorblat', so these are guesses."]


def test_any_pair_scorer_ranks_whole_sentences(mined):
    seen = {}

    def score_pairs(targets, candidates):
        seen.update(zip(candidates, targets, strict=True))
        return [-float("drinking" in candidate.text) for candidate in candidates]

    sentence = "At dusk she finished her whisky by the fire."
    assert paraphrase(sentence, mined[0], score_pairs).targets[0].candidates[-1].verb == "drink"
    spans = {(c.text[c.start : c.end], t.text, t.text[t.start : t.end]) for c, t in seen.items()}
    assert ("finished drinking her whisky", sentence, "finished her whisky") in spans


def test_it_needs_no_corpus_unless_the_model_has_only_vectors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ["paraphrase", "He finished the soup."]
    shown = CliRunner().invoke(app, command, catch_exceptions=False).stdout
    assert shown.startswith("finish the soup\n") and "eat the soup (viable)" in shown
    assert "seen" not in shown and "run `aficionados mine`" in shown
    with pytest.raises(AficionadosError, match="random ranks the verbs that a corpus offers"):
        paraphrase("He finished the soup.", model="random")


def test_the_default_scorer_needs_no_pytorch():
    code = (
        "from aficionados.paraphrasing.paraphrase import load_ranker; load_ranker(); import sys; "
    )
    loaded = subprocess.check_output([sys.executable, "-c", code + "print(*sys.modules)"]).split()
    assert not {b"torch", b"transformers", b"gensim"} & set(loaded)

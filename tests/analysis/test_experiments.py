import pandas as pd
import pytest

import aficionados
from aficionados import AficionadosError, Context, Protocol
from aficionados.annotate.tagging import tag, tokenise
from aficionados.core.records import Mention
from aficionados.core.selection import Selector, matchings
from aficionados.dataset.novels import write_novels
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.neighbours import around, count_neighbours, excerpt
from aficionados.replication.experiments.reruns import run_conditions
from aficionados.replication.experiments.settings import (
    CONDITIONS,
    CURVES,
    PAPER,
    Rerunning,
    Tagging,
    Timing,
    random_split,
)
from aficionados.replication.experiments.training_time import time_training
from aficionados.replication.frames import first, where
from aficionados.replication.runs import outcome
from analysis import planted

PROTOCOLS = list(dict.fromkeys([*CONDITIONS.values(), *CURVES, random_split(0), random_split(1)]))
# One that sums counts, one that embeds each context, and one that needs its groups whole.
MODELS = {"count": "count", "bag": "toy_models:bag", "names-only": "names-only"}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("muddled")
    for name in ("novel_aficionados", "novel_aficionados_2020"):
        works = map(planted.muddled_work, (1, 2))
        write_novels(root / name, works, name, card="novel_aficionados_2020")
    return root


@pytest.fixture(scope="module")
def table(data):
    return run_conditions(Rerunning(models=list(MODELS.values()), splits=2), data)


def test_one_selector_gives_each_protocol_what_a_new_one_would():
    selector = Selector(work := planted.muddled_work(3))
    assert [selector.matchings(p) for p in PROTOCOLS] == [matchings(work, p) for p in PROTOCOLS]


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("protocol", [PAPER, random_split(1), CONDITIONS["All controls"]])
def test_further_runs_give_the_very_figures_of_evaluate(table, data, name, protocol):
    result = aficionados.evaluate(MODELS[name], data=data, tasks="doppelganger", protocol=protocol)
    expected = list(map(outcome, result.tasks["doppelganger"].items))
    rows = where(table, model=name, protocol=protocol.model_dump_json())
    assert rows.drop(columns=["model", "protocol"]).to_dict("records") == expected


def test_the_splits_of_these_books_differ_so_that_the_comparison_means_something(table):
    scores = [
        tuple(where(table, model="count", protocol=protocol.model_dump_json())["mrr"])
        for protocol in (PAPER, random_split(0), random_split(1))
    ]
    assert len(set(scores)) == 3


def test_a_missing_dataset_is_left_out_with_a_notice(tmp_path, capsys):
    name = "novel_aficionados_2020"
    write_novels(tmp_path / name, [planted.muddled_work(1)], name)
    found = run_conditions(Rerunning(models=["count"], splits=0), tmp_path)
    assert {Protocol.model_validate_json(text).name for text in found["protocol"]} == {"paper"}
    assert "novel_aficionados is missing" in capsys.readouterr().err


def test_one_dataset_is_not_passed_off_as_the_other(data):
    found = run_conditions(Rerunning(models=["count"], splits=0), data / "novel_aficionados")
    assert "paper" not in {Protocol.model_validate_json(text).name for text in found["protocol"]}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"models": ["count", "count"]}, "one name"),
        ({"models": ["count"], "works": [99]}, "none of the works"),
    ],
)
def test_impossible_runs_are_refused(data, settings, message):
    with pytest.raises(AficionadosError, match=message):
        run_conditions(Rerunning(**settings), data)


def test_a_table_comes_back_with_its_settings(table, tmp_path):
    stored.save_table(table, tmp_path)
    loaded = stored.load(tmp_path)[stored.RUNS]
    pd.testing.assert_frame_equal(loaded, table)
    assert loaded.attrs["settings"]["splits"] == 2


def test_missing_foreign_and_damaged_tables_are_refused(tmp_path):
    with pytest.raises(AficionadosError, match="holds none"):
        stored.load(tmp_path)
    pd.DataFrame({"x": [1]}).to_parquet(tmp_path / stored.RUNS)
    with pytest.raises(AficionadosError, match="format 1"):
        stored.load(tmp_path)
    (tmp_path / stored.RUNS).write_text("x")
    with pytest.raises(AficionadosError, match="damaged"):
        stored.load(tmp_path)


def test_the_window_holds_two_words_each_side_and_no_punctuation():
    sentence = tokenise("Then the old, Mr. Quillon's lantern shone brightly.")
    sentence.tags.extend("RB DT JJ , NNP NNP POS NN VBD RB .".split())
    assert around(sentence, Context(sentence.text, 14, 25)) == ["DET", "ADJ", "NOUN", "VERB"]


def test_an_excerpt_gets_the_tags_of_the_whole_sentence():
    text = (
        "When the long rains had at last come to an end and the boats could put out again, "
        "Vessey found that the light work of mending nets no longer suited a man of his years."
    )
    starts = [text.index(word) for word in ("When", "boats", "Vessey", "work", "years")]
    for mention in (Mention(at, at + 4, "common") for at in starts):
        cut = excerpt(text, mention)
        assert len(cut.text) < len(text)
        whole, part = tag([text, cut.text])
        assert around(part, cut) == around(whole, Context(text, mention.start, mention.end))


def test_neighbours_are_counted_in_a_seeded_sample(invented_data):
    settings = Tagging(mentions=5, works=[1])
    counts = count_neighbours(settings, invented_data, [PAPER])
    assert first(counts, label="lantern").DET == 5  # always "the lantern" or "a lantern"
    pd.testing.assert_frame_equal(counts, count_neighbours(settings, invented_data, [PAPER]))


def test_both_algorithms_are_timed_under_both_objectives(tmp_path):
    text = tmp_path / "background.txt"
    text.write_text(" ".join(s.text for s in planted.muddled_work(1).novel))
    timings = time_training(Timing(background=str(text), words=2000, repeats=2))
    assert list(timings.groupby(["objective", "algorithm"]).size()) == [2] * 4
    with pytest.raises(AficionadosError, match="needs 1,000,000"):
        time_training(Timing(background=str(text), words=1_000_000))

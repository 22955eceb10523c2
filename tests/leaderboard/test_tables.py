"""Tables for a paper, and the rule that every number says what it covers."""

import json
import re

import pytest
from scipy.stats import binomtest

import aficionados
from aficionados import AficionadosError
from aficionados.analysis.tables import latex_table, markdown_table, score_table
from aficionados.leaderboard.entries import read_entries
from invented_rows import COVERT, LINEUP, OLD, SCRIPT, invent, results, write_board

KEY = "doppelganger.proper.centred_mrr"


def named(*names):
    return [results()[name] for name in names]


def column(markdown, number=2):
    lines = [line for line in markdown.splitlines() if line.startswith("|")]
    return [re.split(r"(?<!\\)\|", line)[1 + number].strip() for line in lines]


def test_a_papers_table_has_intervals_the_best_ties_chance_and_a_caption():
    models = named("=1+1", "steady", SCRIPT, "noise")
    text = markdown_table(models)
    heading, _, *cells = column(text)
    assert (heading, column(text, 4)[-1]) == ("Line-up: Accuracy", "0.293")
    assert [cell.split()[0] for cell in cells] == ["0.350", "**0.500**", "0.498†", "0.240", "0.250"]
    low, high = models[1].intervals["lineup.accuracy"]
    assert cells[1].endswith(f"({low:.3f} to {high:.3f})")
    caption = text.splitlines()[-1]
    assert "Line-up: dataset lineup, version 1, test split" in caption and "Burnard" in caption
    assert "Doppelgänger" not in text and "<script>" not in text
    latex = latex_table(models)
    assert (
        rf"steady & one-context & \textbf{{0.500}} {{\scriptsize ({low:.3f}, {high:.3f})}}" in latex
    )
    assert r"0.498$^\dagger$" in latex and r"Chance &  & 0.250 & 0.250 & 0.293 \\" in latex
    assert r"dataset covert\_event\_2" in latex and "†" not in latex


def test_the_lowest_rank_is_best_and_a_control_never_is():
    oracle = invent("oracle", {OLD: 1.0}, control=True)
    text = markdown_table(
        [*named("=1+1", "RoBERTa-cast"), oracle], keys=[f"{OLD}.proper.median_rank"]
    )
    assert [cell.startswith("**") for cell in column(text)[2:]] == [False, True, False, False]


def test_a_sample_cuts_its_column_and_says_so():
    text = markdown_table(named("steady", "blind", "tuned"), keys=[LINEUP])
    heading, _, steady, blind, *_ = column(text)
    assert "(fixed sample of" in heading and "fixed sample of" in text.splitlines()[-1]
    assert not steady.startswith("0.500") and "*" not in blind
    assert "blind (model-labelled ceiling)" in text
    assert aficionados.compare(*named("steady", "blind")).to_frame()["covers"].str.len().all()


def test_a_perfect_sample_does_not_claim_certainty(tmp_path):
    perfect = invent("perfect", {COVERT: 1.0}, "reader", sample=150)
    low = binomtest(150, 150).proportion_ci().low
    assert column(markdown_table([perfect]))[2] == f"1.000 ({low:.3f} to 1.000)"
    [entry] = read_entries(write_board(tmp_path, [perfect]))
    assert entry.interval == pytest.approx((low, 1))


def test_only_the_tasks_that_are_shown_must_agree():
    models = [invent("a", {OLD: 0.5, COVERT: 0.5}, protocol="paper"), results()["steady"]]
    assert list(score_table(models, keys=[COVERT]).columns)[2:] == [f"{COVERT}.mrr", "covers"]
    with pytest.raises(AficionadosError, match=r"a \(paper protocol\)"):
        score_table(models)
    for keys, message in (([f"{COVERT}.mr"], "Did you mean"), (["quality"], "task of these")):
        with pytest.raises(AficionadosError, match=message):
            markdown_table(models, keys=keys)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"quick": True}, "quick run, 2 of 6 works"),
        ({"works": [2, 3, 5]}, "3 of 6 works"),
        ({"protocol": "names-visible"}, "names-visible protocol"),
        ({}, ""),
    ],
)
def test_every_table_frame_and_comparison_says_what_it_covers(world, here, cli, arguments, says):
    protocol = arguments.get("protocol", "standard")
    for name, options in (("part", arguments), ("whole", {"protocol": protocol})):
        result = aficionados.evaluate("toy_models:bag", data=world.data, tasks=OLD, **options)
        result.save(f"{name}.json")
    for files in (["part.json", "whole.json"], ["whole.json", "part.json"]):
        frame = score_table(files)
        assert set(frame["covers"]) == {says and f"{OLD}: {says}"}
        assert set(frame[KEY]) == {aficionados.Result.load("part.json").scores[KEY]}
        assert json.loads(cli("compare", *files, "--json").stdout)[KEY]["covers"] == says
        assert (f"whole test: {says}" in cli("compare", *files).stdout) == bool(says)
        heading = column(cli("table", *files, "--format", "Markdown").stdout)[0]
        assert heading == "Doppelgänger: Characters MRR, centred" + (says and f" ({says})")
        assert says in cli("table", *files).stdout.partition(r"\midrule")[0]


def test_other_data_and_splits_are_named():
    result = results()["steady"]
    held = result.tasks[LINEUP].model_copy(update={"dataset": "mine", "version": None})
    other = result.model_copy(update={"tasks": {LINEUP: held}, "split": "development"})
    text = markdown_table([other])
    assert "(development split, the dataset mine" in column(text)[0]
    assert "dataset mine, not frozen, development split" in text


def test_models_with_one_name_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    weak, strong = (invent("embed", {COVERT: skill}) for skill in (0.2, 0.8))
    report = str(aficionados.compare(weak, strong))
    assert report.startswith("embed (no. 1) against embed (no. 2)")
    assert "embed (no. 2) is higher" in report and "; items: " in report
    weak.save("weak.json")
    strong.save("strong.json")
    names = ["embed (weak.json)", "embed (strong.json)"]
    assert list(aficionados.compare("weak.json", "strong.json").names) == names
    assert score_table(["weak.json", "strong.json"])["model"].tolist() == names
    sources = [invent("embed", {COVERT: 0.5}, spec=f"{name}.py") for name in "ab"]
    assert aficionados.compare(*sources).names == ("embed (a.py)", "embed (b.py)")

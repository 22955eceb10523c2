import json
import re

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import aficionados
from aficionados import AficionadosError
from aficionados.benchmark.results.result import matrices_path
from aficionados.cli import app
from aficionados.dataset.novels import write_novels
from aficionados.plumbing.escaping import as_markdown
from aficionados.replication.analyze import analyze
from aficionados.replication.output import write_csv
from aficionados.replication.report.wording import with_interval
from aficionados.replication.statistics import Estimate
from analysis import planted


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path):
    return path.read_text(encoding="utf-8")


def test_one_command_gives_every_figure_and_a_works_contexts(tmp_path):
    name, works = (
        "novel_aficionados_2020",
        [planted.muddled_work(n, 50 + 20 * n) for n in (1, 2, 3)],
    )
    write_novels(tmp_path / "dataset" / name, works, name)
    result = aficionados.evaluate("count", protocol="paper", tasks="doppelganger")
    result.save("count.json")
    planted.paraphraser("skipgram", 0.9, None).save("skipgram.json")
    command = "analyze count.json skipgram.json --work 2 --further count --splits 2"
    done = CliRunner().invoke(app, command.split(), catch_exceptions=False)

    folder, pages = tmp_path / "analysis", [tmp_path / line for line in done.stdout.splitlines()]
    assert [page.name for page in pages] == ["analyses.md", "README.md", "rankings.md", "work-2.md"]
    figures = {path.stem for path in folder.glob("figures/*.png")}
    assert figures == {
        *"median_rank mrr histograms rsa neighbours correlations controls contexts splits".split(),
        *"precision_recall confusions work-2-1 work-2-2".split(),
    }
    links = {link for page in pages for link in re.findall(r"\]\((.+?)\)", read(page))}
    assert all((folder / link).is_file() for link in links)
    assert {f"figures/{name}.png" for name in figures} <= links

    report = read(folder / "README.md")
    assert "This is not a whole replication" in report
    assert "| elmo | 1 / 2.5 |  |  | not tested |" in report
    lengths = pd.read_csv(folder / "tables" / "correlations.csv")["variable"]
    assert {"length", "spread of mentions"} <= set(lengths)
    bars = pd.read_csv(folder / "tables" / "plot_mrr.csv").set_index("bar")["value"]
    expected = result.scores["doppelganger.proper.mrr"]
    assert bars["count (paper) doppelganger proper"] == pytest.approx(expected, rel=1e-4)
    lines = pd.read_csv(folder / "tables" / "plot_contexts.csv")
    assert list(lines) == ["contexts", "count paper common", "count paper proper"]
    quoted = pd.read_csv(folder / "tables" / "work-2-contexts.csv")["text"]
    assert as_markdown(quoted[0]) in read(folder / "work-2.md")
    for file in json.loads(read(folder / "analysis.json"))["files"]:
        assert "work-2" in file or b"MASK" not in (folder / file).read_bytes()


def test_a_result_on_eltec_gives_its_scores_and_a_works_page(tmp_path):
    write_novels(
        tmp_path / "dataset/eltec",
        [planted.muddled_work(1000777)],
        "eltec",
        card="novel_aficionados_2020",
    )
    result = aficionados.evaluate("count", tasks="doppelganger-eltec")
    page, _, inside = analyze([result], works=[1000777])
    assert f"{result.scores['doppelganger-eltec.proper.mrr']:.2f}" in read(page)
    assert "# Work 1000777: Muddle" in read(inside) and "ELTeC Doppelgänger test" in read(inside)
    assert "MASK" in read(inside)
    with pytest.raises(AficionadosError, match="--work needs a result on one of"):
        analyze([planted.paraphraser("m", 0.9, 0.1)], works=[1])


def test_a_file_saved_in_the_folder_during_the_analysis_is_kept(tmp_path):
    def results():
        (tmp_path / "analysis").mkdir()
        (tmp_path / "analysis/todo.txt").write_text("keep")
        yield planted.paraphraser("m", 0.9, 0.1)

    assert analyze(results())[0].is_file()
    assert read(tmp_path / "analysis/todo.txt") == "keep"


def test_without_matrices_or_data_it_gives_what_it_can_and_says_so(tmp_path, capsys):
    path = tmp_path / "run.json"
    planted.noisy("$x^$ | <b>", 1, 3, works=4).save(path)
    matrices_path(path).unlink()
    page, _ = analyze([path, path], works=[1])
    said = capsys.readouterr().err
    for missing in ("matrices file", "Parts of speech need", "length and spread"):
        assert said.count(missing) == 1 and missing in read(page)
    assert (page.parent / "figures" / "median_rank.png").is_file()
    assert not (page.parent / "figures" / "rsa.png").exists()
    assert "<b>" not in read(page) and "no. 2" not in read(page)


def test_one_work_with_two_characters_and_no_vectors(tmp_path):
    result = planted.from_vectors("m", [(1, "proper", np.zeros((2, 3)), np.zeros((2, 3)))])
    page, _, inside = analyze([result], works=[1])
    assert "| Doppelgänger | m (paper) |  | 1.5 | 1.5 |" in read(page)
    assert "No entity is mistaken for another." in read(inside)


def test_an_earlier_analysis_is_replaced_but_no_other_file_is_lost(tmp_path):
    folder, result = tmp_path / "out", planted.paraphraser("m", 0.9, 0.1)
    folder.mkdir()
    (folder / "analysis.json").write_text('{"files": ["analysis.json", "old.md"]}')
    (folder / "old.md").touch()
    analyze([result], folder)
    assert not (folder / "old.md").exists()
    (folder / "figures" / "mine.txt").write_text("keep")
    with pytest.raises(AficionadosError, match=r"figures/mine\.txt"):
        analyze([result], folder)
    assert read(folder / "figures" / "mine.txt") == "keep"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run.json --work 99", "Unknown work 99"),
        ("run.json --data nowhere", "no dataset in nowhere"),
        ("run.json --tables nowhere", "holds none"),
        ("run.json --splits 3", "needs a model"),
        ("run.json --output run.json", "is a file"),
        ("missing.json", "Cannot read"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, arguments, message):
    planted.noisy("m", 1, 1, works=2).save("run.json", matrices=False)
    with pytest.raises(AficionadosError, match=message):
        CliRunner().invoke(app, ["analyze", *arguments.split()], catch_exceptions=False)
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]


def test_a_result_with_a_work_twice_is_refused():
    twice = [(1, "proper", np.eye(2), np.eye(2))] * 2
    with pytest.raises(AficionadosError, match="a work twice"):
        analyze([planted.from_vectors("m", twice)])


def test_users_text_stays_text(tmp_path):
    write_csv(pd.DataFrame({"=x": ["=1+1", " -a", "b-c"], "n": [-1.5, 0, 2]}), tmp_path / "t.csv")
    assert read(tmp_path / "t.csv") == "'=x,n\n'=1+1,-1.5\n' -a,0\nb-c,2\n"


def test_estimates_keep_the_sign_of_a_small_difference():
    assert with_interval(Estimate(-0.001, -0.2, 0.1), "+.2f") == "-0.001 (-0.20 to +0.10)"
    assert with_interval(Estimate(-0.001)) == "0.00"
    assert with_interval(Estimate(2.5), "g") == "2.5"
    assert with_interval(Estimate()) == "undefined"

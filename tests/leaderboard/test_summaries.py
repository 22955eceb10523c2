"""The leaderboard in brief: the README's table, the terminal and the findings."""

import re
from pathlib import Path

import pytest
from scipy.stats import kendalltau

from aficionados import AficionadosError
from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.entries import read_entries
from aficionados.leaderboard.findings import findings_page
from aficionados.leaderboard.readme import with_table
from aficionados.leaderboard.summary import print_summaries
from aficionados.leaderboard.views import make_views
from invented_rows import BY_LANGUAGE, COVERT, LINEUP, OLD, SCRIPT, invent, results, write_board

MARKED = "Top\n<!-- leaderboard -->\nstale\n<!-- /leaderboard -->\nBottom\n"


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    board = write_board(tmp_path_factory.mktemp("board"))
    write_board(board, [invent(f"small {n}", {COVERT: 0.2 + n / 100}) for n in range(6)])
    return read_entries(board)


@pytest.fixture
def readme(tmp_path):
    (tmp_path / "README.md").write_text(MARKED)
    return tmp_path / "README.md"


def only(entries, *names):
    return make_views(entry for entry in entries if entry.row.name in names)


def table_rows(text):
    lines = [line for line in text.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]


def section(text, title):
    return next(part for part in text.split("## ") if part.startswith(title))


def test_the_readme_has_every_leader_in_twelve_rows_and_six_columns(entries, readme):
    header, _, *rows = table_rows(with_table(readme, make_views(entries)))
    assert len(rows) == 12 and len(header) == 6 and {len(row) for row in rows} == {len(header)}
    by_name = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    bold = [name for name, row in by_name.items() if any("**" in cell for cell in row.values())]
    assert bold == ["RoBERTa-cast", "chatty", "tuned", "=1+1", "pairs"]
    assert list(by_name)[-4:] == [
        *("*slow (sample)*", "*blind (ceiling, sample)*", "*best control*", "*chance*")
    ]
    assert re.fullmatch(r"0\.750 \(0\.\d+ to 0\.\d+\)", by_name["*slow (sample)*"]["Characters"])
    chance = by_name["*chance*"]
    assert (chance["Characters"], chance["Covert events"]) == ("0.250", "0.293")
    assert (by_name["chatty"]["Size"], by_name["pairs"]["Characters"]) == ("7.0B", "")


def test_the_readme_gets_the_rows_alone_as_plain_text(readme, tmp_path):
    name = "a|b <!-- /leaderboard --> [c](d)"
    board = write_board(tmp_path / "board", [invent(name, {COVERT: 0.5})])
    invent("mine", {COVERT: 0.9}).save(local := tmp_path / "mine.json")
    build_leaderboard(tmp_path / "page.html", [local], board, readme, findings=tmp_path / "f.md")
    text = readme.read_text()
    assert [len(row) for row in table_rows(text)] == [4] * 4
    assert text.startswith("Top\n") and text.endswith("\nBottom\n")
    assert not any(word in text for word in ("stale", "mine", "[c]", "sample"))
    assert "mine" not in (tmp_path / "f.md").read_text()
    build_leaderboard(tmp_path / "page.html", [], board, readme)
    assert readme.read_text() == text


@pytest.mark.parametrize("option", ["readme", "findings", "output"])
def test_a_users_own_file_is_never_replaced(tmp_path, option):
    (own := tmp_path / "own.html").write_text("My notes")
    arguments = {"output": tmp_path / "page.html", option: own}
    with pytest.raises(AficionadosError, match=r"would be lost|needs one <!-- leaderboard -->"):
        build_leaderboard(board=tmp_path / "board", **arguments)
    assert own.read_text() == "My notes"
    assert not (tmp_path / "page.html").exists()


def test_the_terminal_leads_with_the_headlines(entries, capsys):
    print_summaries(make_views(entries))
    brief = capsys.readouterr().out
    lines = [" ".join(line.split()) for line in brief.splitlines()]
    assert lines[0] == "Headlines" and lines[1].startswith("# Model Characters")
    assert any(line.startswith("1 A RoBERTa-cast 0.700 0.56") for line in lines)
    assert any(re.fullmatch(r"slow 0\.750 \(.* to .*\) self-reported", line) for line in lines)
    assert any(line.startswith("chatty, on lineup: abstained on") for line in lines)
    assert any(re.fullmatch(r"chance 0\.250 .*0\.293", line) for line in lines)
    assert "Doppelgänger" not in brief
    print_summaries(make_views(entries), everything=True)
    assert "Covert event (superseded)" in capsys.readouterr().out


def test_the_findings_name_each_leader_and_those_tied_with_it(entries):
    rows = table_rows(findings_page(only(entries, "steady", SCRIPT, "=1+1", "noise")))
    assert rows[2][:3] == ["Line-up", "One context at a time", "steady 0.500"]
    assert rows[2][3].endswith(r"\</script\> 0.498") and rows[2][4:] == ["noise 0.240", "0.250"]


def test_the_findings_set_the_line_up_against_doppelganger(entries):
    text = findings_page(make_views(entries))
    scores = results()["steady"].scores
    chance = scores[f"{OLD}.proper.chance_mrr"]
    lead = (scores[f"{OLD}.proper.centred_mrr"] - chance) / (1 - chance)
    rows = {row[0]: row for row in table_rows(section(text, "How much"))}
    assert rows["steady"][2:] == [f"{lead:.0%}", "0.500", "33%", f"{1 / 3 / lead:.0%}"]
    assert not any(name.startswith("noise") for name in rows)
    # Of the six pairs among four models, only one changes its order.
    tau = kendalltau([1, 2, 3, 4], [1, 3, 2, 4]).statistic
    assert "Over the 4 models" in text and f"the two orders is {tau:.2f}" in text


def test_the_findings_set_embeddings_beside_readers_and_the_ceiling(entries):
    rows = table_rows(section(findings_page(make_views(entries)), "How embeddings"))
    assert [row[1:3] for row in rows if row[0] == "Characters"] == [
        ["Model-labelled ceiling", "blind"],
        ["Readers", "slow"],
        ["Whole cast", "RoBERTa-cast"],
        ["Readers", "chatty"],
        ["One context at a time", "tuned"],
        ["Chance", ""],
    ]
    assert rows[3][3].startswith("fixed sample of 100") and "abstained" in rows[5][3]


def test_the_findings_order_the_languages_by_the_models_that_beat_chance(entries):
    text = section(findings_page(make_views(entries)), "Which languages")
    header, _, model, mean = table_rows(text)
    assert header[1:] == ["German", "French", "Portuguese", "Spanish"]
    assert "lowest in German and highest in Spanish" in text and model[0] == "RoBERTa-cast"
    assert list(map(float, mean[1:])) == pytest.approx(sorted(BY_LANGUAGE.values()), abs=0.005)


@pytest.mark.parametrize(
    ("skill", "verdict"), [(0.7, "gains"), (0.3, "loses"), (0.5, "too close to call")]
)
def test_a_trained_model_is_set_against_the_one_it_started_from(tmp_path, skill, verdict):
    trained = {"trained_by": "aficionados train base --revision abc --seed 0"}
    rows = [
        invent("Base", {LINEUP: 0.5, COVERT: 0.5}, revision="abc"),
        invent("Stranger", {LINEUP: 0.9}, revision="ab"),
        invent("Tuned", {LINEUP: skill, COVERT: 0.9}, settings=trained),
    ]
    text = findings_page(make_views(read_entries(write_board(tmp_path, rows))))
    [row] = table_rows(section(text, "What training adds"))[2:]
    assert row[:4] == ["Tuned", "Line-up", f"{skill:.3f}", "Base 0.500"]
    assert row[4].startswith(f"{skill - 0.5:+.3f} (") and row[5] == verdict


@pytest.mark.parametrize(
    ("names", "sections"), [((), 0), (("noise",), 0), (("pairs",), 1), (("=1+1", "tuned"), 2)]
)
def test_a_finding_appears_only_when_the_rows_allow_it(entries, readme, names, sections):
    views = only(entries, *names)
    assert findings_page(views).count("\n## ") == sections
    assert with_table(readme, views).endswith("\nBottom\n")


def test_the_manuals_findings_are_those_of_the_rows():
    root = Path(__file__).parents[2]
    entries = read_entries(root / "leaderboard")
    if not all(entry.row.mark for entry in entries):
        pytest.skip("An outsider's row comes alone, so the page may be behind.")
    assert (root / "docs/findings.md").read_text() == findings_page(make_views(entries)), (
        "Run `aficionados leaderboard --findings docs/findings.md`."
    )

import csv
import io

import pytest
from typer.testing import CliRunner

import aficionados
from aficionados import AficionadosError
from aficionados.cli import app
from aficionados.dataset.tables import read_manifest, read_table
from aficionados.paraphrasing.judging import export_sheet, import_sheets, read_judgements
from aficionados.paraphrasing.records import Mined

DRINK, SPILL, TOSS = (f"{verb} the whisky" for verb in ("drink", "spill", "toss back"))
LISTEN, WRITE = "listen to the concert", "write the letter"


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


@pytest.fixture
def judge(mined, tmp_path):
    """Fill in the exported sheet, and save it as a spreadsheet might."""
    export_sheet(mined[0], tmp_path / "blank.csv")

    def fill(name, valid, metonymy=None, separator=",", encoding="utf-8"):
        blank = rows(tmp_path / "blank.csv")
        with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
            writer = csv.writer(file, delimiter=separator)
            writer.writerows([["My labels"], [column.title() for column in blank[0]]])
            for row in blank:
                row["valid"] = valid.get(row["candidate"], "")
                row["metonymy"] = (metonymy or {}).get(row["candidate"], "")
                writer.writerows([row.values(), [""] * len(row)])
        return tmp_path / name

    return fill


def test_the_sheet_has_no_scores_and_no_formula(mined, tmp_path):
    found = Mined.load(mined[0] / "targets.json")
    for target, text in zip(found.targets, ["=1+1", "- So;=A1", "", "@sum,\n+2"], strict=True):
        target.sentences[0].text = text
    found.save(tmp_path / "targets.json")
    export_sheet(tmp_path, tmp_path / "sheet.csv")
    written = rows(tmp_path / "sheet.csv")
    assert {row["sentence"] for row in written} == {"'=1+1", "'- So;'=A1", "'@sum,' +2"}
    assert list(written[0]) == "target sentence metonymy candidate valid corpus format".split()
    with pytest.raises(AficionadosError, match="may hold judgements"):
        export_sheet(tmp_path, tmp_path / "sheet.csv")
    assert len(export_sheet(tmp_path, tmp_path / "one.csv", targets=1).targets) == 1


def test_a_spreadsheets_round_trip(judge):
    plain = judge("a.csv", {DRINK: "yes", SPILL: "no", WRITE: "yes"})
    saved = judge("b.csv", {DRINK: "1,0", SPILL: " FALSE", WRITE: "Y"}, None, ";", "utf-8-sig")
    with saved.open("a") as file:
        file.write("Total;;;;2\n")
    assert read_judgements(saved) == read_judgements(plain)
    assert list(read_judgements(plain).valid.values()).count(True) == 2


def test_two_judges_make_a_dataset_that_scores(judge, tmp_path):
    ada = judge("a.csv", {DRINK: "yes", SPILL: "no", TOSS: "yes", WRITE: "1"}, {WRITE: "no"})
    bo = judge("b.csv", {DRINK: "yes", SPILL: "no", TOSS: "no", WRITE: "1"})
    folder = tmp_path / "ours"
    arguments = [ada, bo, "--judge", "Ada", "--judge", "<b>Bo", "--output", folder]
    done = CliRunner().invoke(app, ["import-sheet", *map(str, arguments)], catch_exceptions=False)
    assert done.stdout.splitlines() == [
        "2 labels. Rows left out: 1 unjudged, 1 tied, 1 not metonymy.",
        "Ada and <b>Bo agree on 3 of 4 shared rows. Cohen's kappa is 0.50.",
    ]
    labels = read_table(folder, "candidates", columns=["candidate", "valid", "judges"]).to_pylist()
    assert [tuple(row.values()) for row in labels] == [
        (DRINK, True, ["Ada", "<b>Bo"]),
        (SPILL, False, ["Ada", "<b>Bo"]),
    ]
    assert read_table(folder, "targets")["corpus"].to_pylist() == ["BNC Baby"]
    assert read_manifest(folder).version is None
    card = (folder / "README.md").read_text()
    assert "<b>" not in card
    assert "She finished" not in card
    result = aficionados.evaluate(
        lambda contexts: [[1, c.text.startswith("spill")] for c in contexts], data=folder
    )
    assert result.scores["metonymy.average_precision"] == 1


def test_kappa_is_undefined_without_variety_or_overlap(judge, tmp_path):
    answers = {"a": {DRINK: "yes"}, "b": {DRINK: "yes"}, "c": {LISTEN: "no"}}
    sheets = {name: judge(f"{name}.csv", valid) for name, valid in answers.items()}
    pairs = import_sheets(sheets, tmp_path / "ours").agreement
    assert [(pair.shared, pair.kappa) for pair in pairs] == [(1, None), (0, None), (0, None)]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("finish the tea,drink the tea,maybe", "line 2: valid is 'maybe'"),
        ("finish the tea,drink the tea,", "has no judgement"),
        ("finish the tea,,yes", "line 2 needs a target"),
        (
            "finish the tea,sip the tea,1\nFinish the tea,Sip the tea,0",
            "line 3: .* both yes and no",
        ),
        ("finish the tea,sip the tea,1,yes\nfinish the tea,x,1,no", "both yes and no under meton"),
        ("finish the tea,drink the tea,yes,,2", "only sheets of format 1"),
    ],
)
def test_a_bad_sheet_writes_nothing(body, message, tmp_path):
    (tmp_path / "a.csv").write_text(f"target,candidate,valid,metonymy,format\n{body}\n")
    with pytest.raises(AficionadosError, match=message):
        import_sheets({"Ada": tmp_path / "a.csv"}, tmp_path / "ours")
    assert not (tmp_path / "ours").exists()

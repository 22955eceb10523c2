import json
from pathlib import Path

import pytest

from aficionados import AficionadosError
from aficionados.leaderboard.entries import read_entries
from aficionados.leaderboard.findings import findings_page
from aficionados.leaderboard.views import make_views

ROOT = Path(__file__).parents[2]
TRAINED = {"trained_by": "aficionados train base --revision abc --seed 0"}


@pytest.fixture
def page(cli):
    def write(*local):
        cli("leaderboard", *local, "--findings", "findings.md")
        return Path("findings.md").read_text()

    return write


def test_it_names_the_leader_those_level_with_it_and_the_next(add_row, page):
    add_row("First", (1,) * 6)
    add_row("Close|one", (1, 1, 1, 1, 1, 2))
    add_row("Far", (4,) * 6)
    assert r"| One context at a time | First 1.000 | Close\|one 0.917 | Far 0.250 |" in page()


@pytest.mark.parametrize(
    ("ranks", "found"),
    [
        ((1,) * 6, "| 1.000 | Base 0.500 | +0.500 (+0.500 to +0.500) | gains |"),
        ((4,) * 6, "| 0.250 | Base 0.500 | -0.250 (-0.250 to -0.250) | loses |"),
        ((2,) * 6, "| 0.500 | Base 0.500 | +0.000 (+0.000 to +0.000) | too close to call |"),
    ],
)
def test_a_trained_model_is_set_against_the_one_it_started_from(add_row, page, ranks, found):
    add_row("Base", (2,) * 6, revision="abc")
    add_row("Stranger", (1,) * 6, revision="ab")
    add_row("Tuned", ranks, settings=TRAINED)
    assert f"| Tuned | Doppelgänger {found}" in page()
    assert "| Tuned | Metonymy" not in page()


def test_it_says_what_the_rows_cannot_show_and_leaves_out_local_results(add_row, raw, save, page):
    add_row("Tuned", (2,) * 6, settings=TRAINED)
    local = json.loads(json.dumps(raw))
    local["model"] |= {"name": "Mine", "revision": "abc"}
    text = page(save(local))
    assert "Mine" not in text
    assert "No model from `aficionados train`" in text
    assert "No model has been scored on both sets." in text
    assert page() == text


def test_another_file_is_not_overwritten(add_row, page):
    add_row("First")
    Path("findings.md").write_text("My notes")
    with pytest.raises(AficionadosError, match="would be lost"):
        page()
    assert Path("findings.md").read_text() == "My notes"


def test_the_manuals_page_is_that_of_the_rows():
    entries = read_entries(ROOT / "leaderboard")
    if not all(entry.row.mark for entry in entries):
        pytest.skip("An outsider's row comes alone, so the page may be behind.")
    expected = findings_page(make_views(entries))
    assert (ROOT / "docs/findings.md").read_text() == expected, (
        "Run `aficionados leaderboard --findings docs/findings.md`."
    )

import csv
import io
import json
from pathlib import Path

import pytest

import chromium
from aficionados.benchmark.scoring import interval
from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.marks import set_mark
from aficionados.plumbing.escaping import as_cell

pytestmark = pytest.mark.skipif(not chromium.PROGRAM, reason="needs chromium on the PATH")

SCRIPT = "</script><script>document.title='ran'</script>"
BEST_FIRST = ["steady", SCRIPT, "=1+1", "chance", "noise"]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium.open_tab(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture
def views(add_row, raw, save, here):
    set_mark(add_row("steady", [1, 1, 1, 1, 2, 1], parameters=10**8), Path("leaderboard"))
    add_row(SCRIPT, [2, 1, 3, 1, 1, 4], licence="<img src=x>", trained_on_works="yes")
    add_row("=1+1", [2, 2, 3, 3, 4, 4], parameters=10**6)
    add_row("noise", [4] * 6, control=True)
    raw["model"] |= {"name": "mine", "code_url": "javascript:void(0)"}
    raw["tasks"] = {"doppelganger": raw["tasks"]["doppelganger"] | {"dataset": "sample"}}
    return build_leaderboard(here / "index.html", [save(raw, rescore=True)])


@pytest.fixture
def page(browser, views, here):
    browser.open((here / "index.html").as_uri())
    yield browser
    assert browser.seen("Runtime.exceptionThrown") == browser.seen("Log.entryAdded") == []
    asked = {event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")}
    assert {url for url in asked if not url.startswith("data:")} == {(here / "index.html").as_uri()}


def texts(page, selector):
    return page.run(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")


def names(page):
    cells = "document.querySelectorAll('#board tbody th[scope=row]')"
    return page.run(f"[...{cells}].map(cell => cell.firstChild.textContent)")


def click(page, selector):
    page.run(f"document.querySelector({selector!r}).click()")


def follow(page, selector):
    changed = "new Promise(done => addEventListener('hashchange', () => done()))"
    page.run(f"document.querySelector({selector!r}).click(); {changed}")


def test_sorting_and_filtering_keep_chance_and_controls_in_sight(page):
    assert names(page) == BEST_FIRST
    assert texts(page, "#board tbody .rank") == ["1A", "2A", "3B", "", ""]
    assert texts(page, "#board .section") == ["One context at a time", "Controls"]
    click(page, "#board .headline button")
    assert names(page) == ["=1+1", SCRIPT, "steady", "noise", "chance"]
    click(page, "#board .headline button")
    click(page, "#untrained")
    assert names(page) == ["steady", "=1+1", "chance", "noise"]
    click(page, "#checked")
    assert names(page) == ["steady", "chance", "noise"]
    page.run("document.getElementById('filter').focus()")
    page.call("Input.insertText", text="no such model")
    assert names(page) == ["chance", "noise"]


def test_a_submitters_words_stay_text_on_the_page_and_in_the_csv(page, here):
    click(page, "#board tbody tr:nth-child(3) button")
    assert "<img src=x>" in texts(page, ".provenance dd")
    assert page.run("[document.scripts.length, document.images.length]") == [2, 0]
    page.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(here))
    click(page, "#csv")
    page.wait_for("Page.downloadProgress", state="completed")
    text = (here / "aficionados-doppelganger-standard.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["model"] for row in rows] == ["steady", SCRIPT, "'=1+1", "chance", "noise"]
    assert float(rows[0]["doppelganger.proper.mrr"]) == pytest.approx(5.5 / 6)
    assert [row["status"] for row in rows[:2]] == ["run by the maintainers", "self-reported"]


def test_the_pages_csv_follows_the_same_rule_as_ours(page):
    cells = ["a;=1+1", 'a\t" @b', "\tb", "＝1", "b-c", "run --seed -1", "a\n-b"]
    written = page.run(f"{json.dumps(cells)}.map(csvCell).join()")
    assert next(csv.reader(io.StringIO(written))) == list(map(as_cell, cells))


def test_the_comparison_and_the_charts_show_the_results(page, views):
    a, b = (place.entry for place in views[0].places[:2])
    low, high = interval(a.resampled - b.resampled)
    [verdict] = texts(page, "#verdict")
    assert f"{low:+.3f} to {high:+.3f}): too close to call".replace("-", "−") in verdict
    assert "ahead on 3 works, behind on 1 and level on 2" in verdict
    assert texts(page, "#clusters tr:nth-child(2) td") == ["", "1.000", "0.250"]
    assert texts(page, "#gap th[scope=row]") == BEST_FIRST
    assert texts(page, "#size circle")[0] == "steady: 0.917, 100M"


def test_each_view_has_its_own_table_and_papers_figures(page):
    assert texts(page, "aside:not([hidden]) h2") == ["Bruera and Herbelot’s own figures"]
    follow(page, "#variants a.local")
    assert names(page) == ["mine", "chance"]
    assert texts(page, "#board .rank") == []
    assert "the dataset 'sample'" in texts(page, "#unranked")[0]
    click(page, "#board tbody button")
    assert texts(page, ".provenance a") == []
    for number, title in enumerate(["Names MRR, centred", "Average precision", "MRR"], start=2):
        follow(page, f"#tasks a:nth-child({number})")
        assert texts(page, "#board thead .headline") == [title]
        assert len(names(page)) == 5


def test_a_row_opens_by_keyboard_and_fits_a_phone(page, here):
    page.open((here / "index.html").as_uri(), width=360, height=740)
    for _ in range(20):
        page.press("Tab")
        if page.run("document.activeElement.textContent") == "steady":
            break
    page.press("Enter")
    assert texts(page, ".provenance code")[0].startswith("aficionados evaluate toy_models:bag")
    assert page.run("document.documentElement.scrollWidth") == 360
    page.press("Enter")
    assert texts(page, ".provenance") == []

import csv
import io
import json
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import chromium
from aficionados.benchmark.scoring import interval
from aficionados.benchmark.tasks import get_task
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
    add_row("noise", [4] * 6, control=True, about="Hiss", settings={"a_b": {"c": [1, True]}})
    local = raw | {
        "model": raw["model"] | {"name": "mine", "code_url": "javascript:void(0)"},
        "tasks": {"doppelganger": raw["tasks"]["doppelganger"] | {"dataset": "sample"}},
    }
    return build_leaderboard(here / "index.html", [save(local, rescore=True)])


@pytest.fixture
def page(browser, views, here):
    browser.open((here / "index.html").as_uri() + "#doppelganger")
    yield browser
    assert browser.seen("Runtime.exceptionThrown") == browser.seen("Log.entryAdded") == []
    asked = {event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")}
    assert {url for url in asked if not url.startswith("data:")} == {(here / "index.html").as_uri()}


def visit(page, address, **size):
    page.open(page.run("location.href").split("#")[0] + address, **size)


def choose(page, field, value, event="change"):
    script = f"e.value = {json.dumps(value)}; e.dispatchEvent(new Event({event!r}))"
    page.run(f"{{ const e = document.getElementById({field!r}); {script} }}")


def texts(page, selector):
    return page.run(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")


def names(page):
    cells = "document.querySelectorAll('#board tbody th[scope=row]')"
    return page.run(f"[...{cells}].map(cell => cell.querySelector('bdi').textContent)")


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
    assert texts(page, "#verdict b") == [f"steady and {SCRIPT} are too close to call."]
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
    assert f"{low:+.3f} to {high:+.3f})".replace("-", "−") in verdict
    assert "steady is ahead on 3 works, behind on 1 and level on 2" in verdict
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
    for number, title in enumerate(["Characters MRR, centred", "Average precision", "MRR"], 3):
        follow(page, f"#tasks a:nth-child({number})")
        assert texts(page, "#board thead .headline") == [title]
        assert len(names(page)) == 5


def test_a_row_opens_by_keyboard_and_fits_a_phone(page):
    visit(page, "#doppelganger", width=360, height=740)
    for _ in range(40):
        page.press("Tab")
        if page.run("document.activeElement.textContent") == "steady":
            break
    page.press("Enter")
    assert texts(page, ".provenance code")[0].startswith("aficionados evaluate toy_models:bag")
    assert page.run("document.documentElement.scrollWidth") == 360
    page.press("Enter")
    assert texts(page, ".provenance") == []


def test_a_trained_row_shows_the_command_that_makes_it(page, add_row, here):
    command = "aficionados train bert --output tuned"
    add_row("tuned", settings={"trained_by": command, "layer": 2})
    build_leaderboard(here / "index.html")
    visit(page, "#doppelganger?q=tuned")
    click(page, "#board tbody button")
    assert texts(page, ".provenance code")[0] == command
    assert "layer: 2" in texts(page, ".provenance dd")


def test_it_opens_on_every_models_headlines_and_shows_what_is_missing(page, raw, save, here):
    visit(page, "")
    assert texts(page, "#board thead a") == ["Doppelgänger", "Quality", "Metonymy", "Covert event"]
    assert names(page) == BEST_FIRST
    assert texts(page, "#board tbody tr:nth-child(2) td")[0] == "0.917raw 0.917"
    assert texts(page, "#local a") == ["Doppelgänger: sample, not ranked"]
    raw["model"] |= {"name": "count", "spec": "mine.py"}
    raw["tasks"] = {"metonymy": raw["tasks"]["metonymy"]}
    build_leaderboard(here / "index.html", [save(raw, rescore=True)])
    visit(page, "#overview?q=count")
    assert texts(page, "#board .section") == ["Scored on phrases only", "Controls"]
    assert len(texts(page, "#board tbody tr:nth-child(2) [aria-label='not scored']")) == 3
    assert texts(page, "#board th small") == ["mine.py", "What guessing scores", "Hiss"]


def test_a_task_explains_itself_above_its_table(page):
    for task in ("doppelganger", "quality", "metonymy", "covert-event"):
        visit(page, f"#{task}")
        assert texts(page, "#title") == [f"{get_task(task).title}, standard"]
        assert texts(page, "#example dd") == [text for _, text in get_task(task).example] != []
        assert texts(page, "#meaning")[0].startswith(f"{get_task(task).meaning} Chance is 0.")
        assert texts(page, "#credit")[0].endswith(f"{', '.join(get_task(task).controls)}.")
        assert page.run("$('verdict').offsetTop < $('rows').offsetTop")
    assert "–" not in texts(page, "#board .yardstick:has(th > div > bdi) td")[1:]


def test_the_address_holds_the_whole_view(page):
    def seen():
        parts = "#board, #verdict, #clusters"
        return texts(page, parts), page.run("[$('filter').value, $('by-cluster').open]")

    click(page, "#board .yardstick button")
    click(page, "#board .headline button")
    assert "a b: (c: (1, yes))" in texts(page, ".provenance dd")
    choose(page, "filter", "1", "input")
    choose(page, "second", "=1+1")
    toggled = "new Promise(done => $('by-cluster').addEventListener('toggle', () => done()))"
    page.run(f"$('by-cluster').open = true; {toggled}")
    click(page, "#clusters th:nth-child(3) button")
    before = seen()
    visit(page, page.run("location.hash"))
    assert seen() == before
    follow(page, "#tasks a:nth-child(3)")
    assert "steady and =1+1" in texts(page, "#verdict")[0]
    choose(page, "filter", "later", "input")
    page.run("history.back(); new Promise(done => addEventListener('hashchange', () => done()))")
    assert seen() == before


@pytest.mark.parametrize("address", ["#%", "#quality/%E0?sort=-&by=x&open=chance", "#constructor"])
def test_a_mangled_address_still_shows_a_table(page, address):
    visit(page, address)
    assert len(names(page)) == 5


def test_a_chosen_model_with_no_score_here_is_named(page):
    visit(page, "#doppelganger?a=steady&b=gone")
    assert texts(page, "#verdict")[0].startswith("gone is not scored here")


def test_the_largest_difference_comes_first_whichever_model_leads(page):
    for first, second, sign in (("steady", "noise", "+"), ("noise", "steady", "−")):
        visit(page, f"#doppelganger?a={first}&b={second}")
        assert texts(page, "#clusters td:last-child") == [f"{sign}0.750"] * 5 + [f"{sign}0.250"]
        assert texts(page, "#verdict b") == ["steady is clearly ahead of noise."]
    click(page, "#clusters th:last-child button")
    assert texts(page, "#clusters td")[:3] == ["0.250", "0.500", "−0.250"]


def test_the_filter_goes_by_words(page, add_row, here):
    for name in ("minilm", "bert-base", "modernbert-base"):
        add_row(name)
    build_leaderboard(here / "index.html")
    visit(page, "#doppelganger")
    for typed, found in (("mi", ["minilm"]), ("BERT base", ["bert-base"]), ("zzz", [])):
        choose(page, "filter", typed, "input")
        assert names(page)[:-2] == found
        assert page.run("$('no-match').hidden") == bool(found)
    choose(page, "filter", "mit", "input")
    assert len(names(page)) == 7


@pytest.mark.parametrize("width", [320, 820, 1280])
def test_every_column_is_in_reach_and_every_dot_is_named(page, add_row, here, width):
    for number in range(6):
        add_row(f"lapata-lascarides-{number}", parameters=10**8 + number)
    build_leaderboard(here / "index.html")
    visit(page, "#doppelganger?open=steady", width=1180)
    page.resize(width)
    page.run("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def boxes(selector):
        found = f"[...document.querySelectorAll({selector!r})]"
        return page.run(f"{found}.map(e => e.getBoundingClientRect().toJSON())")

    assert page.run("document.documentElement.scrollWidth") <= width
    assert min(box["width"] for box in boxes("#board thead th")) > 30
    assert boxes(".provenance dl")[0]["right"] <= width
    assert page.run("$('board').parentNode.matches('.wide')") == (width < 1280)
    labels, dots = boxes("#size .name"), boxes("#size circle")
    assert len(labels) == len(dots) == 9
    assert min(box["left"] for box in labels) > max(box["right"] for box in dots)
    assert max(box["right"] for box in labels) <= width
    assert all(a["bottom"] <= b["top"] + 0.5 for a, b in pairwise(labels))


def test_the_focus_is_never_hidden(page):
    visit(page, "#doppelganger", width=360, height=300)
    page.run("[...$('board').querySelectorAll('button')].at(-1).focus()")
    for _ in range(12):
        page.press("Tab", shift=True)
        assert page.run(
            """{ const e = document.activeElement, box = e.getBoundingClientRect();
            e.contains(document.elementFromPoint(box.x + 4, box.y + box.height / 2)) }"""
        )


def test_numbers_are_rounded_as_in_the_terminal(page):
    random = Random(0)
    values = [n / 16 for n in range(1, 80)] + [random.randrange(10**4) / 10**4 for _ in range(500)]
    for digits in (1, 3):
        shown = page.run(f"{values}.map(value => fixed(value, {digits}))")
        assert shown == [f"{value:.{digits}f}" for value in values]

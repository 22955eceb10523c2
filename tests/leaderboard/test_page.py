"""The page in real Chromium. All the tests share one browser and one page."""

import csv
import io
import json
from random import Random
from types import SimpleNamespace

import pytest

import chromium
from aficionados.benchmark.scoring import interval
from aficionados.benchmark.tasks import get_task
from aficionados.dataset import dataset_names, get_dataset
from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.marks import set_mark
from aficionados.leaderboard.views import standard_views
from aficionados.plumbing.escaping import as_cell
from invented_rows import BY_LANGUAGE, COVERT, LINEUP, OLD, SCRIPT, invent, results, write_board

pytestmark = pytest.mark.skipif(not chromium.PROGRAM, reason="needs chromium on the PATH")

PHONE = {"width": 390, "height": 844}
RANKED = ["RoBERTa-cast", "chatty", "tuned", "steady", SCRIPT, "=1+1"]
APART, CONTROLS = ["slow", "blind"], ["chance", "noise"]
CHANGED = "new Promise(done => addEventListener('hashchange', () => done()))"
DRAWN = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    board = write_board(folder / "board")
    write_board(board, [invent(n, {OLD: s}, protocol="paper") for n, s in [("a", 0.3), ("b", 0.8)]])
    set_mark(board / "results" / "steady.standard.json", board)
    local = invent("mine", {OLD: 0.5}, code_url="javascript:void(0)")
    local.tasks[OLD] = local.tasks[OLD].model_copy(update={"dataset": "sample"})
    local.save(folder / "mine.json")
    views = build_leaderboard(folder / "index.html", [folder / "mine.json"], board)
    with chromium.open_tab(folder / "profile") as tab:
        yield SimpleNamespace(tab=tab, folder=folder, views=standard_views(views))


@pytest.fixture
def visit(site):
    """Open an address afresh. The page must load nothing, and raise no error."""
    tab, uri = site.tab, (site.folder / "index.html").as_uri()

    def check():
        assert tab.seen("Runtime.exceptionThrown") == tab.seen("Log.entryAdded") == []
        asked = {event["request"]["url"] for event in tab.seen("Network.requestWillBeSent")}
        assert {url for url in asked if not url.startswith("data:")} <= {uri}

    def open_page(address="", **size):
        check()
        tab.open(uri + address, **size)
        return tab

    tab.events.clear()
    yield open_page
    check()


def choose(page, field, value, event="change"):
    script = f"e.value = {json.dumps(value)}; e.dispatchEvent(new Event({event!r}))"
    page.run(f"{{ const e = document.getElementById({field!r}); {script} }}")


def each(page, selector, expression):
    """Evaluate an expression of `e` for each visible element."""
    found = f"[...document.querySelectorAll({selector!r})].filter(e => e.checkVisibility())"
    return page.run(f"{found}.map(e => {expression})")


def texts(page, selector):
    return each(page, selector, "e.textContent")


def boxes(page, selector):
    return each(page, selector, "e.getBoundingClientRect().toJSON()")


def names(page):
    return each(page, "#board tbody th[scope=row]", "e.querySelector('bdi').textContent")


def click(page, selector):
    page.run(f"document.querySelector({selector!r}).click()")


def follow(page, selector):
    page.run(f"document.querySelector({selector!r}).click(); {CHANGED}")


def tab_to(page, text):
    for _ in range(60):
        page.press("Tab")
        if page.run("document.activeElement.textContent").strip().startswith(text):
            return
    raise AssertionError(f"The keyboard does not reach {text}.")


def download(page, site, name):
    page.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(site.folder))
    click(page, "#csv")
    page.wait_for("Page.downloadProgress", state="completed")
    text = (site.folder / name).read_text(encoding="utf-8-sig")
    return {row["model"]: row for row in csv.DictReader(io.StringIO(text))}


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE])
def test_the_first_screen_has_the_leader_of_each_headline_and_track(visit, size):
    page = visit(**size)
    cards = each(
        page, "#headlines .card", "[...e.querySelectorAll('.leader b bdi')].map(b => b.textContent)"
    )
    assert cards == [RANKED[:3], ["RoBERTa-cast", "=1+1"], ["pairs", "chatty"]]
    assert max(box["bottom"] for box in boxes(page, "#headlines .leader")) <= size["height"]
    assert texts(page, "#headlines li:last-child") == ["Chance0.250", "Chance0.250", "Chance0.293"]


def test_the_overview_puts_the_best_first_whatever_its_track(visit):
    page = visit()
    assert names(page) == [*RANKED, "pairs", *APART, *CONTROLS]
    assert texts(page, "#board thead .task-score")[0] == "Characterschance 0.250"
    assert texts(page, "#board tbody .rank")[:7] == ["1A", "1A", "1A", "2B", "3B", "4C", ""]
    assert texts(page, "#local a") == ["Doppelgänger: the dataset sample, 55 works, not ranked"]
    click(page, "#board thead .task-score:nth-last-child(4) button")
    assert names(page)[:5] == ["pairs", "chatty", "steady", "=1+1", "RoBERTa-cast"]
    assert texts(page, "#board tbody .rank")[:5] == ["1A", "1A", "2B", "3C", ""]


def test_readers_samples_and_the_ceiling_are_shown_as_such(visit):
    page = visit("#lineup")
    assert texts(page, "#board .section") == [
        *("Whole cast", "Readers", "One context at a time", "On a fixed sample, so not ranked"),
        *("Model-labelled ceiling, not ranked", "Controls"),
    ]
    chatty, slow, blind = texts(page, "#board .caution")
    scores = results()["chatty"].scores
    assert chatty == (
        f"abstained on {scores['lineup.abstained']:.1%}; "
        f"knows {scores['lineup.memory.known']:.0%} of the novels; "
        f"scores {scores['lineup.memory.unknown_accuracy']:.3f} on those that it does not know"
    )
    assert slow.startswith("fixed sample of 100 questions per set") and blind.startswith(
        "fixed sample"
    )
    assert texts(page, "#board tbody .rank")[6:] == [""] * 4
    low, high = results()["blind"].intervals["lineup.accuracy"]
    assert texts(page, "#board tbody .main-score small")[7] == f"{low:.3f} to {high:.3f}"
    assert set(page.run("[...$('first').options].map(o => o.value)")) == {*RANKED, "noise"}


def test_each_language_has_its_score(visit):
    page = visit("#lineup-multilingual")
    assert texts(page, "#board thead th")[3:7] == ["French", "German", "Spanish", "Portuguese"]
    shown = texts(page, "#board tbody tr:nth-child(2) td")[2:6]
    assert list(map(float, shown)) == pytest.approx(list(BY_LANGUAGE.values()), abs=0.005)
    assert texts(page, "#board .yardstick td")[1:6] == ["0.250"] * 5


def test_sorting_and_filtering_keep_chance_and_controls_in_sight(visit):
    page = visit("#lineup")
    click(page, "#board .main-score button")
    assert names(page) == [*RANKED[:2], *RANKED[:1:-1], *APART, *CONTROLS[::-1]]
    click(page, "#board .main-score button")
    click(page, "#untrained")
    assert SCRIPT not in names(page) and "tuned" in names(page)
    click(page, "#checked")
    assert names(page) == ["steady", *CONTROLS]
    page.run("$('filter').focus()")
    page.call("Input.insertText", text="no such model")
    assert names(page) == CONTROLS and texts(page, "#no-match")


def test_models_are_found_by_words_kind_and_size(visit):
    page = visit()
    for typed, found in {"gpt2": ["steady"], "GPT-2 mit": ["steady"], "bert": RANKED[:1]}.items():
        choose(page, "filter", typed, "input")
        assert names(page) == [*found, *CONTROLS]
    choose(page, "filter", "", "input")
    for kind, found in {"reader": ["chatty", *APART], "pair-scorer": ["pairs"]}.items():
        choose(page, "kind", kind)
        assert names(page) == [*found, *CONTROLS]
    choose(page, "kind", "embedding")
    choose(page, "largest", "150000000")
    assert names(page) == [*RANKED[2:], *CONTROLS]
    assert texts(page, "#board tbody td:nth-last-child(2)")[:4] == ["100M", "100M", "110M", "1M"]
    follow(page, "#tabs a:nth-child(2)")
    assert names(page) == [*RANKED[2:], *CONTROLS]


def test_the_size_chart_gives_each_model_its_own_line(visit):
    page = visit("#lineup")
    by_size = ["=1+1", "steady", "tuned", SCRIPT, "RoBERTa-cast", "chatty"]
    assert texts(page, "#sizes th[scope=row]") == by_size
    assert texts(page, "#sizes .best th") == ["=1+1", "steady", "tuned", "RoBERTa-cast"]


def test_a_submitters_words_stay_text_on_the_page_and_in_the_csv(visit, site):
    page = visit("#lineup")
    click(page, "#board tbody tr:nth-child(8) button")
    choose(page, "first", "steady")
    choose(page, "second", SCRIPT)
    assert texts(page, "#verdict b") == [f"steady and {SCRIPT} are too close to call."]
    assert "<img src=x>" in texts(page, ".provenance dd")
    assert page.run("[document.scripts.length, document.images.length]") == [2, 0]
    rows = download(page, site, "aficionados-lineup-standard.csv")
    assert list(rows) == [*RANKED[:-1], "'=1+1", *APART, *CONTROLS]
    assert [rows[name]["status"] for name in ("steady", "tuned")] == [
        "run by the maintainers",
        "self-reported",
    ]
    assert float(rows["chatty"]["lineup.abstained"]) > 0 and rows["slow"]["sample"]
    cells = ["a;=1+1", 'a\t" @b', "\tb", "＝1", "b-c", "run --seed -1", "a\n-b"]
    written = page.run(f"{json.dumps(cells)}.map(csvCell).join()")
    assert next(csv.reader(io.StringIO(written))) == list(map(as_cell, cells))


def test_the_overviews_csv_has_raw_scores_and_leaders(visit, site):
    rows = download(visit(), site, "aficionados-overview-standard.csv")
    key = "doppelganger.proper.mrr"
    assert float(rows["steady"][key]) == pytest.approx(results()["steady"].scores[key])
    assert [name for name, row in rows.items() if row["lineup.leader"] == "true"] == RANKED[:3]


def test_the_comparison_is_told_from_the_side_of_the_better_model(visit, site):
    entries = {entry.row.name: entry for entry in site.views[COVERT].ranked}
    better, worse = entries["pairs"], entries["steady"]
    low, high = interval(better.resampled - worse.resampled)
    for pair in ("a=pairs&b=steady", "a=steady&b=pairs"):
        page = visit(f"#covert-event-2?{pair}&each=1")
        [verdict] = texts(page, "#verdict")
        assert verdict.startswith(
            "pairs is clearly ahead of steady. The difference is "
            f"{better.score - worse.score:+.3f} (paired 95% interval {low:+.3f} to {high:+.3f})."
        )
    weights = {
        work: abs(better.by_cluster[work] - worse.by_cluster[work]) * size
        for work, size in better.sizes.items()
    }
    counts = texts(page, "#clusters tbody td:nth-child(2)")
    assert int(counts[0]) == better.sizes[max(weights, key=weights.get)] > 1
    assert texts(visit("#lineup?a=steady&b=gone"), "#verdict")[0].startswith("gone is not scored")


def test_the_papers_tasks_are_one_step_further_in(visit):
    page = visit()
    follow(page, "#tabs [data-path=more]")
    assert texts(page, "#board thead .task-score button") == [
        *("Doppelgänger", "Doppelgänger, ELTeC", "Metonymy", "Covert event (superseded)")
    ]
    assert texts(page, "#board tbody .task-score small")[0].startswith("raw 0.9")
    follow(page, "#other-tasks a")
    assert texts(page, "#leaders .leader b bdi") == ["RoBERTa-cast", SCRIPT]
    assert texts(page, "#gap th[scope=row]")[:2] == ["RoBERTa-cast", SCRIPT]
    famous, papers = texts(page, "aside h2")
    assert famous.endswith("under the standard protocol")
    follow(page, "#variants [data-path$=paper]")
    assert (names(page), texts(page, "aside h2")) == (["b", "a", "chance"], [papers])
    follow(page, "#variants a.local")
    assert (names(page), texts(page, "#board .rank")) == (["mine", "chance"], [])
    assert "the dataset 'sample'" in texts(page, "#unranked")[0]
    click(page, "#board tbody button")
    assert texts(page, ".provenance a") == []
    follow(page, "#other-tasks a:last-child")
    assert texts(page, "#superseded a") == [get_task(COVERT).title]


def test_a_task_explains_itself(visit):
    page = visit()
    for task in map(get_task, (LINEUP, COVERT, OLD, "metonymy")):
        page.run(f"location.hash = {task.name!r}; {CHANGED}")
        assert texts(page, "#example dd") == [text for _, text in task.example] != []
        assert texts(page, "#meaning")[0].startswith(task.meaning)
        assert texts(page, "#credit")[0].endswith(f"{', '.join(task.controls)}.")
        assert texts(page, "#superseded") == []


def test_an_open_row_gives_its_scores_settings_and_commands(visit):
    page = visit("#lineup?open=tuned&open=noise")
    tuned = results()["tuned"]
    commands = [tuned.model.settings["trained_by"], *tuned.commands(LINEUP)]
    assert texts(page, ".provenance code")[:2] == commands
    assert {"layer: 2", "a b: (c: (1, yes))"} <= set(texts(page, ".provenance dd"))
    assert texts(page, ".provenance p")[0].startswith("Accuracy: 0.600 (0.")


def test_the_data_tab_says_how_to_build_and_load_each_dataset(visit):
    shown = texts(visit("#data"), ".dataset")
    assert len(shown) == len(dataset_names()) and "build lineup\n" in shown[0]
    for dataset in map(get_dataset, dataset_names()):
        [text] = [text for text in shown if f"aficionados build {dataset.name}\n" in text]
        assert all(fact in text for fact in (dataset.about, dataset.size, dataset.terms))
        assert f'load_dataset("dataset/{dataset.name}", "{dataset.config}", split="test")' in text


def test_a_visitor_tries_a_line_up_by_keyboard(visit):
    page = visit()
    tab_to(page, "Try it.")
    page.press("Enter")
    page.run(DRAWN)
    assert page.run("document.activeElement.textContent") == "Try it"
    verdicts = []
    tab_to(page, "A\n")
    for number in range(1, 5):
        assert texts(page, ".clue h3") == [f"Clue {number} of 4"]
        page.press("Enter")
        verdicts += texts(page, "#quiz-verdict")
        tab_to(page, "Next clue")
        page.press("Enter")
    assert sorted(verdict.partition(".")[0] for verdict in verdicts) == [
        *("No, it is B", "No, it is C", "No, it is D", "Yes, it is A")
    ]


def test_the_keyboard_keeps_its_place(visit):
    page = visit(width=390, height=400)
    tab_to(page, "Covert events")
    page.press("Enter")
    page.run(DRAWN)
    assert page.run("[state.page, document.activeElement.textContent]") == [COVERT, "Covert events"]
    tab_to(page, "steady")
    page.press("Enter")
    assert boxes(page, ".provenance dl")[0]["right"] <= 390
    page.press("Enter")
    assert texts(page, ".provenance") == []
    page.run("[...$('board').querySelectorAll('button')].at(-1).focus(); scrollBy(0, 150)")
    for _ in range(6):
        page.press("Tab", shift=True)
        assert page.run(
            """{ const e = document.activeElement, box = e.getBoundingClientRect();
            e.contains(document.elementFromPoint(box.x + 4, box.y + box.height / 2)) }"""
        )


def test_the_address_holds_the_whole_view_and_back_returns_to_its_place(visit):
    def seen():
        return texts(page, "#board, #verdict, #clusters"), page.run("$('filter').value")

    page = visit("#lineup", height=400)
    click(page, "#board .yardstick button")
    click(page, "#board .main-score button")
    choose(page, "filter", "t", "input")
    choose(page, "second", "=1+1")
    toggled = "new Promise(done => $('by-cluster').addEventListener('toggle', () => done()))"
    page.run(f"$('by-cluster').open = true; {toggled}")
    click(page, "#clusters th:nth-child(3) button")
    before = seen()
    visit(page.run("location.hash"), height=400)
    assert seen() == before
    page.run("scrollTo(0, 1500)")
    follow(page, "#tabs [data-path=try]")
    assert page.run("scrollY") == 0
    page.run(f"history.back(); {CHANGED}")
    assert (seen(), page.run("scrollY")) == (before, 1500)


def test_a_mangled_address_still_shows_a_table(visit):
    page = visit("#%")
    for address in ("lineup/%E0?sort=-&by=x&open=chance", "constructor", "more?sort=rank&kind="):
        assert "steady" in names(page)
        page.run(f"location.hash = {address!r}; {CHANGED}")
    assert "steady" in names(page)


@pytest.mark.parametrize("width", [320, 390, 820])
def test_rank_name_and_score_are_in_view_under_headings_that_stay(visit, width):
    page = visit("#data", width=width, height=300)
    for address in ("overview", "more", "lineup", "doppelganger?each=1", "covert-event-2?each=1"):
        assert page.run("document.documentElement.scrollWidth") <= width
        page.run(f"location.hash = {address!r}; {CHANGED}")
        assert max(box["right"] for box in boxes(page, "td, th")) <= width
        kinds = each(page, "#board thead th", "e.className")
        assert kinds[:2] == ["rank", "text"] and kinds[2].endswith("score")
        page.run("$('board').tBodies[0].rows[2].scrollIntoView()")
        assert abs(boxes(page, "#board thead")[0]["top"]) <= 1


def test_a_hidden_column_can_be_chosen(visit):
    page = visit("#lineup", width=1280)
    assert texts(page, "#column-chooser") == []
    page.resize(390)
    page.run(DRAWN)
    assert "Size" not in texts(page, "#board thead th") and texts(page, "#column-chooser")
    choose(page, "column", "size")
    assert texts(page, "#board thead th") == ["Rank", "Model", "Accuracy", "Size"]


def test_numbers_are_rounded_as_in_the_terminal(visit):
    random, page = Random(0), visit()
    values = [n / 16 for n in range(1, 80)] + [random.randrange(10**4) / 10**4 for _ in range(500)]
    for digits in (1, 3):
        shown = page.run(f"{values}.map(value => fixed(value, {digits}))")
        assert shown == [f"{value:.{digits}f}" for value in values]

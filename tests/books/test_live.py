import hashlib
import json
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from pydantic import ValidationError

from aficionados.annotate import Book
from aficionados.corpora import download
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.live import Services, client, fetch_works, fetched_books
from aficionados.dataset.live.added import Added, read_added
from aficionados.plumbing.errors import AficionadosError

HEADER = "gutenberg_id\twikipedia_title\n"
EBOOK = (
    "Title: The Ferry\r\nAuthor: Zoë Other\r\n\r\n"
    "*** START OF THE PROJECT GUTENBERG EBOOK 9 ***\r\n"
    "\r\nThe boat was late.\r\n\r\n*** END OF THE PROJECT GUTENBERG EBOOK 9 ***\r\n"
)
GENERATED = "/cache/epub/9001/pg9001.txt"


def page(title="The Ferry", **fields):
    entry = {"title": title, "extract": f"About {title}.", "revisions": [{"revid": 77}]}
    return {"query": {"pages": [entry | fields]}}


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    """Both services on one loopback port, with a clock that only sleeping moves."""
    site = SimpleNamespace(files={GENERATED: EBOOK.encode()}, answers=[], requests=[], now=0.0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = dict(parse_qsl(url.query))
            site.requests.append(
                SimpleNamespace(path=url.path, query=query, headers=self.headers, at=site.now)
            )
            status, headers, body = 404, {}, b""
            if url.path == "/api":
                usual = (200, {}, page(query["titles"]))
                status, headers, answer = site.answers.pop(0) if site.answers else usual
                body = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
            elif url.path in site.files:
                status, body = 200, site.files[url.path]
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def sleep(seconds):
        site.now += seconds

    def fetch(rows="9001\tThe Ferry\n", refresh_pages=False, contact="ann@example.org"):
        (tmp_path / "added.tsv").write_text(HEADER + rows, encoding="utf-8")
        services = Services(gutenberg_mirror=url, wikipedia_api=f"{url}/api", contact=contact)
        fetch_works(tmp_path / "added.tsv", site.folder, refresh_pages, services)
        return fetched_books(site.folder)

    url = serve(Handler)
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: site.now))
    monkeypatch.setattr(download, "BACKOFF_SECONDS", 0)
    site.fetch, site.folder = fetch, tmp_path / "fetched"
    return site


def test_an_added_work_is_fetched_with_its_hash_revision_and_date(site):
    site.answers = [(200, {}, page("The Ferry (novel)"))]
    (book,) = site.fetch()
    assert (book.novel, book.page) == (EBOOK.replace("\r", ""), "About The Ferry (novel).")
    info = book.info
    assert (info.work_id, info.title, info.author) == (9001, "The Ferry", "Zoë Other")
    assert (info.wikipedia_title, info.wikipedia_revision) == ("The Ferry (novel)", 77)
    assert info.sha256 == hashlib.sha256(EBOOK.encode()).hexdigest()
    assert info.wikipedia_sha256 == hashlib.sha256(book.page.encode()).hexdigest()
    assert f"{datetime.now(UTC):%Y-%m-%d}" in info.note and not book.corrections

    asked = site.requests[-1]
    assert asked.query.items() >= {"maxlag": "5", "redirects": "1", "formatversion": "2"}.items()
    assert " (ann@example.org) python-requests/" in asked.headers["User-Agent"]
    assert "gzip" in asked.headers["Accept-Encoding"]


@pytest.mark.parametrize(
    ("work_id", "path", "encoding"),
    [
        (9001, "/9/0/0/9001/9001-0.txt", "utf-8-sig"),
        (9001, "/9/0/0/9001/9001-8.txt", "latin-1"),
        (7, "/0/7/7.txt", "utf-8"),
    ],
)
def test_a_mirror_may_hold_any_one_of_the_files(site, work_id, path, encoding):
    site.files = {path: EBOOK.encode(encoding), GENERATED: b"<!DOCTYPE html><p>Not found"}
    (book,) = site.fetch(f"{work_id}\t\n")
    assert (book.info.author, book.page) == ("Zoë Other", "")
    assert [request.at for request in site.requests] == [2 * i for i in range(len(site.requests))]


def test_missing_markers_and_copyright_are_reported(site, capsys):
    site.files[GENERATED] = b"*** START OF THE COPYRIGHTED EBOOK ***\n\nThe boat was late."
    assert site.fetch()[0].info.copyrighted
    notices = capsys.readouterr().err
    assert "lacks a start or end marker" in notices and "claims copyright" in notices


def test_a_stopped_run_resumes_and_mends_what_changed(site):
    rows = "9001\tThe Ferry\n9002\tThe Quay\n"
    with pytest.raises(AficionadosError, match="no plain text of ebook 9002"):
        site.fetch(rows)
    site.files = {"/cache/epub/9002/pg9002.txt": EBOOK.encode()}
    assert len(site.fetch(rows)) == 2

    (site.folder / "pages" / "9001.txt").write_text("Cut sh")
    with pytest.raises(AficionadosError, match="changed since it was fetched"):
        fetched_books(site.folder)
    site.requests.clear()
    site.fetch(rows.replace("Quay", "Pier"))
    assert [request.query["titles"] for request in site.requests] == ["The Ferry", "The Pier"]
    assert [book.info.work_id for book in site.fetch("9002\tThe Pier\n")] == [9002]


def test_an_empty_table_needs_no_network(site):
    assert site.fetch("") == site.requests == []


@pytest.mark.parametrize(("contact", "per_minute"), [("ann@example.org", 200), ("", 10)])
def test_refreshing_replaces_every_page_within_the_rate(site, contact, per_minute):
    books = [Book(entry.info, "The story.", "Old page.", True) for entry in read_catalog()]
    site.fetch("", refresh_pages=True, contact=contact)
    assert site.now >= (len(site.requests) - 1) * 60 / per_minute
    for old, new in zip(books, fetched_books(site.folder, books), strict=True):
        assert new.page == f"About {old.info.wikipedia_title}."
        assert (new.novel, new.corrections, new.info.sha256) == (old.novel, True, old.info.sha256)
        assert (new.info.wikipedia_language, new.info.wikipedia_revision) == ("en", 77)
    site.fetch("")
    assert fetched_books(site.folder, books) == books


def test_lag_and_rate_limits_are_waited_out(site):
    site.answers = [
        (200, {"Retry-After": "1"}, {"error": {"code": "maxlag"}}),
        (200, {"Retry-After": "30"}, {"error": {"code": "ratelimited"}}),
        (429, {"Retry-After": "0"}, {}),
        (503, {}, {}),
    ]
    assert site.fetch()[0].page == "About The Ferry."
    assert [request.at for request in site.requests[1:]] == [0, 5, 35, 35, 35]


def test_a_redirect_to_a_section_is_reported(site, capsys):
    answer = page("Harbour Tales")
    answer["query"]["redirects"] = [{"from": "The Ferry", "to": "Harbour Tales", "tofragment": "I"}]
    site.answers = [(200, {}, answer)]
    assert site.fetch()[0].info.wikipedia_title == "Harbour Tales"
    assert "section of 'Harbour Tales'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, {}, {"query": {"pages": [{"title": "X", "missing": True}]}}), "no page called"),
        ((200, {}, {"query": {"pages": [{"title": "X", "invalid": True}]}}), "no page called"),
        ((200, {}, {"query": {"interwiki": [{"title": "fr:X"}]}}), "no page called"),
        ((200, {}, page(pageprops={"disambiguation": ""})), "disambiguation page"),
        ((200, {}, page(extract="")), "no running text"),
        ((200, {}, {"error": {"code": "maxlag"}}), "too busy"),
        ((200, {}, {"error": {"code": "badvalue", "info": "No such prop."}}), "No such prop"),
        ((200, {}, b"<html>Sign in</html>"), "does not answer as the MediaWiki API"),
        ((200, {"Content-Length": "999"}, b"{"), "cut short"),
        ((500, {}, {}), "answered 500"),
    ],
)
def test_a_page_that_cannot_be_had_is_explained(site, answer, message):
    site.answers = [answer] * 10
    with pytest.raises(AficionadosError, match=message):
        site.fetch()
    assert not (site.folder / "pages").exists() and not (site.folder / "index.json").exists()


def test_gutenbergs_main_site_is_not_a_mirror():
    with pytest.raises(ValidationError, match="blocks scripts"):
        Services(gutenberg_mirror="https://www.gutenberg.org/")


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "9001\tZoë's Ferry\n",
        "\ufeffMy works\r\n\r\nWikipedia Title;Gutenberg ID\r\n;\r\nZoë's\xa0Ferry;9001.0\r\n",
        HEADER + "9,001\thttps://en.wikipedia.org/wiki/Zo%C3%AB%27s_Ferry#Plot\n",
    ],
)
def test_the_table_is_read_as_people_save_it(tmp_path, text):
    (tmp_path / "added.tsv").write_bytes(text.encode())
    assert read_added(tmp_path / "added.tsv", ()) == [Added(9001, "Zoë's Ferry", "novel")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("ferry\tThe Ferry\n", "line 2: 'ferry' is not a Gutenberg id"),
        ("1342\tThe Ferry\n", "line 2: ebook 1342 is in the catalogue"),
        ("9001\tA\n9001\tB\n", "line 3: ebook 9001 is in the catalogue"),
        ("9001\tA|B\n", "line 2: .* is not a title"),
    ],
)
def test_a_bad_row_is_refused_before_any_request(site, rows, message):
    with pytest.raises(AficionadosError, match=message):
        site.fetch(rows)
    assert site.requests == []

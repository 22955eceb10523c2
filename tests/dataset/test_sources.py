import hashlib
from http.server import BaseHTTPRequestHandler

import pytest

from aficionados import AficionadosError
from aficionados.corpora import download
from aficionados.dataset.catalog import RemoteFile, read_catalog
from aficionados.dataset.sources import fetch

BODY = b"An invented book.\r\n" * 100
FILE = RemoteFile("novels/Brontë x/1.txt", hashlib.sha256(BODY).hexdigest())


@pytest.fixture
def mirror(serve, empty_cache, monkeypatch):
    """Answers each request with the next (status, body); the length promised is always BODY's."""
    monkeypatch.setattr(download, "BACKOFF_SECONDS", 0)
    asked = []

    def start(*answers):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                status, body = answers[min(len(asked), len(answers) - 1)]
                asked.append(self.path)
                if status:
                    self.send_response(status)
                    self.send_header("Content-Length", len(BODY) if status == 200 else 0)
                    self.end_headers()
                    self.wfile.write(body)

        monkeypatch.setenv("AFICIONADOS_MIRROR", serve(Handler) + "/")
        return asked

    return start


def test_a_file_is_fetched_once_and_again_if_the_copy_is_damaged(mirror):
    asked = mirror((200, BODY))
    assert fetch(FILE).read_bytes() == fetch(FILE).read_bytes() == BODY
    assert asked == ["/novels/Bront%C3%AB%20x/1.txt"]
    fetch(FILE).write_bytes(b"damaged")
    assert fetch(FILE).read_bytes() == BODY


def test_rate_limits_are_waited_out(mirror):
    mirror((429, b""), (403, b""), (503, b""), (200, BODY))
    assert fetch(FILE).read_bytes() == BODY


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, BODY[:50]), "cut short"),
        ((200, BODY.upper()), "checksum"),
        ((404, b""), "404"),
        ((429, b""), "429.*it resumes"),
        ((None, b""), "unreachable"),
    ],
)
def test_a_bad_download_names_the_cause_and_keeps_nothing(mirror, empty_cache, answer, cause):
    mirror(answer)
    with pytest.raises(AficionadosError, match=f"{cause}.*AFICIONADOS_MIRROR"):
        fetch(FILE)
    assert not list(empty_cache.rglob("*/*"))


@pytest.mark.usefixtures("empty_cache")
def test_a_mirror_can_be_a_folder(tmp_path):
    with pytest.raises(AficionadosError, match=r"No such file.*AFICIONADOS_MIRROR"):
        fetch(FILE, tmp_path)
    (tmp_path / FILE.path).parent.mkdir(parents=True)
    (tmp_path / FILE.path).write_bytes(BODY)
    assert fetch(FILE, tmp_path).read_bytes() == BODY


def test_the_catalogue_records_its_odd_works():
    infos = [entry.info for entry in read_catalog()]
    assert len(infos) == 59
    assert [info.work_id for info in infos if info.copyrighted] == [16, 5200]
    assert {info.work_id: info.duplicate_of for info in infos if info.duplicate_of} == {19337: 46}
    assert [info.work_id for info in infos if info.wikipedia_language != "en"] == [730]

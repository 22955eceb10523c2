import threading
from contextlib import ExitStack
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

import invented

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def shared():
    """Reference material that may not be redistributed, if it lies beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs reference material that is not part of the repository")
    return folder


@pytest.fixture(scope="session")
def invented_data(tmp_path_factory):
    """A folder of tiny datasets, to read only."""
    return invented.write_datasets(tmp_path_factory.mktemp("invented") / "dataset")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AFICIONADOS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def serve():
    """Start a request handler on a loopback port, and return its address."""
    with ExitStack() as stack:

        def start(handler):
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}"

        yield start

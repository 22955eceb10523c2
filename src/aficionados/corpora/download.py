"""Downloads that are checked, retried, and kept only when whole."""

import shutil
from pathlib import Path
from typing import Any

import pooch
import requests
from requests.adapters import HTTPAdapter, Retry

from aficionados import __version__
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import sha256
from aficionados.plumbing.progress import progress

USER_AGENT = f"aficionados/{__version__} python-requests/{requests.__version__}"
TIMEOUT_SECONDS = 30
BACKOFF_SECONDS = 1.0


def session(user_agent: str = USER_AGENT) -> requests.Session:
    """A session that backs off, obeying Retry-After. GitHub also signals its limit with 403."""
    retry = Retry(
        total=5,
        connect=2,
        backoff_factor=BACKOFF_SECONDS,
        status_forcelist=(403, 429, 500, 502, 503, 504),
        raise_on_status=False,
    )
    made = requests.Session()
    made.headers["User-Agent"] = user_agent
    for scheme in ("http://", "https://"):
        made.mount(scheme, HTTPAdapter(max_retries=retry))
    return made


def is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))


def download(source: str, target: Path, checksum: str | None, advice: str = "") -> Path:
    """Fetch a URL or copy a file to `target`, unless it is there with the right SHA-256."""

    def transfer(_url: str, scratch: str, _pooch: Any) -> None:
        if is_url(source):
            _stream(source, Path(scratch), target.name)
        else:
            shutil.copyfile(source, scratch)
        if checksum and sha256(Path(scratch)) != checksum:
            raise OSError("it is corrupt, cut short or changed, as its checksum does not match")

    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(source, checksum, target.name, target.parent, downloader=transfer)
    except OSError as error:
        raise AficionadosError(
            f"Cannot fetch {source}: {reason(error)}. {advice}".strip()
        ) from error
    return target


def reason(error: OSError) -> str:
    """Why a transfer failed, without the nest of exceptions that requests reports."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was cut short"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "the server is unreachable"
    return error.strerror or str(error)


def _stream(url: str, target: Path, label: str) -> None:
    with session() as client, client.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0)) or None
        with target.open("wb") as file, progress(None, label, size, "B") as bar:
            for chunk in response.iter_content(1 << 16):
                bar.update(file.write(chunk))

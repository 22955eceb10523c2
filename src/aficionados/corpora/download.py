"""Downloads files, with retries and checksums. A file is kept only when it is whole."""

import errno
import shutil
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter, Retry

from aficionados import __version__
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import atomic_file, sha256
from aficionados.plumbing.progress import progress

USER_AGENT = f"aficionados/{__version__} python-requests/{requests.__version__}"
TIMEOUT_SECONDS = 30
BACKOFF_SECONDS = 1.0
_RATE_LIMIT_ADVICE = (
    ". That may be its limit on requests, which can last half an hour. Run the same command "
    "again later: it resumes, and keeps the files that it has"
)


def session(user_agent: str = USER_AGENT) -> requests.Session:
    """Make an HTTP session that retries after a pause, and obeys Retry-After.

    It retries status 403 too, with which GitHub signals its limit on requests.
    """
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
    """Tell whether a source is a web address rather than a path."""
    return source.startswith(("http://", "https://"))


def download(source: str, target: Path, checksum: str | None, advice: str = "") -> Path:
    """Fetch a URL or copy a file to `target`, unless the right file is already there.

    Args:
        source: A URL or a path.
        target: The file to write, which is also returned.
        checksum: The file's SHA-256, or None to accept any.
        advice: What to add to the error if the transfer fails.
    """
    if target.is_file() and checksum in (None, sha256(target)):
        return target
    with atomic_file(target) as scratch:
        try:
            if is_url(source):
                _stream(source, scratch, target.name)
            else:
                shutil.copyfile(source, scratch)
            if checksum and sha256(scratch) != checksum:
                raise OSError("it is corrupt, cut short or changed, as its checksum does not match")
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                advice = f"Make room in {target.parent}."
            raise AficionadosError(
                f"Cannot fetch {source}: {reason(error)}. {advice}".strip()
            ) from error
    return target


def reason(error: OSError) -> str:
    """Say why a transfer failed, without the nested exceptions that requests reports."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        advice = _RATE_LIMIT_ADVICE if status in (403, 429) else ""
        return f"the server answered {status}{advice}"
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

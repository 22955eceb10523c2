"""Keeps API keys and passwords out of everything that is stored or shown.

A credential is recorded as `env:NAME`, which is also how a user passes one from the environment.
"""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

_REFERENCE = re.compile(r"env:([A-Za-z_]\w*)")
# These match a name in lower case, with _ between its words.
_CREDENTIAL_NAME = re.compile(
    r"(?:secret|passw(?:or)?d|passphrase|credential|api_?key|(?:^|_)(?:key|token|auth|"
    r"authorization|bearer|cookie|pwd|pass|pat)|(?:access|auth|api|hf)(?:key|token))"
    r"s?(?:_(?:\d+|id|value|str|string|header))?$"
)
_HARMLESS_NAME = re.compile(
    r"(?:^|_)(?:mask|pad|cls|sep|bos|eos|unk|start|end|first|last|special|max|min|num|n|per|batch|"
    r"new|sort|text|column|field|output|cache|embedding|forward|second)_(?:token|key|pass)s?"
    r"(?:_\w+)?$|tokens$|token_id$"
)
# The prefixes of well-known services, a bearer token, and a password or key within an address.
_CREDENTIAL_TEXT = re.compile(
    r"(?<![\w-])(?:sk-[\w-]{16,}|(?:hf|ghp|gsk)_[A-Za-z0-9]{20,}|AIza[\w-]{30,})"
    r"|(?<=Bearer )[\w.~+/=-]{8,}|(?<=://)[^\s/@:]*:[^\s/@]+(?=@)"
    r"|(?i:(?<=[?&_-]key=)|(?<=[?&]apikey=)|(?<=[?&_-]token=)|(?<=[?&]sig=))[\w.~%+/=-]{8,}"
)
_SHORTEST = 6  # characters: hiding a shorter text wherever it occurs would garble other words
_seen: set[str] = set()


def hide(values: Mapping[str, Any], within: str = "") -> dict[str, Any]:
    """Copy options or settings, with `env:NAME` in place of each credential at any depth.

    Args:
        values: The options or settings.
        within: A prefix for the names of the variables.
    """
    return {name: _hide(f"{within}_{name}", str(name), value) for name, value in values.items()}


def _hide(place: str, name: str, value: Any) -> Any:
    if isinstance(value, Mapping):
        return hide(value, place)
    if isinstance(value, list | tuple):
        return [_hide(f"{place}_{n}", name, item) for n, item in enumerate(value)]
    if value is None or isinstance(value, bool | float) or _REFERENCE.fullmatch(str(value)):
        return value
    text, words = str(value), _words(name)
    named = _CREDENTIAL_NAME.search(words) and not _HARMLESS_NAME.search(words)
    if named and (len(text) >= _SHORTEST if isinstance(value, int) else text):
        _seen.add(text)
    elif scrub(text) == text:
        return value
    _seen.update(_CREDENTIAL_TEXT.findall(text))
    return f"env:{_words(place).upper()}"


def _words(name: str) -> str:
    return "_".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)).lower()


def from_environment(value: Any) -> Any:
    """Replace each `env:NAME` in a value with that environment variable.

    Raises:
        KeyError: A variable is not set.
    """
    if isinstance(value, dict):
        return {name: from_environment(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(from_environment, value))
    if isinstance(value, str) and (reference := _REFERENCE.fullmatch(value)):
        _seen.add(value := os.environ[reference[1]])
    return value


def scrub(text: str) -> str:
    """Hide the credentials in a message: those that this process has met, and lookalikes."""
    for credential in sorted(_spellings(), key=len, reverse=True):
        text = text.replace(credential, "***")
    return _CREDENTIAL_TEXT.sub("***", text)


def _spellings() -> Iterator[str]:
    for credential in list(_seen):
        if len(credential) >= _SHORTEST:
            yield from (credential, repr(credential)[1:-1])

"""Reads the British National Corpus (BNC) or BNC Baby in XML, from a zip file or a folder."""

import random
import re
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from lxml import etree

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice, progress

MEMBER_LIMIT_MB = 100
INNER_ZIP_LIMIT_MB = 2000
_TEXT_NAME = re.compile(r"[A-K][0-9A-Z]{2}\.xml", re.IGNORECASE)
_CHUNK = 1 << 16
# NotImplementedError and RuntimeError are zipfile's words for a rare compression and a password.
_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError)


class BncSentence(NamedTuple):
    """One sentence of the BNC, which is one `s` element.

    `tags` and `lemmas` are empty unless they were asked for. A tag is from the C5 set, and is the
    likelier one where the corpus gives two.
    """

    text_id: str
    position: int  # from 0, within the text
    number: str  # `s/@n`, which can skip, repeat or hold letters
    text: str
    tokens: list[str]
    tags: list[str]
    lemmas: list[str]


@dataclass(frozen=True)
class BncText:
    """One XML file of the corpus, which has not been read yet."""

    name: str  # for messages
    path: PurePosixPath
    size: int
    open: Callable[[], IO[Any]]  # in binary mode

    @property
    def text_id(self) -> str:
        """The text's three-character id, from the name of its file."""
        # Not from the header: G3C's claims to be HWX.
        return self.path.stem.upper()


def read_bnc(path: Path, tagged: bool = False) -> Iterator[BncSentence]:
    """Read the sentences of a British National Corpus, text by text in order of id.

    Args:
        path: The XML edition or BNC Baby, as a folder, a zip file, or a zip file within one.
        tagged: Also give each sentence's `tags` and `lemmas`.

    Yields:
        Each sentence, with its `text_id`, `position`, `number`, `text` and `tokens`.

    Raises:
        AficionadosError: The corpus is missing or damaged, holds a text twice, or is past a limit
            of size.
    """
    with open_bnc(path) as texts:
        for text in progress(texts.values(), "Reading the BNC", unit="text"):
            yield from read_text(text, tagged)


def training_sentences(
    path: Path, words: int = 10_000_000, baby: Path | None = None, held_out: Collection[str] = ()
) -> Iterator[list[str]]:
    """Yield sentences to train word vectors on, in lower case and without punctuation.

    Args:
        path: The full BNC. Its texts are taken whole, in a fixed random order.
        words: Stop after this many words.
        baby: A BNC Baby, whose texts are left out.
        held_out: The ids of other texts to leave out.
    """
    left_out = set(held_out)
    if baby is not None:
        with open_bnc(baby) as texts:
            left_out |= texts.keys()
    count = 0
    with open_bnc(path) as texts:
        if "HWX" in texts:
            left_out.add("G3C")  # an earlier copy of it
        chosen = sorted(texts.keys() - left_out)
        if not chosen:
            raise AficionadosError(f"{path} has no text outside BNC Baby. Give the full BNC.")
        random.Random(0).shuffle(chosen)
        for text_id in chosen:
            for sentence in read_text(texts[text_id]):
                kept = [t.lower() for t in sentence.tokens if any(map(str.isalnum, t))]
                if kept:
                    yield kept[: words - count]
                    count += len(kept)
                if count >= words:
                    return
    notice(f"{path} has only {count:,} of the {words:,} training words asked for.")


@contextmanager
def open_bnc(path: Path) -> Iterator[dict[str, BncText]]:
    """Open a corpus, and yield its texts in order, by id."""
    path = Path(path).expanduser()
    with ExitStack() as stack:
        try:
            found = _in_folder(path) if path.is_dir() else _in_zip(path, str(path), stack)
        except FileNotFoundError as error:
            raise AficionadosError(f"There is no BNC at {path}: {error.strerror}.") from error
        except _UNREADABLE as error:
            raise AficionadosError(
                f"{path} is neither a folder nor a whole zip file ({error}). "
                "A download may have been truncated."
            ) from error
        yield _by_id(path, found)


def _in_folder(folder: Path) -> list[BncText]:
    return [
        BncText(
            str(file),
            PurePosixPath(file.relative_to(folder).as_posix()),
            file.stat().st_size,
            partial(file.open, "rb"),
        )
        for file in folder.rglob("???.*")
        if _TEXT_NAME.fullmatch(file.name)
    ]


def _in_zip(
    file: Path | IO[bytes], name: str, stack: ExitStack, outer: bool = True
) -> list[BncText]:
    archive = stack.enter_context(zipfile.ZipFile(file))
    members = [(PurePosixPath(m.filename.replace("\\", "/")), m) for m in archive.infolist()]
    found = [
        BncText(f"{path} in {name}", path, member.file_size, partial(archive.open, member))
        for path, member in members
        if _TEXT_NAME.fullmatch(path.name)
    ]
    if found or not outer:
        return found
    for path, member in members:
        if path.suffix.lower() == ".zip" and not path.name.startswith("."):
            _check_size(f"{path} in {name}", member.file_size, INNER_ZIP_LIMIT_MB)
            # Read in place, every step backwards would unpack it again from its start.
            copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            with archive.open(member) as inner:
                shutil.copyfileobj(inner, copy)
            if found := _in_zip(copy, f"{path} in {name}", stack, outer=False):
                break
    return found


def _by_id(path: Path, found: list[BncText]) -> dict[str, BncText]:
    # The manual and the schemas come in the same download, and a short name there is no text.
    found = [text for text in found if "texts" in str(text.path.parent).lower().split("/")] or found
    if not found:
        raise AficionadosError(f"{path} is not a BNC: it holds no text named like A00.xml.")
    texts: dict[str, BncText] = {}
    for text in sorted(found, key=lambda text: (text.text_id, text.name)):
        if text.text_id in texts:
            raise AficionadosError(
                f"{path} holds text {text.text_id} twice, as {texts[text.text_id].path} and "
                f"{text.path}. Give the path of one copy of the corpus."
            )
        _check_size(text.name, text.size, MEMBER_LIMIT_MB)
        texts[text.text_id] = text
    return texts


def _check_size(name: str, size: int, limit_mb: int) -> None:
    # zipfile reads no further than the declared size, so a false one cannot get round this.
    if size > limit_mb * 1_000_000:
        raise AficionadosError(f"{name} unpacks to more than the limit of {limit_mb} MB.")


def read_text(text: BncText, tagged: bool = False) -> Iterator[BncSentence]:
    """Yield the sentences of one text, without holding the whole file in memory."""
    text_id = text.text_id
    numbers: Counter[str] = Counter()
    for position, element in enumerate(_elements(text)):
        items = list(element.iter("w", "c"))
        raw = [item.text or "" for item in items]  # each with the space that follows it
        tokens = list(map(str.strip, raw))
        tags, lemmas = [], []
        if tagged:
            tags = [item.get("c5", "").partition("-")[0] for item in items]
            lemmas = [(i.get("hw") or t).lower() for i, t in zip(items, tokens, strict=True)]
        number = element.get("n", "")
        numbers[number] += 1
        yield BncSentence(text_id, position, number, "".join(raw).strip(), tokens, tags, lemmas)
    if not numbers:
        raise AficionadosError(f"{text.name} is not a BNC text: it has no <s> element.")
    if repeated := [number for number, count in numbers.items() if number and count > 1]:
        notice(f"{text.name} repeats the sentence numbers {', '.join(repeated[:5])}.")


def _elements(text: BncText) -> Iterator[Any]:
    parser = etree.XMLPullParser(tag="s", resolve_entities=False, remove_comments=True)
    try:
        with text.open() as file:
            for chunk in _chunks(file, text.name):
                parser.feed(chunk)
                element = None
                for _, element in parser.read_events():
                    yield element
                if element is not None:
                    _drop_earlier(element)
        parser.close()
    except (etree.XMLSyntaxError, expat.ExpatError) as error:
        raise AficionadosError(f"{text.name} is truncated or is not XML: {error}") from error
    except _UNREADABLE as error:
        raise AficionadosError(f"{text.name} is damaged or cannot be read: {error}") from error


def _chunks(file: IO[bytes], name: str) -> Iterator[bytes]:
    """Yield a file's bytes. An XML entity is refused at its declaration, before it can expand."""

    def refuse(entity: str, *_: object) -> None:
        raise AficionadosError(
            f"{name} declares the XML entity {entity!r}. No BNC text does, and entity expansion "
            "is refused."
        )

    prolog = expat.ParserCreate()
    prolog.EntityDeclHandler = refuse
    prolog.StartElementHandler = lambda *_: setattr(prolog, "StartElementHandler", None)
    while chunk := file.read(_CHUNK):
        if prolog.StartElementHandler is not None:
            prolog.Parse(chunk)
        yield chunk


def _drop_earlier(element: Any) -> None:
    while (parent := element.getparent()) is not None:
        del parent[: parent.index(element)]
        element = parent

"""Reading each kind of background corpus as a stream of documents."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aficionados.baselines.background.settings import Training
from aficionados.corpora.bnc import training_sentences
from aficionados.corpora.resources import NLTK_DATA, nltk_corpus
from aficionados.dataset.metonymy import dissertation
from aficionados.dataset.sources import SAMPLE
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

BNC_WORDS = 10_000_000  # as many as the dissertation trained on


class CorpusText(NamedTuple):
    """One document: its title, and its text in pieces that are cut between words."""

    title: str
    pieces: Iterable[str]


@dataclass(frozen=True)
class BackgroundCorpus:
    """A corpus that has been found, but not yet read.

    Attributes:
        name: Its name in results, which is never a whole path.
        version: A text that changes whenever the corpus may have.
        documents: Reads the corpus.
    """

    name: str
    version: str
    documents: Callable[[], Iterable[CorpusText]]


def find_corpus(settings: Training) -> BackgroundCorpus:
    """Find the corpus that the settings name: `open`, `bnc:PATH`, `hf:DATASET` or a path."""
    background = settings.background
    kind, _, rest = background.partition(":")
    if background == "open":
        return BackgroundCorpus("open", NLTK_DATA.sha256, _open_documents)
    if kind == "hf":
        return _dataset(rest)
    if kind == "bnc":
        return _bnc(_existing(rest), settings)
    path = _existing(background)
    files = [file for file in _files(path) if file == path or file.suffix.lower() == ".txt"]
    if not files:
        raise AficionadosError(f"{path} holds no .txt files. If it is a BNC, write bnc:{path}.")
    return BackgroundCorpus(
        f"text:{path.name}",
        _stamp(files),
        lambda: (CorpusText(file.stem, _pieces(file)) for file in files),
    )


def _existing(name: str) -> Path:
    path = Path(name).expanduser()
    if not name or not path.exists():
        raise AficionadosError(
            f"There is no background corpus at {name!r}. "
            "Give 'open', a text file or folder, bnc:PATH or hf:DATASET[:CONFIG]."
        )
    return path.resolve()


def _files(path: Path) -> list[Path]:
    """List a folder's files at any depth, without the hidden ones, or else the file itself."""
    if path.is_file():
        return [path]
    found = sorted(file for file in path.rglob("*") if file.is_file())
    return [f for f in found if not any(part[0] == "." for part in f.relative_to(path).parts)]


def _stamp(files: list[Path]) -> str:
    """Note sizes and times, since hashing gigabytes would delay every use of the cached vectors."""
    return repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])


def _pieces(path: Path) -> Iterator[str]:
    """Read a file in pieces, since a corpus need not fit in memory and may be one long line."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            rest = ""
            while block := file.read(1 << 16):
                text = rest + block
                cut = max(text.rfind(" "), text.rfind("\n")) + 1 or len(text)
                yield text[:cut]
                rest = text[cut:]
            yield rest
    except UnicodeDecodeError as error:
        raise AficionadosError(
            f"{path} is not UTF-8 text. If it is text, save it as UTF-8; "
            "if it is a BNC, put bnc: before its path."
        ) from error
    except OSError as error:
        raise AficionadosError(f"Cannot read {path}: {error.strerror}.") from error


_OPEN_FILES = {
    "abc": "*.txt",
    "reuters": "t*/*",
    "webtext": "*.txt",
    "movie_reviews": "*/*.txt",
    "inaugural": "*.txt",
    "state_union": "*.txt",
    "masc_tagged": "*/*.txt",
    "gutenberg": "*.txt",
    "brown": "c[a-r][0-9][0-9]",
}
_TAGS = {"brown": re.compile(r"/[^\s/]+(?!\S)"), "masc_tagged": re.compile(r"_[^\s_]+(?!\S)")}


def _open_documents() -> Iterator[CorpusText]:
    for name, pattern in _OPEN_FILES.items():
        for file in sorted(nltk_corpus(name).glob(pattern)):
            if file.name not in SAMPLE.values():
                # These pinned files mix encodings; only a few accents and quotes are lost.
                text = file.read_text(encoding="utf-8", errors="replace")
                if name in _TAGS:
                    text = _TAGS[name].sub("", text).replace(" n't", "n't")
                yield CorpusText(f"{name}/{file.name}", [text])


def _bnc(path: Path, settings: Training) -> BackgroundCorpus:
    baby = Path(settings.bnc_baby) if settings.bnc_baby else None

    def documents() -> Iterator[CorpusText]:
        if baby is None:
            notice("With no path to BNC Baby, only the texts of the 41 targets are left out.")
        held_out = {target["bnc_text"] for target in dissertation.targets()}
        sentences = training_sentences(path, settings.max_words or BNC_WORDS, baby, held_out)
        yield CorpusText(path.name, map(" ".join, sentences))

    without = "BNC Baby" if baby else "the targets' texts"
    return BackgroundCorpus(f"bnc:{path.name} without {without}", _stamp(_files(path)), documents)


def _dataset(spec: str) -> BackgroundCorpus:
    name, _, config = spec.partition(":")
    name, _, revision = name.partition("@")
    local = Path(name).expanduser()
    documents = partial(_dataset_documents, config=config or None, revision=revision or None)
    if name and local.is_dir():
        shown = f"hf:{local.resolve().name}{spec.removeprefix(name)}"
        return BackgroundCorpus(
            shown, _stamp(_files(local.resolve())), partial(documents, str(local))
        )
    return BackgroundCorpus(f"hf:{spec}", spec, partial(documents, name))


def _dataset_documents(name: str, config: str | None, revision: str | None) -> Iterator[CorpusText]:
    from datasets import load_dataset

    try:
        splits = load_dataset(name, config, revision=revision, streaming=True)
        for row in splits["train" if "train" in splits else next(iter(splits))]:
            if not isinstance(row.get("text", 0), str | None):
                raise LookupError(f"it has no `text` column of strings among {', '.join(row)}")
            yield CorpusText(str(row.get("title") or ""), [row["text"] or ""])
    except Exception as error:  # the Hub's, the network's and each file format's own
        raise AficionadosError(f"Cannot read the dataset {name!r}: {error}") from error

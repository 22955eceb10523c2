"""Training background vectors with gensim, into a given folder or the user's cache."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from filelock import FileLock

from aficionados.baselines.background import store
from aficionados.baselines.background.corpora import CorpusText, find_corpus
from aficionados.baselines.background.settings import Training
from aficionados.dataset import held_out
from aficionados.models.words import words
from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.files import cache_dir, make_folder, scratch_in, sha256
from aficionados.plumbing.progress import notice, progress

# Part of the cache key. Raise it with any change that alters the vectors.
RECIPE = 1
ROW_WORDS = 1000  # gensim silently drops the end of a row of over 10,000


def train_word_vectors(settings: Training, folder: Path) -> None:
    """Train word2vec on a background corpus, without any test text that the corpus holds.

    With one thread, a machine always writes the same bytes.

    Args:
        settings: The corpus, and how to train on it.
        folder: Where to write the vectors. `word2vec` and its kin take it as the option `vectors`.

    Raises:
        AficionadosError: The corpus is missing or too small, or the folder holds other files.
    """
    output = store.claim(folder)
    require("gensim", "vectors")
    corpus = find_corpus(settings)
    with scratch_in(folder.resolve().parent) as scratch:
        text = scratch / "rows.txt"
        with text.open("wb") as file:
            left_out = _write_rows(corpus.documents(), file, settings.max_words)
        counts = Counter(word for row in _Rows(text) for word in row)
        commonest = counts.most_common(settings.vocabulary)
        kept = {word: count for word, count in commonest if count >= settings.min_count}
        if len(kept) < 2:
            raise AficionadosError(
                f"The background {corpus.name} is too small to train on: of its "
                f"{counts.total():,} words, fewer than two occur {settings.min_count} times"
                + (f", once {', '.join(left_out)} is left out." if left_out else ".")
            )
        model = _fit(text, kept, counts.total(), settings)
        record = store.Recipe(
            settings=settings.model_copy(update={"background": corpus.name, "bnc_baby": None}),
            words=counts.total(),
            text_sha256=sha256(text),
            left_out=left_out,
        )
    outputs = model.syn1neg if settings.negatives else model.wv.vectors[:0]
    frequencies = np.array(list(kept.values()))
    store.save(store.Background(record, list(kept), frequencies, model.wv.vectors, outputs), output)


def trained(settings: Training) -> store.Background:
    """Load vectors from the user's cache, after training them if they are missing or damaged."""
    key = f"{RECIPE} {find_corpus(settings).version} {settings.model_dump_json()}"
    if settings.background != "open":  # a user's corpus may hold a novel that is newly held out
        key += sha256(held_out.PROBES)
    folder = cache_dir() / "backgrounds" / hashlib.sha256(key.encode()).hexdigest()[:20]
    with suppress(AficionadosError):
        return store.load(folder)
    make_folder(folder.parent)
    with FileLock(f"{folder}.lock"):
        with suppress(AficionadosError):  # another process may have trained them meanwhile
            return store.load(folder)
        notice(f"Training {settings.algorithm} on the background {settings.background}, once only.")
        shutil.rmtree(folder, ignore_errors=True)
        train_word_vectors(settings, folder)
        return store.load(folder)


def _write_rows(documents: Iterable[CorpusText], file: BinaryIO, limit: int | None) -> list[str]:
    """Write the words of all documents but the test texts, and return the names of those."""
    left_out, total = set(), 0
    for document in progress(documents, "Reading the background", unit="document"):
        start, count, probes = file.tell(), 0, set()
        for row in _rows(document.pieces):
            row = row[: limit and limit - total - count]
            probes |= held_out.probes_in(row)
            file.write(" ".join(row).encode() + b"\n")
            count += len(row)
            if total + count == limit:
                break
        if name := held_out.held_out_text(document.title, probes):
            notice(f"The background leaves out {document.title!r}: it holds a test text, {name}.")
            left_out.add(name)
            file.seek(start)
            file.truncate()
        else:
            total += count
        if total == limit:
            break
    return sorted(left_out)


def _rows(pieces: Iterable[str]) -> Iterator[list[str]]:
    rest: list[str] = []
    for piece in pieces:
        rest += words(piece)
        whole = len(rest) - len(rest) % ROW_WORDS
        yield from (rest[start : start + ROW_WORDS] for start in range(0, whole, ROW_WORDS))
        del rest[:whole]
    if rest:
        yield rest


@dataclass(frozen=True)
class _Rows:
    """The rows of words in a file. It is a class because gensim reads its corpus once an epoch."""

    path: Path
    bar: Any = None

    def __iter__(self) -> Iterator[list[str]]:
        with self.path.open(encoding="utf-8") as file:
            for row in map(str.split, file):
                if self.bar is not None:
                    self.bar.update(len(row))
                yield row


def _fit(text: Path, counts: dict[str, int], total: int, settings: Training) -> Any:
    model = require("gensim.models", "vectors").Word2Vec(
        sg=settings.algorithm == "skipgram",
        vector_size=settings.dimensions,
        window=settings.window,
        negative=settings.negatives,
        hs=settings.hierarchical_softmax,
        seed=settings.seed,
        workers=settings.threads,
        # The vocabulary is chosen and sorted already; gensim's own limit is only approximate.
        min_count=1,
        sorted_vocab=False,
    )
    model.build_vocab_from_freq(counts)
    with progress(None, f"Training {settings.algorithm}", total * settings.epochs, "word") as bar:
        model.train(_Rows(text, bar), total_words=total, epochs=settings.epochs)
    return model

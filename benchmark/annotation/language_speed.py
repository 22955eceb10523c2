"""Time the annotator in each language, for each word, as a ratio to English in the same run.

Usage: python benchmark/annotation/language_speed.py

Each language's text is the first 300,000 characters of its first development novel. The tags' cache
starts empty, and loading the taggers and word lists is not timed. Times are the processor's.
"""

import os
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aficionados.annotate import Book, annotate_work
from aficionados.corpora import resources
from aficionados.dataset import eltec
from aficionados.dataset.eltec.novels import story
from aficionados.dataset.eltec_languages import COLLECTIONS

CHARACTERS = 300_000


def seconds_per_word(book: Book) -> float:
    """Annotate a book, after a short text that loads whatever its language needs."""
    annotate_work(replace(book, novel="Anna."))
    start = time.process_time()
    annotate_work(book)
    return (time.process_time() - start) / len(book.novel.split())


def main() -> None:
    """Print each language's ratio."""
    books = []
    for novels in (eltec.read_catalog(), *(each.novels() for each in COLLECTIONS.values())):
        novel = next(novel for novel in novels if novel.split == "development")
        books.append(Book(novel.info, story(novel)[:CHARACTERS], story_only=True))
    for package in (*resources.SPACY_MODELS.values(), resources.NLTK_DATA):
        installed = resources.install(package).parent
    with TemporaryDirectory() as cache:
        Path(cache, "resources").symlink_to(installed)
        os.environ["AFICIONADOS_CACHE"] = cache
        times = {book.info.language: seconds_per_word(book) for book in books}
    for language, seconds in times.items():
        print(f"{language}: {seconds / times['en']:.2f} times English, {1 / seconds:,.0f} words/s")


if __name__ == "__main__":
    main()

"""Measure `annotate --marked` on a book of usual length and on one ten times as long, by format.

Usage: python benchmark/speed/own_books.py [--words 70000]

The books are invented, with chapters, notes and front matter. `--marked` runs everything but the
annotator's rules and tagger, which benchmark/annotation/growth.py measures. Each run has a process
of its own, so that its peak memory is its own.
"""

import argparse
import random
import resource
import tempfile
import textwrap
import time
import zipfile
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path

from aficionados.books import annotate_books

NAMES = "orla bram tilda quillon tarrow vessey ormerod skerry".split()
WORDS = "the a boat net tide lamp rowed mended waited by over and grey slow quay with her".split()
PARAGRAPHS_PER_CHAPTER = 40
WORDS_PER_PARAGRAPH = 60


def chapters(words: int, heading: str, paragraph: str, note: str) -> list[str]:
    """Invent a preface and chapters, with a note after every tenth paragraph."""
    rng = random.Random(0)

    def sentence() -> str:
        return f"Then ${rng.choice(NAMES)}$ {' '.join(rng.choices(WORDS, k=13))}."

    found = [heading.format("Preface") + paragraph.format("This book was written at sea.")]
    for number in range(1, words // WORDS_PER_PARAGRAPH // PARAGRAPHS_PER_CHAPTER + 1):
        text = heading.format(f"Chapter {number}")
        for at in range(PARAGRAPHS_PER_CHAPTER):
            text += paragraph.format(textwrap.fill(" ".join(sentence() for _ in range(4))))
            text += note.format(f"{number}{at}") if at % 10 == 0 else ""
        found.append(text)
    return found


def write_book(suffix: str, words: int, folder: Path) -> Path:
    """Write an invented book in the format that a suffix names."""
    path = folder / f"book{suffix}"
    html = ("<h2>{}</h2>", "<p>{}</p>", "<aside>Note {}.</aside>")
    writers: dict[str, Callable[[], str]] = {
        ".txt": lambda: "".join(chapters(words, "{}\n\n", "{}\n\n", "[{}] A note.\n\n")),
        ".md": lambda: "".join(chapters(words, "## {}\n\n", "{}\n\n", "[^{}]: A note.\n\n")),
        ".html": lambda: "".join(chapters(words, *html)),
        ".xml": lambda: "<TEI><text><body><div>{}</div></body></text></TEI>".format(
            "</div><div>".join(chapters(words, "<head>{}</head>", "<p>{}</p>", "<note>{}</note>"))
        ),
    }
    if suffix == ".epub":
        with zipfile.ZipFile(path, "w") as archive:
            for number, chapter in enumerate(chapters(words, *html)):
                archive.writestr(f"{number}.xhtml", chapter)
    else:
        path.write_text(writers[suffix](), encoding="utf-8")
    return path


def peak_mb() -> float:
    """Give this process's peak memory. Linux counts it in kB."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(path: Path) -> tuple[float, float]:
    """Give the CPU seconds that annotating a book takes, and the megabytes that it adds."""
    with tempfile.TemporaryDirectory() as folder:  # a short book first, to load the libraries
        short = write_book(path.suffix, 3000, Path(folder))
        annotate_books(short, Path(folder, "out"), language="en", marked=True)
    start, before = time.process_time(), peak_mb()
    annotate_books(path, path.with_name("out"), language="en", marked=True)
    return time.process_time() - start, peak_mb() - before


def main() -> None:
    """Print a row for each format."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=70_000)
    words = parser.parse_args().words
    print("| Format | CPU seconds | At ten times | Ratio | MB added | At ten times | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for suffix in (".txt", ".md", ".html", ".epub", ".xml"):
        results = []
        for size in (words, 10 * words):
            with tempfile.TemporaryDirectory() as folder, get_context("fork").Pool(1) as pool:
                path = pool.apply(write_book, (suffix, size, Path(folder)))
                with get_context("fork").Pool(1) as fresh:
                    results.append(fresh.apply(measure, (path,)))
        cells = [f"{a:.1f} | {b:.1f} | {b / a:.1f}" for a, b in zip(*results, strict=True)]
        print(f"| `{suffix}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

"""Time the annotator, with no cached tags, on a book of usual length and on one ten times as long.

Usage: python benchmark/annotation/growth.py [--words 70000]

The books are the catalogue's stories joined end to end, so the long one has a larger cast too.
"""

import argparse
import os
import resource
import tempfile
import time
from pathlib import Path

from aficionados.annotate import Book, annotate_work
from aficionados.core.records import WorkInfo
from aficionados.corpora import resources
from aficionados.dataset.sources import release_sources
from aficionados.text import split_story


def joined_stories(words: int) -> str:
    """Join the catalogue's stories into a text of about so many words."""
    sentences = []
    for source in release_sources():
        for sentence in split_story(source.novel, source.info.work_id):
            sentences.append(sentence.text)
            words -= len(sentence.text.split())
            if words <= 0:
                return "\n\n".join(sentences)
    raise SystemExit("The catalogue has fewer words than that.")


def cpu_seconds(text: str, installed: Path) -> float:
    """Time the annotation of a text, with no cached tags."""
    with tempfile.TemporaryDirectory() as cache:
        Path(cache, "resources").symlink_to(installed)
        os.environ["AFICIONADOS_CACHE"] = cache
        start = time.process_time()
        annotate_work(Book(WorkInfo(0, "Joined"), text))
        return time.process_time() - start


def main() -> None:
    """Print the time for each length of book."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=70_000)
    words = parser.parse_args().words
    texts = {size: joined_stories(size) for size in (1000, words, 10 * words)}
    resources.spacy_model()
    installed = resources.install(resources.NLTK_DATA).parent
    cpu_seconds(texts.pop(1000), installed)  # loads the tagger and the word lists
    print("| Words | CPU seconds | Words a second | Peak MB |\n|--:|--:|--:|--:|")
    seconds = []
    for size, text in texts.items():
        seconds.append(cpu_seconds(text, installed))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kB
        print(f"| {size:,} | {seconds[-1]:.1f} | {size / seconds[-1]:,.0f} | {peak:.0f} |")
    print(f"\nTen times the words took {seconds[1] / seconds[0]:.1f} times as long.")


if __name__ == "__main__":
    main()

"""Read every TEI file under a folder, and check its sentences against the markup.

Usage: python benchmark/annotation/read_eltec.py FOLDER

Fails if a sentence holds a tag, an entity or a note, or if a paragraph of prose is in no sentence.
"""

import re
import sys
import time
from collections import Counter
from pathlib import Path

from lxml import etree

from aficionados.plumbing.progress import progress
from aficionados.text import split_paragraphs
from aficionados.text.formats.tei import read_tei

MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|&#?\w+;|\[(?:\d+\]|\*|Footnote|Illustration)|[\f\xad]")
SHORTEST_NOTE = 25  # letters; a shorter gloss may be the story's own words
SHORTEST_PROSE = 100  # letters; a shorter paragraph may be a heading that is not marked as one


def letters(text: str) -> str:
    """Keep only the letters of a text."""
    return re.sub(r"[^A-Za-z]+", "", text)


def faults(path: Path, sentences: list[str]) -> list[str]:
    """List the markup and notes left in a story, and the paragraphs lost from it."""
    story = letters("".join(sentences))
    found = [f"markup: {text}" for text in sentences if MARKUP.search(text)]
    text = etree.parse(path).find("{*}text")
    for note in text.iter("{*}note"):
        wording = letters("".join(note.itertext()))
        if len(wording) >= SHORTEST_NOTE and wording in story:
            found.append(f"note: {wording}")
    etree.strip_elements(text, "{*}note", "{*}ref", "{*}gap", with_tail=False)
    for label in list(text.iter("{*}label")):
        # One that stands inside a sentence is a part of it. Any other may be a heading.
        if not ((label.getparent().text or "").strip() and (label.tail or "").strip()):
            label.clear(keep_tail=True)
    position = 0
    for paragraph in text.find("{*}body").iter("{*}p"):
        # Up to any note that the edition has typed into the paragraph.
        wording = letters(re.split(r"[\[*&]", "".join(paragraph.itertext()))[0])
        if len(wording) >= SHORTEST_PROSE:
            if (place := story.find(wording, position)) < 0:
                found.append(f"lost: {wording}")
            position = max(position, place)
    return found


def main(folder: Path) -> None:
    """Read every TEI file in a folder, and print the faults and totals."""
    totals: Counter[str] = Counter()
    seconds = 0.0
    for path in progress(sorted(folder.rglob("*.xml")), "Reading", unit="file"):
        started = time.process_time()
        edition = read_tei(path)
        seconds += time.process_time() - started
        sentences = [sentence.text for sentence in split_paragraphs(edition.text)]
        found = faults(path, sentences)
        for fault in found:
            print(f"{path.name}: {fault[:200]}")
        totals.update(files=1, sentences=len(sentences), faults=len(found))
    print(*(f"{count:,} {name}," for name, count in totals.items()), f"read in {seconds:.0f} s")
    sys.exit(totals["faults"] > 0 or not totals["files"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))

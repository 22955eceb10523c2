"""Score the annotator's French casts, with no corrections, against the human labels of fr-litbank.

Usage: python benchmark/annotation/french.py GOLD_FOLDER [--errors]

GOLD_FOLDER holds the corpus's `.sacr` files, which mark every reference to a person. A *name
mention* is one whose own words, outside any mention nested in it, include a name: a word that is no
title, and that the text writes with a capital inside sentences more often than without. A *main
character* has more than 10 name mentions. A predicted mention matches if it covers the name.

- found: the share of main characters' name mentions that are given to some listed character.
- hidden: the same, counting also those that are hidden as an unlisted person's.
- precision, recall, f1: B-cubed. Precision is over the name mentions that the cast labels. Recall
  is over main characters' name mentions, and one that is not labelled scores 0.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from aficionados.annotate import Book, annotate_work
from aficionados.core.language import fold, get_language
from aficionados.core.records import WorkInfo
from aficionados.plumbing.files import read_text

MAIN_ABOVE = 10  # name mentions
_MARKUP = re.compile(r'\{(?P<chain>[^:{}\s]+):EN="(?P<kind>[^"]*)" |(?P<close>\})|[^{}]+')
_WORD = re.compile(r"[^\W\d_]+")
_INSIDE_A_SENTENCE = re.compile(r"(?:(?<=[a-zà-ÿ,] )|(?<=[a-z]['’])|(?<=\bM\. ))[^\W\d_]+")


class Labelled(NamedTuple):
    """One name mention: its wording, its human label, and the annotator's, if it marked one."""

    wording: str
    chain: str
    predicted: str | None


def read_gold(path: Path) -> tuple[str, list[tuple[str, list[range]]]]:
    """Return a file's plain text, and each person mention's chain and own stretches of text."""
    marked = re.sub(r"(?m)^#.*\n?", "", read_text(path))
    marked = re.sub(r"(?<=\w['’]) +|(?<=['’]\}) +| +(?=[,.}])|(?<= ) +", "", marked)
    text, open_mentions, mentions = "", [], []
    for piece in _MARKUP.finditer(marked):
        if piece["chain"]:
            open_mentions.append([])
            if piece["kind"].endswith("PER"):
                mentions.append((piece["chain"], open_mentions[-1]))
        elif piece["close"]:
            del open_mentions[-1:]
        else:
            if open_mentions:
                open_mentions[-1].append(range(len(text), len(text) + len(piece[0])))
            text += piece[0]
    return text, mentions


def label_mentions(path: Path) -> list[Labelled]:
    """Annotate one text, and pair each of its name mentions with what the annotator made of it."""
    text, mentions = read_gold(path)
    uses, titles = Counter(_INSIDE_A_SENTENCE.findall(text)), get_language("fr").titles.spellings
    names = {w for w in uses if w.istitle() and uses[w] > uses[w.lower()] and fold(w) not in titles}
    work = annotate_work(Book(WorkInfo(0, path.stem, language="fr"), text, story_only=True))
    predicted = {}
    for sentence in work.novel:
        # A sentence's text has lost some spaces, but has the source's words.
        in_source = _WORD.finditer(text, sentence.start, sentence.end)
        for word, source in zip(_WORD.finditer(sentence.text), in_source, strict=False):
            for mention in sentence.mentions:
                if mention.category != "common" and mention.start <= word.start() < mention.end:
                    predicted[source.start()] = mention.label
    labelled = []
    for chain, stretches in mentions:
        words = [word for own in stretches for word in _WORD.finditer(text, own.start, own.stop)]
        if named := [word for word in words if word[0] in names]:
            wording = text[stretches[0].start : named[0].end()][-40:]
            labelled.append(Labelled(wording, chain, predicted.get(named[0].start())))
    return labelled


def score(mentions: list[Labelled]) -> dict[str, float] | None:
    """Compute one text's measures, or None if it has no main character."""
    sizes = Counter(mention.chain for mention in mentions)
    main = [mention for mention in mentions if sizes[mention.chain] > MAIN_ABOVE]
    if not main:
        return None
    listed = [mention for mention in mentions if mention.predicted]
    pairs = Counter((mention.chain, mention.predicted) for mention in listed)
    labels = Counter(mention.predicted for mention in listed)
    precision = mean([pairs[m.chain, m.predicted] / labels[m.predicted] for m in listed] or [0])
    recall = mean(pairs[m.chain, m.predicted] / sizes[m.chain] for m in main)
    return {
        "mentions": len(main),
        "found": mean(bool(mention.predicted) for mention in main),
        "hidden": mean(mention.predicted is not None for mention in main),
        "precision": precision,
        "recall": recall,
        "f1": 2 * precision * recall / (precision + recall) if recall else 0.0,
    }


def print_errors(mentions: list[Labelled]) -> None:
    """Print what became of each main character whose mentions did not all get one label."""
    for chain, size in Counter(mention.chain for mention in mentions).most_common():
        own = [mention for mention in mentions if mention.chain == chain]
        labels = {mention.predicted for mention in own}
        if size > MAIN_ABOVE and (len(labels) > 1 or not all(labels)):
            print("   ", Counter(f"{m.wording} > {m.predicted}" for m in own).most_common(8))


def main() -> None:
    """Print a table with a row for each text, then the means."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--errors", action="store_true", help="also print what went wrong")
    arguments = parser.parse_args()
    measures = ("found", "hidden", "precision", "recall", "f1")
    print("| Text | mentions |", " | ".join(measures), "|\n|---|" + "--:|" * 6)

    def show(name: str, row: dict[str, float]) -> None:
        figures = " | ".join(f"{row[measure]:.3f}" for measure in measures)
        print(f"| {name} | {row['mentions']} | {figures} |")

    rows = []
    for path in sorted(arguments.gold.glob("*.sacr")):
        mentions = label_mentions(path)
        if row := score(mentions):
            rows.append(row)
            show(path.stem, row)
            if arguments.errors:
                print_errors(mentions)
    if not rows:
        parser.error(f"no .sacr file in {arguments.gold} has a main character")
    total = sum(row["mentions"] for row in rows)
    show("Mean of texts", {"mentions": total} | {m: mean(r[m] for r in rows) for m in measures})
    weighted = {m: sum(row[m] * row["mentions"] for row in rows) / total for m in measures}
    show("Weighted by mentions", {"mentions": total} | weighted)


if __name__ == "__main__":
    main()

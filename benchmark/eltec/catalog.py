"""Write the catalogue of `eltec` from the TEI headers, and split it by author.

python benchmark/eltec/catalog.py MIRROR

MIRROR holds both repositories as COST-ELTeC/REPOSITORY. Version 1 is frozen, so a run must leave
the committed table as it is.
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from lxml import etree

from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.eltec.catalog import CATALOG
from aficionados.plumbing.files import atomic_file, sha256
from aficionados.text.formats.markup import words_of

Row = dict[str, Any]

ENGLISH = ("COST-ELTeC/ELTeC-eng", "COST-ELTeC/ELTeC-eng-ext")
FIRST_ID = 1_000_001  # far above Gutenberg's
IN_NOVEL_AFICIONADOS = {
    "ENG18471_Bronte",
    "ENG18540_Dickens",
    "ENG18652_Carroll",
    "ENG18900_Doyle",
    "ENG18952_Wells",
}
NOT_USED = {"ENG18460_Reynolds"}
LAST_YEAR_OF_DEATH = 1955  # later authors may be in copyright outside the United States
LABELS = Path(__file__).parents[1] / "annotation" / "eltec_labels.tsv"
SET_THE_ANNOTATOR = {"ENG19192_Woolf"} | {
    line.split("\t")[0] for line in LABELS.read_text(encoding="utf-8").splitlines()[1:]
}
DEAL = ("test", "train", "test", "development", "test", "train")
MENDED = {
    "ENG18980_BaringGould": {
        "author_gender": "M",
        "note": "ELTeC gives the author's gender as F.",
    },
}


def read_header(path: Path) -> Row | None:
    """A novel's facts, or None if it may be in copyright."""
    header = etree.parse(path).find("{*}teiHeader")
    author = words_of(header.find(".//{*}titleStmt/{*}author"))
    if int(re.findall(r"\d{4}", author)[-1]) > LAST_YEAR_OF_DEATH:
        return None
    names = [name.strip() for name in re.split(r"[(\[]", author)[0].split(",")]
    title = words_of(header.find(".//{*}titleStmt/{*}title"))
    date = words_of(header.find(".//{*}bibl[@type='firstEdition']//{*}date"))
    sources = etree.tostring(header.find(".//{*}sourceDesc"), encoding="unicode")
    cites_gutenberg = "gutenberg" in sources.lower()
    return {
        "title": re.sub(r"(?i)(?: ?: ?ELTeC edition)+$", "", title),
        "author": " ".join(reversed(names)).strip(),
        "year": int(date.strip("[]") or path.stem[3:7]),
        "author_gender": header.find(".//{*}authorGender").get("key"),
        "reprint_count": header.xpath(
            ".//*[local-name() = 'reprintCount' or local-name() = 'canonicity']/@key"
        )[0],
        "source": "Project Gutenberg" if cites_gutenberg else digital_source(header),
        "cites_gutenberg": int(cites_gutenberg),
        "note": "The annotator's rules were set on it." if path.stem in SET_THE_ANNOTATOR else "",
    } | MENDED.get(path.stem, {})


def digital_source(header: Any) -> str:
    """Name the provider of a text, if its header does."""
    for source in header.iterfind(".//{*}bibl[@type='digitalSource']"):
        if publishers := source.findall(".//{*}publisher"):
            return re.split(r" \(|, \d", words_of(publishers[-1]))[0]
        for link in source.iterfind(".//{*}ref"):
            return urlparse(link.get("target", "")).netloc
    return ""


def initial_and_surname(author: str) -> tuple[str, str]:
    """Reduce an author's name to what its spellings share."""
    return author[0], author.split()[-1]


def split_authors(rows: list[Row]) -> dict[str, str]:
    """The rule that the card states. `rows` are in the order of their file names."""
    by_author = defaultdict(list)
    for row in rows:
        by_author[row["author"]].append(row)
    turns, splits = cycle(DEAL), {}
    for author, novels in by_author.items():
        if any(novel["reprint_count"] != "low" for novel in novels):
            splits[author] = "train"
        elif any(Path(novel["path"]).stem in SET_THE_ANNOTATOR for novel in novels):
            splits[author] = "development"
        elif not all(novel["cites_gutenberg"] for novel in novels):
            splits[author] = "test"
        else:
            splits[author] = next(turns)
    return splits


def main(mirror: Path) -> None:
    """Rewrite the catalogue, and print the size of each split."""
    found = [(path, name) for name in ENGLISH for path in (mirror / name).glob("level*/*.xml")]
    if not found:
        sys.exit(f"{mirror} holds no copy of {' or '.join(ENGLISH)}.")
    famous = {initial_and_surname(entry.info.author) for entry in read_catalog()}
    rows: list[Row] = []
    for path, repository in sorted(found, key=lambda file: file[0].name):
        if path.stem not in IN_NOVEL_AFICIONADOS | NOT_USED and (facts := read_header(path)):
            rows.append(
                {
                    "work_id": FIRST_ID + len(rows),
                    "split": "",
                    **facts,
                    "author_in_novel_aficionados": int(
                        initial_and_surname(facts["author"]) in famous
                    ),
                    "repository": repository,
                    "path": path.relative_to(mirror / repository).as_posix(),
                    "sha256": sha256(path),
                }
            )
    splits = split_authors(rows)
    with atomic_file(CATALOG) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(row | {"split": splits[row["author"]]} for row in rows)
    print(dict(Counter(splits[row["author"]] for row in rows)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

"""Write the catalogue of `eltec_fr`, `eltec_de`, `eltec_es` and `eltec_pt` from the TEI headers.

python benchmark/eltec/catalog_languages.py MIRROR

MIRROR holds the four repositories as COST-ELTeC/REPOSITORY. The committed catalogue says which
files are used, and in which split. Version 1 is frozen, so a run must leave it as it is.
"""

import csv
import re
import sys
from collections import Counter
from pathlib import Path

from catalog import Row, digital_source, initial_and_surname
from lxml import etree

from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.eltec_languages import CATALOG, COLLECTIONS
from aficionados.plumbing.files import atomic_file, sha256
from aficionados.plumbing.sheets import read_sheet
from aficionados.text.formats.markup import words_of
from aficionados.text.formats.tei import read_tei

IDS_PER_LANGUAGE = 1_000_000  # English has the first million above Gutenberg's


def read_facts(path: Path) -> Row:
    """Read one novel's facts from its header."""
    header = etree.parse(path).find("{*}teiHeader")
    author = words_of(header.find(".//{*}titleStmt/{*}author"))
    names = [name.strip() for name in re.split(r"[(\[]", author)[0].split(",")]
    dates = [
        year
        for kind in ("firstEdition", "printSource")
        for date in header.iterfind(f".//{{*}}bibl[@type='{kind}']//{{*}}date")
        for year in re.findall(r"\d{4}", words_of(date) or date.get("when", ""))
    ]
    sources = etree.tostring(header.find(".//{*}sourceDesc"), encoding="unicode")
    cites_gutenberg = "gutenberg.org" in sources.lower() or "project gutenberg" in sources.lower()
    reprints = header.xpath(".//*[local-name() = 'reprintCount' or local-name() = 'canonicity']")
    return {
        "title": read_tei(path).title,
        "author": " ".join(reversed(names)).strip(),
        "year": dates[0] if dates else "",
        "author_gender": header.find(".//{*}authorGender").get("key"),
        "reprint_count": reprints[0].get("key"),
        "source": "Project Gutenberg" if cites_gutenberg else digital_source(header),
        "cites_gutenberg": int(cites_gutenberg),
        "note": "",
    }


def main(mirror: Path) -> None:
    """Rewrite the catalogue, and print the size of each split."""
    chosen = [row for _, row in read_sheet(CATALOG, ["language", "split", "repository", "path"])]
    famous = {initial_and_surname(entry.info.author) for entry in read_catalog()}
    rows = []
    for million, language in enumerate(COLLECTIONS, 2):
        own = sorted(
            (row for row in chosen if row["language"] == language), key=lambda r: r["path"]
        )
        for number, row in enumerate(own, 1):
            path = mirror / row["repository"] / row["path"]
            facts = read_facts(path)
            rows.append(
                {
                    "work_id": million * IDS_PER_LANGUAGE + number,
                    "language": language,
                    "split": row["split"],
                    **facts,
                    "author_in_novel_aficionados": int(
                        initial_and_surname(facts["author"]) in famous
                    ),
                    "repository": row["repository"],
                    "path": row["path"],
                    "sha256": sha256(path),
                }
            )
    with atomic_file(CATALOG) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    print(dict(Counter(f"{row['language']} {row['split']}" for row in rows)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

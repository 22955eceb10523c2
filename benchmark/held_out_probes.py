"""Rewrite the phrase hashes by which a test text is recognised in a corpus or a user's book.

Run it when the catalogue gains a work: python benchmark/held_out_probes.py
"""

import json

from aficionados.dataset.held_out import PROBES, choose_probes
from aficionados.dataset.sources import release_sources
from aficionados.dataset.text import split_story
from aficionados.plumbing.files import write_text


def main() -> None:
    texts = {}
    for info, novel, page in release_sources():
        if info.duplicate_of is None:
            story = split_story(novel, info.work_id)
            texts[info.title] = novel[story[0].start : story[-1].end]
            texts[f"the Wikipedia page of {info.title}"] = page
    write_text(PROBES, json.dumps(choose_probes(texts), indent=0, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()

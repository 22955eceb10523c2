"""Write the phrase hashes by which a held-out text is recognised in a corpus or a user's book.

Run it when a dataset gains a test or development work: python benchmark/held_out_probes.py

A text that has probes keeps them, since they decide what a background holds and so its vectors.
"""

import json

from aficionados.dataset import eltec
from aficionados.dataset.austen_alike.repository import novel_texts
from aficionados.dataset.eltec.novels import story
from aficionados.dataset.eltec_languages import COLLECTIONS
from aficionados.dataset.held_out import PROBES, choose_probes
from aficionados.dataset.sources import release_sources
from aficionados.plumbing.files import read_text, write_text
from aficionados.plumbing.progress import progress
from aficionados.text import split_story


def main() -> None:
    """Add probes for each held-out text that has none."""
    stored = json.loads(read_text(PROBES))
    texts, for_training = {}, set()
    for info, novel, page in release_sources():
        if info.duplicate_of is None:
            if info.title not in stored:
                sentences = split_story(novel, info.work_id)
                novel = novel[sentences[0].start : sentences[-1].end]
            texts[info.title] = novel
            texts[f"the Wikipedia page of {info.title}"] = page
    for info, novel, _ in novel_texts():
        texts.setdefault(info.title, novel)  # four of Austen's six are among the 59 too
    for collection in COLLECTIONS.values():
        for entry in progress(collection.novels(), "Reading", unit="work"):
            texts[f"{entry.info.title} ({collection.name}, {entry.split})"] = story(entry)
    # The training novels take part so that no probe is a phrase of theirs.
    for entry in progress(eltec.read_catalog(), "Reading", unit="work"):
        name = f"{entry.info.title} (eltec, {entry.split})"
        texts[name] = story(entry)
        if entry.split == "train":
            for_training.add(name)
    chosen = {name: p for name, p in choose_probes(texts).items() if name not in for_training}
    write_text(PROBES, json.dumps(chosen | stored, indent=0, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()

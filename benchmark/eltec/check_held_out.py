"""Check that the probes know each held-out novel of `eltec`, and nothing that may be trained on.

python benchmark/eltec/check_held_out.py

The open background must hold no held-out text, and each training novel must pass as a background.
"""

import sys

from aficionados.baselines.background.corpora import find_corpus
from aficionados.baselines.background.settings import Training
from aficionados.dataset.eltec import read_catalog
from aficionados.dataset.eltec.novels import story
from aficionados.dataset.held_out import held_out_text, probes_in, words
from aficionados.plumbing.progress import progress


def recognise(text: str) -> str | None:
    return held_out_text("", probes_in(words(text)))


def main() -> None:
    faults = []
    documents = list(find_corpus(Training(background="open")).documents())
    for document in progress(documents, "Reading the open background", unit="document"):
        if name := recognise("".join(document.pieces)):
            faults.append(f"The open background's {document.title} holds {name}.")
    novels = read_catalog()
    for novel in progress(novels, "Reading eltec", unit="work"):
        expected = None if novel.split == "train" else f"{novel.info.title} (eltec, {novel.split})"
        if (name := recognise(story(novel))) != expected:
            faults.append(f"{novel.info.title} ({novel.split}) is recognised as {name}.")
    print(f"{len(documents):,} documents and {len(novels)} novels read, {len(faults)} faults.")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()

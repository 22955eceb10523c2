"""Print a novel's cast as the annotator and the corrections leave it, for reading.

python benchmark/eltec/read_cast.py WORK_ID [WORDING ...]

`Anne 120@3-9` is a wording with 120 mentions, from the tenth numbered 3 to the last. With wordings,
it prints some of the sentences that hold each, with their indices and whom they are given to.
Corrections go in `eltec/data/cast_corrections.tsv`, and a finished reading in `casts_read.tsv`.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from aficionados.annotate import annotate_works
from aficionados.core.records import Work
from aficionados.dataset.eltec import read_catalog
from aficionados.dataset.eltec.novels import book

LEAST_SHOWN = 5  # mentions of a name that is no character's
MOST_UNMARKED = 25
SAMPLES = 12
# Within a sentence, where nothing forces the capital.
CAPITALS = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)*")


def describe(wordings: Mapping[str, list[int]], least: int = 1) -> str:
    """`wordings` gives the tenth of the novel in which each mention falls."""
    ranked = sorted(wordings.items(), key=lambda item: -len(item[1]))
    return ", ".join(
        f"{wording} {len(tenths)}"
        + (f"@{tenths[0]}-{tenths[-1]}" if len(tenths) >= 4 and tenths[-1] - tenths[0] < 9 else "")
        for wording, tenths in ranked
        if len(tenths) >= least
    )


def cast(work: Work) -> Iterator[str]:
    names: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    unmarked: Counter[str] = Counter()
    for index, sentence in enumerate(work.novel):
        people = [m for m in sentence.mentions if m.category != "common"]
        for m in people:
            names[m.label][sentence.text[m.start : m.end]].append(10 * index // len(work.novel))
        for run in CAPITALS.finditer(sentence.text):
            if not any(m.start < run.end() and run.start() < m.end for m in people):
                unmarked[run[0]] += 1
    yield f"# {work.info.work_id} {work.info.title} ({len(work.novel)} sentences)"
    yield from (describe(names[e.label]) for e in work.entities if e.category == "proper")
    yield f"HIDDEN: {describe(names[''], LEAST_SHOWN)}"
    frequent = unmarked.most_common(MOST_UNMARKED)
    yield "UNMARKED: " + ", ".join(f"{word} {n}" for word, n in frequent if n >= 2 * LEAST_SHOWN)


def samples(work: Work, wording: str) -> Iterator[str]:
    found = [(index, s) for index, s in enumerate(work.novel) if wording in s.text]
    yield f"# {wording}: {len(found)} sentences"
    for index, sentence in found[:: len(found) // SAMPLES + 1]:
        at = sentence.text.index(wording)
        owners = (m.label or "hidden" for m in sentence.mentions if m.start <= at < m.end)
        yield f"{index} [{next(owners, 'unmarked')}] {sentence.text}"


def main(work_id: str, wordings: list[str]) -> None:
    novels = [novel for novel in read_catalog() if str(novel.info.work_id) == work_id]
    if not novels:
        sys.exit(f"The catalogue of eltec has no work {work_id}.")
    (work,) = annotate_works(map(book, novels))
    lines = [line for wording in wordings for line in samples(work, wording)] or cast(work)
    print("\n".join(lines))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])

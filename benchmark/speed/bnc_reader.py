"""Our BNC reader against NLTK's, on invented text in the BNC's format and of BNC Baby's size."""

import hashlib
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from aficionados.corpora.bnc import read_bnc

IDS = ["".join(letters) for letters in product("ABCDEFGH", "0123456789", "0123456789")]
TAGS = [("NN1", "SUBST"), ("VVD-VVN", "VERB"), ("AJ0", "ADJ"), ("PRP", "PREP"), ("AT0", "ART")]


class Run(NamedTuple):
    seconds: float  # of CPU time
    megabytes: float
    digest: str


def write_text(path: Path, words: int, rng: random.Random) -> None:
    """About twelve words a sentence, as in BNC Baby, with its wrappers and its non-tokens."""
    vocabulary = [
        f'<w c5="{c5}" hw="{word}" pos="{pos}">{word} </w>'
        for word in (
            "".join(rng.choices("aeioubdklmnrst", k=rng.randint(2, 8))) for _ in range(999)
        )
        for c5, pos in [rng.choice(TAGS)]
    ]
    with path.open("w", encoding="utf-8") as file:
        file.write('<bncDoc><teiHeader><fileDesc/></teiHeader><wtext type="FICTION"><div><p>\n')
        for number in range(1, max(words // 12, 1) + 1):
            tokens = rng.choices(vocabulary, k=rng.randint(4, 20))
            if number % 8 == 0:
                tokens[:2] = [f'<mw c5="AV0">{tokens[0]}{tokens[1]}</mw>']
            if number % 40 == 0:
                tokens[:2] = [f'<hi rend="it">{tokens[0]}<gap desc="name"/>{tokens[1]}</hi>']
            file.write(f'<s n="{number}">{"".join(tokens)}<c c5="PUN">.</c></s>\n')
            file.write("</p><p>" * (number % 5 == 0))
        file.write("</p></div></wtext></bncDoc>")


def sentences(reader: str, folder: Path) -> Iterator[list[str]]:
    if reader == "ours":
        return (sentence.tokens for sentence in read_bnc(folder))
    import nltk
    from nltk.corpus.reader.bnc import BNCCorpusReader

    nltk.data.path.append(str(folder))  # NLTK reads only from folders that it has been told of
    corpus = BNCCorpusReader(str(folder), r"\w+\.xml", lazy=reader == "lazy")
    return (sentence for name in corpus.fileids() for sentence in corpus.sents(name))


def measure(reader: str, folder: Path) -> Run:
    stream, digest = sentences(reader, folder), hashlib.sha256()
    start = time.process_time()
    for tokens in stream:
        digest.update(("\t".join(tokens) + "\n").encode())
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), digest.hexdigest())


def in_new_process(reader: str, folder: Path) -> Run:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, reader, folder).result()


def main(
    words: Annotated[int, typer.Option(min=1)] = 4_000_000,
    texts: Annotated[int, typer.Option(min=1, max=len(IDS))] = 182,
) -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as baby_name, tempfile.TemporaryDirectory() as large_name:
        baby, large = Path(baby_name), Path(large_name)
        # Each text is ten times as long, and all are links to one, which spares 2 GB of disk.
        write_text(large / "source", 10 * words // texts, rng)
        for text_id in IDS[:texts]:
            write_text(baby / f"{text_id}.xml", words // texts, rng)
            (large / f"{text_id}.xml").hardlink_to(large / "source")
        size = sum(file.stat().st_size for file in baby.iterdir()) / 1e6
        print(f"{words:,} words in {texts} texts, {size:.0f} MB", flush=True)
        ours = in_new_process("ours", baby)
        print(f"ours: {ours.seconds:.1f} CPU seconds, {ours.megabytes:.0f} MB", flush=True)
        for mode in ("eager", "lazy"):
            run = in_new_process(mode, baby)
            print(
                f"NLTK, {mode}: {run.seconds:.1f} CPU seconds, {run.seconds / ours.seconds:.1f} "
                f"times ours; {'the same' if run.digest == ours.digest else 'other'} tokens",
                flush=True,
            )
        run = in_new_process("ours", large)
        print(
            f"ours at ten times the size: {run.seconds:.1f} CPU seconds, {run.megabytes:.0f} MB, "
            f"{run.megabytes / ours.megabytes:.2f} times the memory"
        )


if __name__ == "__main__":
    typer.run(main)

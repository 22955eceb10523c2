"""Reading the characters to learn from, and refusing any test or development novel."""

from collections.abc import Iterator
from pathlib import Path

from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.context import Context
from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.core.selection import matchings
from aficionados.dataset import held_out
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import progress

Cast = list[tuple[list[Context], list[Context]]]  # each character's contexts in the two halves


def training_casts(folder: Path, contexts: int | str = "all") -> list[Cast]:
    """Read each novel's cast: from the `train` split, or from every book of a user's own dataset.

    Args:
        folder: A dataset of novels.
        contexts: The most contexts of a character from each half, or "all".

    Raises:
        AficionadosError: The dataset holds a test or development novel, or no usable cast.
    """
    protocol, casts = Protocol.named("standard", contexts), []
    for work in training_works(folder):
        tests = matchings(work, protocol, ["doppelganger"])
        casts += [list(zip(t.a, t.b, strict=True)) for t in tests if t.category == "proper"]
    if not casts:
        raise AficionadosError(f"No book in {folder} has two characters in both of its halves.")
    return casts


def training_works(folder: Path) -> Iterator[Work]:
    """Yield the novels of a dataset that may be learnt from, and refuse any that is held out."""
    if not (folder / MANIFEST).is_file() or (manifest := read_manifest(folder)).kind != "novels":
        raise AficionadosError(
            f"{folder} is no dataset of novels. `aficionados build eltec` makes one to train on, "
            "and so does `aficionados annotate`."
        )
    split = "train" if "train" in manifest.splits.get("works", ()) else None
    if not split and any(manifest.name in get_task(task).datasets for task in TASKS):
        raise AficionadosError(f"{manifest.name} holds test novels, so it cannot be trained on.")
    infos = read_infos(folder, split)
    for work in progress(read_works(folder, infos), "Reading", len(infos), "work"):
        _refuse_test_text(work)
        yield work


def _refuse_test_text(work: Work) -> None:
    words = held_out.words(" ".join(sentence.text for sentence in work.novel))
    if name := held_out.held_out_text("", held_out.probes_in(words)):
        raise AficionadosError(
            f"{work.info.title} is or holds {name}, a test or development novel. "
            "Annotate the other books without it."
        )

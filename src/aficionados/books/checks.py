"""What a user must be told about a book before relying on its scores."""

from collections.abc import Mapping
from pathlib import Path

from aficionados.annotate.marking import LISTED_ABOVE
from aficionados.core.protocols import Protocol
from aficionados.core.records import Entity, Work
from aficionados.core.selection import matchings
from aficionados.dataset import held_out
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice
from aficionados.text.boilerplate import body

# Common in English of any period, and seldom words of its neighbours.
_ENGLISH = frozenset(
    "the and that it with his her you she they not this but at from were have said which would "
    "there what when him them their been your our out who could thou thy".split()
)
_LEAST_ENGLISH_SHARE = 0.05  # English stories have several times this
_FEWEST_WORDS_TO_JUDGE = 30


def check_text(text: str, path: Path) -> None:
    """Refuse another language, and point out a test novel."""
    words = held_out.words(text[slice(*body(text))])
    english = sum(word in _ENGLISH for word in words)
    if len(words) >= _FEWEST_WORDS_TO_JUDGE and english < _LEAST_ENGLISH_SHARE * len(words):
        raise AficionadosError(
            f"{path} is not English, to judge by its commonest words. "
            "The annotator's rules and tagger work for English alone."
        )
    if name := held_out.held_out_text("", held_out.probes_in(words)):
        notice(
            f"Warning: {path} is or holds {name}, one of the benchmark's test novels or "
            "development novels. Do not train on it, or count it as unseen text."
        )


def cast_of(work: Work) -> list[Entity]:
    return [entity for entity in work.entities if entity.category == "proper"]


def check_casts(works: Mapping[Path, Work]) -> None:
    """Refuse a dataset with nothing to rank, and name each book that adds nothing."""
    few = {file: _too_little(file, work) for file, work in works.items() if len(cast_of(work)) < 2}
    if len(few) == len(works):
        raise AficionadosError("\n".join(few.values()))
    for file, work in works.items():
        tested = {test.task for test in matchings(work, Protocol()) if test.category == "proper"}
        if file in few:
            notice(f"{few[file]} It is in the dataset, but will not be scored.")
        elif "doppelganger" not in tested:
            notice(f"{file}: no two characters appear in both halves, so none can be ranked.")
        elif work.info.wikipedia_title and "quality" not in tested:
            notice(f"{file}: its page names too few of its characters for the Quality test.")


def _too_little(file: Path, work: Work) -> str:
    if not work.novel:
        return (
            f"{file} has no story: all of its text, if any, was taken for headings, notes, "
            "or front and back matter."
        )
    return (
        f"{file} has too few characters. Ranking needs two who are each named more than "
        f"{LISTED_ABOVE} times, and its {len(work.novel):,} sentences have {len(cast_of(work))}."
    )

"""What a user must be told about a book before relying on its scores."""

from collections.abc import Mapping
from pathlib import Path

from aficionados.annotate.marking import LISTED_ABOVE
from aficionados.books.marked import MARKER
from aficionados.books.shelf import BookFiles
from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.core.language import LANGUAGES, detect_language, get_language
from aficionados.core.protocols import Protocol
from aficionados.core.records import Entity, Work
from aficionados.core.selection import matchings
from aficionados.dataset import held_out
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice
from aficionados.text.formats.edition import Document
from aficionados.text.formats.readers import read_document
from aficionados.text.vocabulary import language_code

UNDETERMINED = "und"  # ISO 639's code, for a marked book whose language nothing shows
_FEWEST_WORDS_TO_JUDGE = 30
_FEWEST_MARKS = 20  # in a book that its user has marked
_ANY_LANGUAGE = "For any other language, mark each character's name as $name$, and add --marked."


def checked_language(language: str | None, marked: bool) -> str | None:
    """Turn the language that a user named into its code, and refuse one that has no rules."""
    if not language:
        return None
    code = language_code(language)
    if not marked and code not in LANGUAGES:
        raise AficionadosError(
            f"Unknown --language {language!r}. Choices: {', '.join(LANGUAGES)}. {_ANY_LANGUAGE}"
        )
    return code or UNDETERMINED


def read_book(files: BookFiles, language: str | None, marked: bool) -> Document:
    """Read a book, make sure of its language, and point out a test novel.

    Raises:
        AficionadosError: The text is plainly in another language than the one that was assumed,
            or `marked` does not agree with the text.
    """
    document = read_document(files.files, language)
    story = "\n".join(block.text for block in document.blocks if not block.reason)
    _check_marks(story, files.path, marked)
    words = held_out.words(story)
    found = detect_language(words) if len(words) >= _FEWEST_WORDS_TO_JUDGE else document.language
    if not marked and (found != document.language or found not in LANGUAGES):
        raise AficionadosError(_wrong_language(files.path, document.language, found))
    # No rule for names depends on a marked book's language, so its words may settle it.
    is_misread = found != document.language and (found or document.language == DEFAULT_LANGUAGE)
    if marked and not language and is_misread:
        document = read_document(files.files, found or UNDETERMINED)
    if name := held_out.held_out_text("", held_out.probes_in(words)):
        notice(
            f"Warning: {files.path} is or holds {name}, one of the benchmark's test novels or "
            "development novels. Do not train on it, or count it as unseen text."
        )
    return document


def _check_marks(story: str, path: Path, marked: bool) -> None:
    marks = sum(bool(marker["proper"]) for marker in MARKER.finditer(story))
    if marked and not marks:
        raise AficionadosError(f"{path} has no name marked as $name$, which --marked needs.")
    if not marked and marks >= max(_FEWEST_MARKS, len(story) / 2000):
        raise AficionadosError(f"{path} has {marks:,} names marked as $name$. Add --marked.")


def _wrong_language(path: Path, assumed: str, found: str | None) -> str:
    name = get_language(assumed).name if assumed in LANGUAGES else f"in the language {assumed!r}"
    if found in LANGUAGES:
        return (
            f"{path} is not {name}, as was assumed, but {get_language(found).name}, to judge by "
            f"its commonest words. Give --language {found}."
        )
    what = (
        f"is not {name}, to judge by its commonest words" if assumed in LANGUAGES else f"is {name}"
    )
    return f"{path} {what}. --language takes {', '.join(LANGUAGES)}. {_ANY_LANGUAGE}"


def cast_of(work: Work) -> list[Entity]:
    """List a work's characters, from the most mentioned to the least."""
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

"""The words by which books in each language name their parts, from each language's `book.toml`."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

_FOLDER = files("aficionados.core") / "languages"
_FILE = "book.toml"


@dataclass(frozen=True)
class Vocabulary:
    """One language's `book.toml`.

    Attributes:
        names: What a book's metadata may call the language, beside its two-letter code.
        quotation_marks: The pair that is added where markup stands for quotation marks.
        closes_up_quotes: Whether each quotation mark always opens or always closes, so that the
            spaces on its inner side can be deleted.
        words: Sets of words. `minor` ones have no capital in a title. The other sets settle a
            hyphen at the end of a line.
        patterns: Regular expressions, by name:

            - `article`, `chapter`, `division`, `cardinal`, `ordinal` and `first` are the pieces of
              a numbered heading. A `frame` is a prologue or an epilogue.
            - `closing` ends a book or a volume, and `end` only a book.
            - `list`, `preface`, `introduction`, `appendix`, `notes` and `argument` are whole
              headings, which `headings.Kind` explains.
            - `preview` begins the heading of an advertised piece of another book. An `excerpt` may
              be one too.
            - `other_frame` and `preface_stem` sort the front matter of a TEI file.
            - `editors_note` and `imprint` begin a paragraph that is no part of the story.
            - `bookish` words are common in prefaces and advertisements, and rare in stories.
            - `byline`, `title_label` and `author_label` show a title and an author.
            - `first_file` and `last_file` put the files of one book in order.
    """

    names: tuple[str, ...]
    quotation_marks: tuple[str, ...]
    closes_up_quotes: bool
    words: dict[str, frozenset[str]]
    patterns: dict[str, str]


@cache
def known_languages() -> tuple[str, ...]:
    """List the codes of the languages that have a vocabulary."""
    return tuple(sorted(each.name for each in _FOLDER.iterdir() if (each / _FILE).is_file()))


@cache
def vocabulary(language: str) -> Vocabulary:
    """Load a language's vocabulary. A language that has none gets the English headings."""
    if language not in known_languages():
        return replace(vocabulary("en"), closes_up_quotes=False)
    data = tomllib.loads((_FOLDER / language / _FILE).read_text("utf-8"))
    return Vocabulary(
        tuple(data["names"]),
        tuple(data["quotation_marks"]),
        data["closes_up_quotes"],
        {name: frozenset(words.split()) for name, words in data["words"].items()},
        {name: f"(?:{'|'.join(options)})" for name, options in data["patterns"].items()},
    )


@cache
def pattern(template: str, language: str) -> re.Pattern[str]:
    """Compile a regular expression in which each `<name>` is one of a language's patterns.

    Those match in any letter case. The rest of the template matches as it is written.
    """
    patterns = vocabulary(language).patterns
    return re.compile(re.sub(r"(?<!\?P)<(\w+)>", lambda m: f"(?i:{patterns[m[1]]})", template))


def language_code(stated: str) -> str:
    """Turn a stated language, such as "pt-BR", "ger" or "French", into its two-letter code.

    Returns:
        The code, or the statement's first word if the language is not known. A statement of no
        language, such as "und", gives an empty string.
    """
    word = re.split(r"[\W_]", stated.strip().lower())[0]
    known = (code for code in known_languages() if word in vocabulary(code).names)
    return next(known, "" if word in ("und", "mul", "zxx", "unknown") else word)

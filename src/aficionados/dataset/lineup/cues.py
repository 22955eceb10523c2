"""The shallow marks of a masked sentence: signs of gender, pronouns, speech and punctuation.

Line-ups are sampled so that these marks say nothing of the answer, and the control `surface-cues`
answers from them alone. A language lists its regular expressions, which ignore case, in the file
`cues.yaml` of its folder:

- `gender` holds the patterns that show the masked character's gender. Each is tried for both
  genders, with that gender's words from `grammar.yaml` in place of `<pronoun>`, `<agreeing>` (a
  word before the name) and `<ending>` (of a participle or an adjective). The next sentence
  follows the masked one after a line break.
- `someone_else` holds those that show the name to be a family's, a place's or a relative's, as in
  "the [MASK] interest" or "[MASK] Hall".
- `surface` holds the marks that the control counts, by name. Every language has the same names.

In any pattern, `<mask>` is the masked name, `<said>` a verb of speech and `<is>` a verb of being.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from aficionados.core.context import MASK
from aficionados.core.language import any_of, language_or_english

_HALF_A_NAME = "<mask>[ -]<someone>|<someone>[ -]<mask>"
_IN_EVERY_LANGUAGE = {
    "addressed": r"(, |^\W*)<mask> ?[,!?]|, <mask> ?[.;:]",  # as in "Come here, [MASK]!"
    "speaker": r"\b<said> <mask>|<mask> <said>\b",
    "exclamation": "!",
    "question": r"\?",
    "other_name": r"\b<someone>\b",
}


@dataclass(frozen=True)
class Cues:
    """One language's patterns. Get them with `language_cues`."""

    genders: Mapping[str, list[re.Pattern[str]]]
    someone_else: re.Pattern[str]
    surface: Mapping[str, re.Pattern[str]]

    def gender(self, text: str) -> str:
        """Return `m` or `f` by the first sign of gender in a masked sentence, or "" for none."""
        signs = [
            (match.end(), gender)
            for gender, patterns in self.genders.items()
            for pattern in patterns
            if (match := pattern.search(text))
        ]
        return min(signs)[1] if signs else ""

    def marks(self, text: str) -> list[bool]:
        """Tell which of the `surface` patterns a masked sentence matches."""
        return [bool(pattern.search(text)) for pattern in self.surface.values()]


@cache
def language_cues(code: str) -> Cues:
    """Load the patterns of a language, given its ISO 639-1 code."""
    language = language_or_english(code)
    grammar, listed = language.grammar, language.read("cues")
    words: dict[str, Iterable[str]] = {
        "mask": [MASK],
        "said": grammar.speech_verbs,
        "is": grammar.copulas,
        "someone": [language.someone],
    }
    gendered = {
        "pronoun": grammar.pronoun_genders,
        "agreeing": grammar.agreeing_words,
        "ending": grammar.agreeing_endings,
    }
    genders = {}
    for gender in "mf":
        own = {name: [w for w in every if every[w] == gender] for name, every in gendered.items()}
        genders[gender] = [_compile(pattern, words | own) for pattern in listed["gender"]]
    surface = sorted((listed["surface"] | _IN_EVERY_LANGUAGE).items())
    someone_else = _compile("|".join([*listed["someone_else"], _HALF_A_NAME]), words)
    return Cues(
        genders, someone_else, {name: _compile(pattern, words) for name, pattern in surface}
    )


def _compile(pattern: str, words: Mapping[str, Iterable[str]]) -> re.Pattern[str]:
    filled = re.sub(r"<(\w+)>", lambda name: f"(?:{any_of(words[name[1]])})", pattern)
    return re.compile(filled, re.IGNORECASE)

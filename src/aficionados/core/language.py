"""A language as data: the words and marks that the package's rules need to know.

Each language is a folder of YAML files under `core/languages/`, named by its ISO 639-1 code.
`language.yaml` holds the plain fields of `Language`, and each section has a file of its own name,
such as `titles.yaml`. The classes here say what every key means. A list of words is written as
one text, with spaces between the words. A key that a language does not need is left out.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict

from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.plumbing.errors import unknown

FOLDER = Path(__file__).with_name("languages")
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/language.yaml")))
_SECTIONS = ("sentences", "titles", "names", "grammar", "edits")
_LEAST_COMMON_SHARE = 0.05  # of a text's words; a language's own texts have several times this


@lru_cache(maxsize=200_000)
def fold(word: str) -> str:
    """Lower-case a word and drop its accents and final full stop, so that its spellings agree."""
    letters = unicodedata.normalize("NFKD", word.lower().replace("æ", "ae").replace("œ", "oe"))
    return "".join(c for c in letters if not unicodedata.combining(c)).removesuffix(".")


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: kind for kind, words in groups.items() for word in words.split()}


Words = Annotated[frozenset[str], BeforeValidator(str.split)]
Folded = Annotated[frozenset[str], BeforeValidator(lambda text: list(map(fold, text.split())))]
InOrder = Annotated[tuple[str, ...], BeforeValidator(str.split)]
# Written as `kind: its words`, and read as word -> kind. A gender is "m" or "f".
Kinds = Annotated[dict[str, str], BeforeValidator(_by_word)]
_NONE: frozenset[str] = frozenset()


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Sentences(_Section):
    """Where sentences end, and how speech is marked."""

    titles: InOrder  # abbreviated titles, without the full stop: Mr
    abbreviations: Words  # other words whose full stop seldom ends a sentence
    before_numbers: Words  # abbreviations only where a number follows: vol
    openers: Words  # words that show a new sentence even after an abbreviation: The
    interjections: Words  # their exclamation mark ends no sentence: oh
    ordinals_have_stops: bool = False  # am 3. Mai
    attribution: str = ""  # a pattern for a capitalised "Anne said", which goes with its speech
    opening_marks: str  # that may stand before a sentence's first word
    closing_marks: str  # that may stand after its last stop
    spaced_marks: str = ""  # quotation marks that are set off by a space: « Oui »
    double_quotes: str  # every form of the outer quotation mark
    single_quotes: str  # every form of the inner one, and of the apostrophe
    dashes: Words  # that may stand between two sentences
    dashes_open_speech: bool = False


class Title(NamedTuple):
    """A title's usual spelling, and the gender of its bearer: "m", "f" or "" for either."""

    name: str
    gender: str


class Titles(_Section):
    """Titles, and the customs of their use.

    Spellings joined by slashes are one title, which is known by the first. The annotator's rules
    about families know some titles by their English names, so every language lists its own after
    these: `mr/monsieur`, `mrs/madame`, `miss/mademoiselle`, and `master` for a boy.
    """

    male: InOrder
    female: InOrder
    either: InOrder
    stations: Folded  # nobody has two of these: "Mr. Vere" is not "Sir Vere"
    elders: Folded  # with a surname, these suggest the older generation: Mrs. Vere
    rivals: list[Folded] = []  # pairs that a narrator does not use of one person
    before_first_names: Folded  # never before a surname alone: Sir John
    familiar: Folded  # before a first name at least as readily as before a surname
    before_either: Folded  # no sign that an unknown name is a surname
    addresses: Folded  # alone, these mean the hearer or the speaker's own relation
    not_in_lower_case: Folded  # in lower case they only describe: "his sister Jane"
    before_particles: Folded = _NONE  # "madame de Vere" is a name, and "la tante de Vere" is not
    plurals: Folded  # Messrs
    also_surnames: Folded = _NONE  # Miss King
    take_articles: bool = False  # the article is part of the mention: "le comte de Vere"

    @cached_property
    def spellings(self) -> dict[str, Title]:
        """Every title, by each of its folded spellings."""
        genders = {"m": self.male, "f": self.female, "": self.either}
        return {
            fold(spelling): Title(fold(group.partition("/")[0]), gender)
            for gender, groups in genders.items()
            for group in groups
            for spelling in group.split("/")
        }

    def gender(self, word: str) -> str:
        """Return "m" or "f" if a word is a title of that gender, and otherwise ""."""
        title = self.spellings.get(fold(word))
        return title.gender if title else ""


class Names(_Section):
    """What people's names are made of, and which capitalised words are not people's."""

    particles: Words  # inside a name: de, von
    leading_particles: Words = _NONE  # those that are part of a name even at its start
    outer_particles: Words = _NONE  # those that may stand before one of these: van der
    capitalised_particles: Words = _NONE  # those that are other words in lower case: ten
    last_words: Words = _NONE  # pronouns that can end a name: the Evil One
    saints: Folded
    epithets: Words  # before a name, and no part of it: poor, old
    ages: Kinds  # epithets that mark the "old" or the "little" one of a family
    seniors: Words = _NONE  # after a name and a comma: senior
    naming: Words  # between two names of one person: called, alias
    male: Folded = _NONE  # first names
    female: Folded = _NONE
    nicknames: dict[str, str] = {}  # a first name's spellings -> its familiar forms
    diminutives: Folded = _NONE  # endings that make a familiar form of any name: -ito, -chen
    same_sounds: dict[str, str] = {}  # letters that spellings of one name swap: Souza, Sousa
    gender_endings: Kinds = {}  # of a first name that is not listed
    patronymics: Kinds = {}  # endings, by gender
    several_surnames: bool = False  # a person may go by a surname that is not their last
    invoked: Folded  # words of prayer, oaths and honorifics: God, Majesty
    calendar: Folded = _NONE  # months, days and feasts, if they have capitals
    before_dates: Words = _NONE
    times_of_day: Words = _NONE
    places: Folded = _NONE  # well-known places and peoples
    place_heads: Folded = _NONE  # the last word of a place's name: Street
    place_openers: Folded  # the word before a place's name: rue, Mount

    def patronymic_gender(self, word: str) -> str:
        """Return "m" or "f" if a folded word is a patronymic of that gender, and otherwise ""."""
        return next((g for ending, g in self.patronymics.items() if word.endswith(ending)), "")


class TaggingRules(_Section):
    """How a sentence is cut into words, and how each gets its part of speech.

    A language either names a spaCy model or gives the lists that `annotate.rule_tagger` needs.
    """

    token_pattern: str = ""  # in place of the pattern made from titles and elisions
    model: str = ""  # one of `corpora.resources.SPACY_MODELS`
    tags: Kinds = {}  # Penn Treebank tag -> the model's tags that mean the same
    wordnet: bool = False  # whether WordNet describes this language
    capitalises_nouns: bool = False
    determiners: Words = _NONE  # those that only a noun or an adjective can follow
    prepositions: Words = _NONE
    adjectives: Words = _NONE  # that come before their noun
    verb_endings: InOrder = ()  # of a finite verb in the third person


class Grammar(_Section):
    """The closed classes of words that show what a name does in its sentence."""

    tagging: TaggingRules
    definite_articles: Words
    indefinite_articles: Words
    plural_articles: Words = _NONE  # before a name, these make it a family's or a people's
    contractions: Words = _NONE  # a preposition and an article in one word: du, zum
    elisions: Words = _NONE  # words that lean on the next: d', qu'
    genitives: InOrder = ()  # endings of a name that owns something: 's
    case_endings: InOrder = ()  # other endings that a name may take: German "Marien"
    of: Words = _NONE  # in "Duke of Kent", if that is no particle
    conjunctions: Words  # and
    subordinators: Words = _NONE  # which the tagger takes for prepositions
    first_person: Words  # I
    pronouns: Words
    pronoun_genders: Kinds  # of the third person singular
    also_objects: Words = _NONE  # these show a gender only as possessives: her
    possessives: Words  # of the third person singular
    agreeing_words: Kinds = {}  # before a name, these show its gender: chère, querido
    agreeing_endings: Kinds = {}  # of a participle that describes a name: -ée, -ado
    copulas: Words  # verbs of being, which places take as readily as people
    before_verbs: Words = _NONE  # pronouns and negations between a subject and its verb
    subject_follows_verb: bool = False  # in any clause, and not only after a speech
    names_side_by_side: bool = False  # a subject and an object often have no word between them
    speech_verbs: Words
    looks: Words = _NONE  # after these, a locative is none: "looked at"
    locatives: Words  # prepositions that places take, and people seldom
    weak_locatives: Words = _NONE  # those that both take: à, de
    endearments: Words  # before a name that is called out: dear
    calls: Words  # more words that may stand there: oh
    kin: Kinds  # what having the relative makes of a person: "married", "child" or "parent"
    marriage: Words
    interjections: Words
    function_words: Words = _NONE  # other words that are never nouns or names
    plurals: list[InOrder]  # a plural's ending and, unless it is empty, the singular's
    not_nouns: Words = _NONE  # forms of address, which stand for a person as pronouns do
    directions: Words = _NONE  # with a capital, these are stage directions: Exit
    also_nouns: Words = _NONE  # function words that can be nouns: will
    only_plural: Words = _NONE  # nouns that are their own lemma: news
    adverbial_nouns: list[InOrder] = []  # pairs of words in which a noun is none: of course
    about_books: str = ""  # a pattern for sentences that discuss a book, and not its story


class Edits(_Section):
    """Changes of wording that keep a sentence's meaning. See `leaderboard.edits`."""

    openers: InOrder  # words that can be put before any sentence
    first_words: Words  # these lose their capital after an opener
    swaps: dict[str, str]
    span_swaps: dict[str, str] = {}  # inside a phrase that is the span


class Language(_Section):
    """One language. Get it with `get_language`."""

    code: str  # ISO 639-1
    name: str  # in English
    someone: str  # shown in place of another person's name
    common_words: Words  # frequent in any period, and seldom words of the other languages
    probe_word: str  # a frequent word, at which the phrases that identify a test novel begin
    # Words and endings whose form depends on the name beside them -> a form that tells nothing.
    before_a_name: dict[str, str] = {}
    after_a_name: dict[str, str] = {}
    sentences: Sentences
    titles: Titles
    names: Names
    grammar: Grammar
    edits: Edits

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"get_language({self.code!r})"

    def read(self, name: str) -> dict[str, Any]:
        """Read `NAME.yaml` from the language's folder. Every value comes as text."""
        return _read(self.code, name)


@cache
def get_language(code: str = DEFAULT_LANGUAGE) -> Language:
    """Load a language from its folder.

    Args:
        code: One of `LANGUAGES`, such as `fr`.

    Raises:
        AficionadosError: If the package has no such language.
    """
    if code not in LANGUAGES:
        raise unknown("language", code, LANGUAGES)
    sections = {name: _read(code, name) for name in _SECTIONS}
    return Language.model_validate({"code": code, **_read(code, "language"), **sections})


def language_or_english(code: str) -> Language:
    """Load a language, or English if there is no folder for it, as for text that a user marked."""
    return get_language(code if code in LANGUAGES else DEFAULT_LANGUAGE)


def detect_language(words: Iterable[str]) -> str | None:
    """Return the code of the language that some lower-case words are in, or None if in none."""
    counts = Counter(words)
    found = {
        code: sum(counts[word] for word in get_language(code).common_words) for code in LANGUAGES
    }
    best = max(found, key=found.__getitem__)
    return best if found[best] > _LEAST_COMMON_SHARE * counts.total() else None


def any_of(words: Iterable[str]) -> str:
    """Make a pattern for any of some words, longest first. With no words, it never matches."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) or "(?!)"


def _read(code: str, name: str) -> dict[str, Any]:
    # The base loader makes no booleans of the words "no" and "on".
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load((FOLDER / code / f"{name}.yaml").read_text(encoding="utf-8"), loader)


ENGLISH = get_language("en")

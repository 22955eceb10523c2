"""Join a wife's own name to her married title: "Anne" to "Mrs. Vere".

The same title could be her mother's or her mother-in-law's, so each join needs a sign of marriage.
"""

from collections.abc import Sequence

from aficionados.annotate.character import (
    NEIGHBOURHOOD,
    Character,
    near,
    never_meet,
    shared_scenes,
    two_people,
)
from aficionados.annotate.name_index import CHRISTENED, NameIndex, Shape
from aficionados.annotate.relatives import answers_to
from aficionados.annotate.thresholds import (
    CLEARLY_MORE,
    DIALOGUE_TELLS_FROM,
    HABITUAL,
    REPEATED,
    SOME_SCENES,
)

STRAY_NAMES = 0.1  # share of mentions with a first name, which may have been joined in error
FORESEEN = 0.1  # share of a married title's mentions that may come before the wedding
LATE_MISS = 0.2  # share of a bride's mentions as "Miss" that may come after it
ALTERNATING = 0.3  # share of a title's mentions that have the wife's own name close by
LEAST_ALTERNATIONS = 5  # and the least number of such mentions
USUAL_TITLE = 5  # mentions with a title, from which a woman goes by it


def join_wives(index: NameIndex, cast: Sequence[Character]) -> None:
    """Give each married title, such as "Mrs. Vere", to the one woman who is shown to bear it."""
    titles = [c for c in cast if len(c) >= USUAL_TITLE and _only_a_title(index, c)]
    women = [
        c for c in cast if len(c) >= DIALOGUE_TELLS_FROM and c.gender != "m" and c not in titles
    ]
    men = [c for c in cast if c.gender == "m"]
    for title in sorted(titles, key=len, reverse=True):
        bride = _bride(index, title, women, men)
        fits = [woman for woman in women if _is_wife(index, woman, title, woman is bride)]
        if len(fits) > 1:
            fits = [woman for woman in fits if woman is bride or answers_to(index, woman, title)]
        if len(fits) == 1:
            fits[0].absorb(title)


def _only_a_title(index: NameIndex, character: Character) -> bool:
    """Whether she is hardly anything but "Mrs. Vere", "Lady Vere" or "Mrs. John Vere"."""
    unnamed = index.count(character, *CHRISTENED) <= STRAY_NAMES * len(character)
    return unnamed and 2 * _as_married(index, character) > len(character)


def _as_married(index: NameIndex, character: Character) -> int:
    return sum(
        len(spans)
        for name, spans in character.spans.items()
        if name.title in ("mrs", "lady") and index.shapes[name] in (Shape.ELDER, Shape.WIFE)
    )


def _bride(
    index: NameIndex, title: Character, women: Sequence[Character], men: Sequence[Character]
) -> Character | None:
    """The woman most often named with a man of the title's name, in sentences about marriage."""
    words = max(title.spans, key=lambda name: len(title.spans[name])).words
    marriage = index.known.language.grammar.marriage
    weddings = [
        [at for at in man.positions if not marriage.isdisjoint(index.sentences[at].words)]
        for man in men
        if any(name.words[-len(words) :] == words for name in man.spans)
    ]
    counts = {
        woman: max((sum(at in woman.by_sentence for at in his) for his in weddings), default=0)
        for woman in women
    }
    most = max(counts.values(), default=0)
    free = (woman for woman in women if counts[woman] == most and not _still_miss(woman, title))
    return next(free, None) if most >= REPEATED else None


def _still_miss(woman: Character, title: Character) -> bool:
    """Whether she goes on being called "Miss" once the married title is in use."""
    wedding = title.positions[int(FORESEEN * len(title.positions))]
    late = sum(span.name.title == "miss" and span.sentence >= wedding for span in woman.mentions())
    return late > LATE_MISS * woman.titled("miss")


def _is_renamed(index: NameIndex, woman: Character, title: Character) -> bool:
    """Whether she is "Miss Oakes" before there is any "Mrs. Vere", and is also "Anne Vere"."""
    surnames = index.family_names(title)
    if sum(not surnames.isdisjoint(span.name.words) for span in woman.mentions()) < REPEATED:
        return False
    maiden = index.family_names(woman) - surnames
    early = (span.name for span in woman.mentions() if span.sentence < title.positions[0])
    return (
        sum(name.title == "miss" and not maiden.isdisjoint(name.words) for name in early)
        >= USUAL_TITLE
    )


def _is_wife(index: NameIndex, woman: Character, title: Character, is_bride: bool) -> bool:
    surnames = index.family_names(title)
    has_surname = not surnames.isdisjoint(index.family_names(woman))
    if not (has_surname or is_bride) or _as_married(index, woman) >= USUAL_TITLE:
        return False
    as_miss = (span.name.words for span in woman.mentions() if span.name.title == "miss")
    # Somebody may once call a bride "Miss" by her new name.
    born_to_it = sum(not surnames.isdisjoint(words) for words in as_miss) > int(is_bride)
    if born_to_it or two_people(index.sentences, woman, title):
        return False
    if answers_to(index, woman, title):
        return True
    if index.first_names(title) & index.known.first_names.keys():
        return False  # the title has been given to some other woman
    # Once a woman is renamed, any later "Miss Oakes" is her sister.
    renamed = _is_renamed(index, woman, title)
    if (_still_miss(woman, title) and not renamed) or shared_scenes(woman, title) < SOME_SCENES:
        return False
    married, a_child = index.signs(woman, "married"), index.signs(woman, "child")
    a_wife = married > 0 and CLEARLY_MORE * index.signs(woman, "married", "parent") > a_child
    if has_surname and a_wife and married >= HABITUAL:
        return True
    a_mother = index.signs(title, "parent") > index.signs(title, "married")
    if (a_child and a_mother) or not never_meet(index.sentences, woman, title):
        return False
    if is_bride or renamed:
        return married > 0 or woman.titled("miss") >= USUAL_TITLE
    neighbours = near(title, woman, NEIGHBOURHOOD)
    alternating = neighbours >= max(LEAST_ALTERNATIONS, ALTERNATING * len(title.positions))
    return a_wife or (alternating and not a_child)

"""Drawing line-ups from an annotated novel, in any language that the package knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, product

import numpy as np

from aficionados.core.context import Context
from aficionados.core.language import LANGUAGES
from aficionados.core.records import Work
from aficionados.dataset.lineup.cues import language_cues
from aficionados.dataset.lineup.suspects import SENTENCES, LineupCharacter, Suspect, suspects

CANDIDATES = 4
_NEIGHBOURS = 7  # a character meets only the next few in prominence, which bounds the search
_FEWEST_MEETINGS = 3  # sentences that name two namesakes together, to show that they are two
_SHORTLIST = 96  # the least used of a character's sentences, from which eight are picked
_ROUNDS = 3  # of making the four alike
_WEAR = 0.2  # what each earlier use of a sentence costs, where one mark too many costs 1

Foursome = tuple[Suspect, ...]


@dataclass(frozen=True)
class Sampling:
    """How line-ups are drawn. `benchmark/lineup/choose_sampling.py` chose the defaults.

    Attributes:
        ratio: The most mentioned of the four has at most this many times the mentions of the least.
        reuse: A character is in as many line-ups as it takes to use each sentence this often.
        most: The greatest number of line-ups from one novel.
        match_surface: Pick sentences so that the four are alike in their surface marks.
    """

    ratio: float = 4.0
    reuse: int = 2
    most: int = 20
    match_surface: bool = True


@dataclass(frozen=True)
class Lineup:
    """Four characters of one novel, each shown by eight sentences from each half.

    Either half can give the candidates, and the other half then gives the clues.

    Attributes:
        characters: The four characters.
        halves: `halves[half][character]` holds that character's masked sentences.
        indices: The same sentences, as their indices in the novel.
    """

    characters: tuple[LineupCharacter, ...]
    halves: tuple[tuple[tuple[Context, ...], ...], ...]
    indices: tuple[tuple[tuple[int, ...], ...], ...]

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels of the four characters."""
        return tuple(character.label for character in self.characters)


def sample_lineups(work: Work, seed: int = 0, sampling: Sampling | None = None) -> list[Lineup]:
    """Draw line-ups from a novel.

    Args:
        work: An annotated novel.
        seed: Another seed gives other foursomes and other sentences, as training needs.
        sampling: The rules. By default, those of the frozen datasets.

    Returns:
        The line-ups, or none if the novel lacks four characters who fit together.
    """
    cast = suspects(work) if work.info.language in LANGUAGES else []
    return draw_lineups(cast, [seed, work.info.work_id], sampling)


def draw_lineups(
    cast: Sequence[Suspect], seed: int | Sequence[int], sampling: Sampling | None = None
) -> list[Lineup]:
    """Draw line-ups from the `suspects` of one novel. Finding those is the slower step."""
    sampling = sampling or Sampling()
    draws = np.random.RandomState(seed)  # its streams are fixed for ever, unlike Generator's
    possible = list(foursomes(cast, sampling.ratio))
    possible = [possible[n] for n in draws.permutation(len(possible))]
    fewest = {suspect: min(map(len, suspect.halves)) for suspect in cast}
    room = {suspect: sampling.reuse * fewest[suspect] // SENTENCES for suspect in cast}
    appearances: Counter[Suspect] = Counter()
    meetings: Counter[Foursome] = Counter()

    def has_room(four: Foursome) -> bool:
        # The same four meet again only if each has eight more sentences in both halves.
        needed = (meetings[four] + 1) * SENTENCES
        return all(fewest[s] >= needed and appearances[s] < room[s] for s in four)

    def wear(four: Foursome) -> float:
        return round(sum((appearances[s] + 1) / room[s] for s in four), 9)

    picker, lineups = _Picker(draws, sampling.match_surface), list[Lineup]()
    while len(lineups) < sampling.most and (possible := list(filter(has_room, possible))):
        four = min(possible, key=wear)
        if lineup := picker.lineup(four):
            lineups.append(lineup)
            meetings[four] += 1
            appearances.update(four)
        else:
            possible.remove(four)
    return lineups


def what_it_lacks(work: Work) -> str:
    """Say why a novel gives no line-up, in a sentence for the user."""
    start = f"{work.info.title} has no line-up"
    if work.info.language not in LANGUAGES:
        return f"{start}: gender can be read only in the languages {', '.join(LANGUAGES)}."
    cast = suspects(work)
    men, women = (sum(s.character.gender == gender for s in cast) for gender in "mf")
    if max(men, women) < CANDIDATES:
        return (
            f"{start}. That takes {CANDIDATES} characters of one gender, each named in "
            f"{SENTENCES} sentences of each half, and with titles or pronouns that show the "
            f"gender. It has {men} such male and {women} such female characters."
        )
    return (
        f"{start}. No {CANDIDATES} of its characters of one gender are near in prominence (within "
        f"{Sampling.ratio:g} times each other's mentions), clearly different people, and named "
        "in enough sentences of their own."
    )


def foursomes(cast: Sequence[Suspect], ratio: float) -> Iterator[Foursome]:
    """Yield each set of four different people who share a gender and are near in prominence."""
    for gender in "fm":
        ranked = [s for s in cast if s.character.gender == gender]
        ranked.sort(key=lambda s: -s.character.mentions)
        for place, first in enumerate(ranked):
            below = ranked[place + 1 : place + 1 + _NEIGHBOURS]
            near = [s for s in below if first.character.mentions <= ratio * s.character.mentions]
            for others in combinations(near, CANDIDATES - 1):
                if all(_are_two_people(*pair) for pair in combinations((first, *others), 2)):
                    yield first, *others


def _are_two_people(one: Suspect, other: Suspect) -> bool:
    """Namesakes may be one person under two labels, unless sentences name them side by side."""
    namesakes = set(one.character.names) & set(other.character.names)
    return not namesakes or len(one.named_in & other.named_in) >= _FEWEST_MEETINGS


class _Picker:
    """Picks the sentences of one novel's line-ups, preferring those that it has used least."""

    def __init__(self, draws: np.random.RandomState, match_surface: bool) -> None:
        self.draws, self.match_surface = draws, match_surface
        self.uses: Counter[Context] = Counter()
        self.marks = cache(_marks)

    def lineup(self, four: Foursome) -> Lineup | None:
        """Return None if the four share so many sentences that one of them has too few."""
        picked = [self._pick([s.halves[half] for s in four]) for half in (0, 1)]
        if not all(picked):
            return None
        self.uses.update(context for half in picked for own in half for context in own.values())
        return Lineup(
            tuple(suspect.character for suspect in four),
            tuple(tuple(tuple(own.values()) for own in half) for half in picked),
            tuple(tuple(tuple(own) for own in half) for half in picked),
        )

    def _pick(self, pools: Sequence[dict[int, Context]]) -> list[dict[int, Context]]:
        """Pick eight sentences from each character's pool, no sentence twice."""
        shortlists: list[list[int]] = [[] for _ in pools]
        # A sentence that names two of the four goes to the one who has fewer.
        for character, pool in sorted(enumerate(pools), key=lambda pair: len(pair[1])):
            taken = set(chain(*shortlists))
            free = [n for n in self.draws.permutation(list(pool)).tolist() if n not in taken]
            if len(free) < SENTENCES:
                return []
            shortlists[character] = sorted(free, key=lambda n: self.uses[pool[n]])[:_SHORTLIST]
        chosen = [list(range(SENTENCES)) for _ in pools]
        if self.match_surface:
            listed = [[pool[n] for n in own] for pool, own in zip(pools, shortlists, strict=True)]
            self._make_alike(listed, chosen)
        return [
            {index: pool[index] for index in sorted(shortlist[row] for row in rows)}
            for pool, shortlist, rows in zip(pools, shortlists, chosen, strict=True)
        ]

    def _make_alike(self, listed: list[list[Context]], chosen: list[list[int]]) -> None:
        """Swap each character's chosen sentences, to bring their mean marks near the others'."""
        marks = [np.array([self.marks(context) for context in own]) for own in listed]
        costs = [_WEAR * np.array([self.uses[context] for context in own]) for own in listed]
        means = np.array([rows[own].mean(axis=0) for rows, own in zip(marks, chosen, strict=True)])
        for _, character in product(range(_ROUNDS), range(CANDIDATES)):
            gaps = marks[character] - np.delete(means, character, axis=0).mean(axis=0)
            own = chosen[character]
            for place in range(SENTENCES):
                kept = own[:place] + own[place + 1 :]
                distances = np.square(gaps[kept].sum(axis=0) + gaps).sum(axis=1) + costs[character]
                distances[kept] = np.inf
                # Rounded, so that no machine's arithmetic breaks a tie another way.
                own[place] = int(distances.round(9).argmin())
            means[character] = marks[character][own].mean(axis=0)


def _marks(context: Context) -> np.ndarray:
    """Give the surface marks, with the length and the place of the mask on a like scale."""
    length, start = len(context.text), context.start
    marks = language_cues(context.language).marks(context.text)
    return np.array([*marks, length / 200, start / length, start == 0])

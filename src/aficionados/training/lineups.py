"""The line-ups that a blend learns from, drawn afresh from the training novels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from aficionados.benchmark.metrics import count_ahead
from aficionados.benchmark.vectors import Matrix, average, cosines
from aficionados.core.context import Context
from aficionados.core.language import LANGUAGES
from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.core.selection import pick
from aficionados.dataset.lineup.sampling import CANDIDATES, Sampling, draw_lineups
from aficionados.dataset.lineup.suspects import SENTENCES, Suspect, suspects
from aficionados.plumbing.errors import AficionadosError

DRAWS = 4  # from each novel, each with its own seed
SAMPLING = Sampling(most=40)  # of a draw
LINEUP_SHAPE = (2, CANDIDATES, SENTENCES)  # halves, characters and sentences


@dataclass(frozen=True)
class TrainingNovel:
    """What one novel has to teach.

    Attributes:
        contexts: The masked sentences of all its characters who could stand in a line-up.
        lineups: Its line-ups, if any. Each has `LINEUP_SHAPE`, and holds indices into `contexts`.
    """

    contexts: list[Context]
    lineups: np.ndarray


def draw_novels(works: Iterable[Work], contexts: int = 20, seed: int = 0) -> list[TrainingNovel]:
    """Draw the line-ups of some novels, by the test's own rules.

    Args:
        works: Annotated novels. One with fewer than two usable characters is left out.
        contexts: The most contexts of a character from each half.
        seed: Fixes which line-ups are drawn.

    Raises:
        AficionadosError: None of the novels has a line-up.
    """
    if contexts < SENTENCES:
        raise AficionadosError(f"A line-up needs at least {SENTENCES} contexts, not {contexts}.")
    protocol, novels = Protocol.named("standard", contexts), []
    for work in works:
        cast = suspects(work) if work.info.language in LANGUAGES else []
        if len(cast) > 1:
            fewer = [_with_fewer_contexts(suspect, protocol) for suspect in cast]
            novels.append(_draw(fewer, [seed, work.info.work_id]))
    if not any(len(novel.lineups) for novel in novels):
        raise AficionadosError(
            f"None of the books has a line-up. That takes {CANDIDATES} characters of one gender "
            f"and of like prominence, each named in {SENTENCES} sentences of each half."
        )
    return novels


def question_credits(vectors: Matrix, lineups: np.ndarray) -> Iterator[float]:
    """Yield the credit for each question of a novel's line-ups, given its contexts' vectors."""
    for lineup in lineups:
        similar = cosines(*(average(vectors, half.tolist()) for half in lineup))
        better, tied = count_ahead(np.vstack([similar, similar.T]), [*range(CANDIDATES)] * 2)
        yield from (better == 0) / (tied + 1)


def _with_fewer_contexts(suspect: Suspect, protocol: Protocol) -> Suspect:
    first, second = ({n: half[n] for n in pick(list(half), protocol)} for half in suspect.halves)
    return replace(suspect, halves=(first, second))


def _draw(cast: list[Suspect], seed: list[int]) -> TrainingNovel:
    contexts = [context for each in cast for half in each.halves for context in half.values()]
    place = {context: n for n, context in enumerate(contexts)}
    places = [
        place[context]
        for draw in range(DRAWS)
        for lineup in draw_lineups(cast, [*seed, draw], SAMPLING)
        for half in lineup.halves
        for own in half
        for context in own
    ]
    return TrainingNovel(contexts, np.array(places, int).reshape(-1, *LINEUP_SHAPE))

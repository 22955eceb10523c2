"""The line-up in French, German, Spanish and Portuguese."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from aficionados.benchmark.scoring import Figures, Statistic
from aficionados.benchmark.task import Data, Measure, Request, Trial
from aficionados.benchmark.tasks import lineup
from aficionados.benchmark.tasks.lineup import LINEUP, LineupChoice
from aficionados.dataset.lineup.reading import read_lineups
from aficionados.dataset.lineup_multilingual import titles

LANGUAGES = {"fr": "French", "de": "German", "es": "Spanish", "pt": "Portuguese"}


def trials(request: Request) -> Iterator[Trial]:
    """Yield one trial for each novel, of every language or of the one that was asked for."""
    novels = read_lineups(request.folder, request.split, request.works, request.language)
    return (lineup.trial(novel, by_language=True) for novel in novels)


def compute_metrics(items: Sequence[LineupChoice]) -> Figures:
    """Score each language under its code. The overall accuracies are means over the languages."""
    found = lineup.compute_metrics(items)
    by_language = {
        code: lineup.clue_figures(some)
        for code in LANGUAGES
        if (some := [item for item in items if item.language == code])
    }
    for key in found.keys() & {"accuracy", "one_sentence.accuracy"}:
        each = (own.get(key) for own in by_language.values())
        found[key] = _mean_of([part for part in each if isinstance(part, Statistic)])
    for code, own in by_language.items():
        found |= {f"{code}.{key}": figure for key, figure in own.items()}
    return found


def _mean_of(parts: Sequence[Statistic]) -> Statistic:
    """Average statistics of different novels. One whose novels all weigh nothing is left out."""
    sizes = {n: size for part in parts for n, size in zip(part.clusters, part.sizes, strict=True)}
    novels = sorted(sizes)
    columns = [np.searchsorted(novels, part.clusters) for part in parts]

    def mean(weights: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            values = [part.of(weights[:, own]) for part, own in zip(parts, columns, strict=True)]
        return np.nanmean(values, axis=0)

    return Statistic(mean, novels, [sizes[novel] for novel in novels])


LINEUP_MULTILINGUAL = replace(
    LINEUP,
    name="lineup-multilingual",
    title="Line-up, other languages",
    about="The line-up in seldom-reprinted French, German, Spanish and Portuguese novels. In these "
    "languages agreement gives a masked character’s gender away, but the four candidates share it.",
    citation="Aficionados, from the French, German, Spanish and Portuguese ELTeC",
    data={"standard": Data("lineup_multilingual", "1")},
    trials=trials,
    metrics=compute_metrics,
    columns=(
        Measure("accuracy", "Mean accuracy", "Other languages"),
        *(Measure(f"{code}.accuracy", name) for code, name in LANGUAGES.items()),
    ),
    meaning="The score is the mean, over the four languages, of the share of questions for which "
    "the right character scores highest. Chance is 0.25.",
    example=(
        ("Clue, one of eight", "— Deux sous pour une chandelle ! cria [MASK], en la soufflant."),
        ("The right candidate", "[MASK] compta deux fois ses écus avant de payer quelqu'un."),
        ("One of three others", "[MASK] fit sortir la meute avant le lever du jour."),
    ),
    cluster_titles=titles,
    splits=("development", "test"),
    own_data=None,
    sample_unit=partial(lineup.sample_unit, by_language=True),
)

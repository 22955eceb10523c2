"""Judges Bruera and Herbelot's claims, on the paper's models under the paper's protocol."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from aficionados.replication import published
from aficionados.replication.correlations import LEAD
from aficionados.replication.experiments.settings import PAPER
from aficionados.replication.findings import Findings
from aficionados.replication.frames import first, where
from aficionados.replication.report.verdicts import Claim, Evidence, Expected, judge
from aficionados.replication.report.wording import (
    CATEGORIES,
    FORMATS,
    p_value,
    slashed,
    with_interval,
)
from aficionados.replication.robustness import AS_PUBLISHED, ORDER
from aficionados.replication.statistics import Estimate

STRONG = 0.5  # the paper says "strongly" and gives no threshold; this is Cohen's large effect
_EFFECT = "Rank-biserial r; Wilcoxon p"
_RANKS = "median rank, nouns / names"
_BY_TEST = "median rank, Doppelgänger / Quality"
_STATIC, _CONTEXTUAL = ("word2vec", "nonce2vec"), ("elmo", "bert-base", "bert-large")


def novel_claims(findings: Findings) -> dict[str, Claim]:
    """Return each claim with its evidence, by the key that the report's template uses."""
    runs = {run.model: run.label for run in findings.runs if run.result.protocol == PAPER}

    def each(
        measure: Callable[[Findings, str, str], Evidence], models: Sequence[str] = published.MODELS
    ) -> list[Evidence]:
        # A model with no run gets a label that matches no row, and so is not tested.
        return [measure(findings, model, runs.get(model, "")) for model in models]

    def compared(task: str, measure: str, expected: Expected = "above") -> partial[Evidence]:
        return partial(_nouns_against_names, task, measure, expected)

    def dropped(expected: Expected, models: Sequence[str]) -> list[Evidence]:
        return [
            _drop(category, expected, findings, model, runs.get(model, ""))
            for model in models
            for category in CATEGORIES
        ]

    return {
        "names_harder": Claim(
            "Names are harder to match than nouns, for every model",
            _RANKS,
            _EFFECT,
            each(compared("doppelganger", "median_rank")),
        ),
        "first_place": Claim(
            "Nouns come first in more works than names do",
            "share of works with median rank 1, nouns / names",
            _EFFECT,
            each(compared("doppelganger", "first_place")),
        ),
        "splits": Claim(
            "Random splits give the same results as the midpoint",
            "median rank, then MRR, as midpoint / mean of the random splits",
            "MRR gained at random",
            list(_splits(findings)),
        ),
        "neighbours": Claim(
            "Names have fewer determiners beside them, and more nouns and verbs",
            "scaled count, nouns / names",
            "Names less nouns",
            list(_neighbours(findings, {"DET": "below", "NOUN": "above", "VERB": "above"})),
        ),
        "length": Claim(
            "The names' rank correlates strongly with a work's length",
            "Spearman's rho",
            "",
            each(partial(_correlation, "length")),
        ),
        "cast": Claim(
            "The names' rank correlates strongly with the size of the cast",
            "Spearman's rho",
            "",
            each(partial(_correlation, "cast size")),
        ),
        "cast_dominates": Claim(
            "Cast size is the strongest of the three correlates",
            "rho with length / cast size / spread of mentions",
            "Cast size less the next",
            each(_dominance),
        ),
        "rsa": Claim(
            "The two halves' spaces are less alike for names than for nouns",
            "median representational similarity, nouns / names",
            _EFFECT,
            each(compared("doppelganger", "rsa")),
        ),
        "quality_contextual": Claim(
            "In the Quality test, names are harder for contextual models",
            _RANKS,
            _EFFECT,
            each(compared("quality", "median_rank"), _CONTEXTUAL),
        ),
        "quality_static": Claim(
            "In the Quality test, names and nouns are on a par for the models based on Word2Vec",
            _RANKS,
            _EFFECT,
            each(compared("quality", "median_rank", "equal"), _STATIC),
        ),
        "quality_count": Claim(
            "In the Quality test, names are easier for the count model",
            _RANKS,
            _EFFECT,
            each(compared("quality", "median_rank", "below"), ["count"]),
        ),
        "static_drop": Claim(
            "The models based on Word2Vec do worse in the Quality test",
            _BY_TEST,
            "MRR lost",
            dropped("above", _STATIC),
        ),
        "contextual_drop": Claim(
            "Contextual models do as well in the Quality test",
            _BY_TEST,
            "MRR lost",
            dropped("equal", _CONTEXTUAL),
        ),
        "cast_beyond_chance": Claim(
            "A larger cast confuses characters more than chance alone would",
            "Spearman's rho of cast size with median rank",
            "Rho with relative rank",
            each(_beyond_chance),
        ),
    }


def condition_claims(findings: Findings) -> dict[str, Claim]:
    """Return, for each condition, the claim that names stay harder than nouns under it.

    The evidence comes from those of the paper's models that were run.
    """
    models = [model for model in published.MODELS if first(findings.controls, model=model)]
    claims = {}
    for condition in ORDER:
        rows = {model: first(findings.controls, model=model, control=condition) for model in models}
        claims[condition] = Claim(
            "Names are harder than nouns by MRR"
            if condition == AS_PUBLISHED
            else f"Names stay harder with {condition[0].lower()}{condition[1:]}",
            "",
            "",
            [
                Evidence(model, test=with_interval(row, "+.2f"), outcome=judge(row, "above"))
                for model, row in rows.items()
            ],
        )
    return claims


def _nouns_against_names(
    task: str, measure: str, expected: Expected, findings: Findings, model: str, run: str
) -> Evidence:
    spec = FORMATS.get(measure, ".2f")
    evidence = Evidence(
        model, slashed(published.PAIRS.get((task, measure), {}).get(model, ()), spec)
    )
    keys = {"run": run, "task": task, "measure": measure}
    if not (gap := first(findings.gaps, **keys)):
        return evidence
    effect = Estimate(gap.effect, gap.effect_low, gap.effect_high)
    return replace(
        evidence,
        ours=_estimates(
            (first(findings.scores, **keys, category=name) for name in CATEGORIES), spec
        ),
        test=f"{with_interval(effect, '+.2f')}; {p_value(gap.p)}",
        outcome=judge(effect, expected),
    )


def _splits(findings: Findings) -> Iterator[Evidence]:
    for model, (category, word) in product(published.MODELS, CATEGORIES.items()):
        if row := first(findings.splits, model=model, category=category):
            ranks, mrr = (row.midpoint_rank, row.random_rank), (row.midpoint_mrr, row.random_mrr)
            ours, gained = f"{slashed(ranks, '.1f')}; {slashed(mrr)}", with_interval(row, "+.2f")
            yield Evidence(model, "no difference", ours, gained, judge(row, "equal"), word)
        else:
            yield Evidence(model)


def _neighbours(findings: Findings, expected: Mapping[str, Expected]) -> Iterator[Evidence]:
    for tag, side in expected.items():
        rows = where(findings.neighbours, protocol="paper", tag=tag)
        gap = first(rows, category="gap")
        ours = _estimates(first(rows, category=name) for name in CATEGORIES) if gap else ""
        theirs = slashed(published.NEIGHBOURS[tag])
        yield Evidence(tag, theirs, ours, with_interval(gap, "+.2f"), judge(gap, side))


def _correlation(variable: str, findings: Findings, model: str, run: str) -> Evidence:
    theirs = published.CORRELATIONS[model][published.VARIABLES.index(variable)]
    rho = first(findings.correlations, run=run, measure="median_rank", variable=variable)
    return Evidence(model, slashed([theirs]), with_interval(rho), "", judge(rho, "above", STRONG))


def _dominance(findings: Findings, model: str, run: str) -> Evidence:
    rows = where(findings.correlations, run=run, measure="median_rank")
    lead = first(rows, variable=LEAD)
    ours = slashed(first(rows, variable=name).value for name in published.VARIABLES) if lead else ""
    theirs = slashed(published.CORRELATIONS[model])
    return Evidence(model, theirs, ours, with_interval(lead, "+.2f"), judge(lead, "above"))


def _beyond_chance(findings: Findings, model: str, run: str) -> Evidence:
    rho = first(findings.correlations, run=run, measure="relative_rank", variable="cast size")
    raw = _correlation("cast size", findings, model, run)
    return replace(raw, test=with_interval(rho, "+.2f"), outcome=judge(rho, "above"))


def _drop(category: str, expected: Expected, findings: Findings, model: str, run: str) -> Evidence:
    tasks, side = ("doppelganger", "quality"), list(CATEGORIES).index(category)
    theirs = slashed((published.PAIRS[task, "median_rank"][model][side] for task in tasks), "g")
    lost = first(findings.drops, run=run, category=category)
    ranks = where(findings.scores, run=run, measure="median_rank", category=category)
    ours = _estimates((first(ranks, task=task) for task in tasks), "g") if lost else ""
    test, outcome = with_interval(lost, "+.2f"), judge(lost, expected)
    return Evidence(model, theirs, ours, test, outcome, CATEGORIES[category])


def _estimates(rows: Iterable[object], spec: str = ".2f") -> str:
    return " / ".join(with_interval(row, spec) for row in rows)

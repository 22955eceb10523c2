"""Bruera and Herbelot's claims, judged on the paper's models under the paper's protocol."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from aficionados.analysis import published
from aficionados.analysis.correlations import LEAD
from aficionados.analysis.findings import Findings
from aficionados.analysis.frames import first, where
from aficionados.analysis.further.controls import PAPER
from aficionados.analysis.report.verdicts import Claim, Evidence, Expected, judge
from aficionados.analysis.report.wording import CATEGORIES, FORMATS, bounded, p_value, pair
from aficionados.analysis.robustness import AS_PUBLISHED, ORDER
from aficionados.analysis.statistics import Estimate

STRONG = 0.5  # the paper says "strongly" and gives no threshold; this is Cohen's large effect
_EFFECT = "Rank-biserial r; Wilcoxon p"
_RANKS = "median rank, nouns / names"


def novel_claims(findings: Findings) -> dict[str, Claim]:
    runs = {run.model: run.label for run in findings.runs if run.result.protocol == PAPER}

    def each(
        measure: Callable[[Findings, str, str], Evidence], models: Sequence[str] = published.MODELS
    ) -> list[Evidence]:
        # A model with no run gets a label that matches no row, and so is not tested.
        return [measure(findings, model, runs.get(model, "")) for model in models]

    def compared(task: str, measure: str, expected: Expected = "above") -> partial[Evidence]:
        return partial(_nouns_against_names, task, measure, expected)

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
            "MRR, midpoint / random splits",
            "Random less midpoint",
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
        "quality": Claim(
            "In the Quality test names are harder for contextual models, "
            "as hard for those based on Word2Vec, and easier for count",
            _RANKS,
            _EFFECT,
            each(compared("quality", "median_rank", "below"), ["count"])
            + each(compared("quality", "median_rank", "equal"), ["word2vec", "nonce2vec"])
            + each(compared("quality", "median_rank"), ["elmo", "bert-base", "bert-large"]),
        ),
        "quality_harder": Claim(
            "Against Wikipedia the models based on Word2Vec do much worse, "
            "and contextual models about as well",
            "median rank, Doppelgänger / Quality",
            "MRR lost",
            [
                row
                for category in CATEGORIES
                for row in each(partial(_drop, category), published.MODELS[1:])
            ],
        ),
        "cast_beyond_chance": Claim(
            "A larger cast confuses characters more than chance alone would",
            "Spearman's rho of cast size with median rank",
            "Rho with relative rank",
            each(_beyond_chance),
        ),
    }


def control_claims(findings: Findings) -> dict[str, Claim]:
    """Does the nouns' lead survive each control? Only the paper's models that were run count."""
    models = [model for model in published.MODELS if first(findings.controls, model=model)]
    claims = {}
    for control in ORDER:
        rows = {model: first(findings.controls, model=model, control=control) for model in models}
        claims[control] = Claim(
            "Names are harder than nouns by MRR"
            if control == AS_PUBLISHED
            else f"Names stay harder with {control[0].lower()}{control[1:]}",
            "",
            "",
            [
                Evidence(model, test=bounded(row, "+.2f"), outcome=judge(row, "above"))
                for model, row in rows.items()
            ],
        )
    return claims


def _nouns_against_names(
    task: str, measure: str, expected: Expected, findings: Findings, model: str, run: str
) -> Evidence:
    spec = FORMATS.get(measure, ".2f")
    evidence = Evidence(model, pair(published.PAIRS.get((task, measure), {}).get(model, ()), spec))
    keys = {"run": run, "task": task, "measure": measure}
    if not (gap := first(findings.gaps, **keys)):
        return evidence
    effect = Estimate(gap.effect, gap.effect_low, gap.effect_high)
    return replace(
        evidence,
        ours=_both((first(findings.scores, **keys, category=name) for name in CATEGORIES), spec),
        test=f"{bounded(effect, '+.2f')}; {p_value(gap.p)}",
        outcome=judge(effect, expected),
    )


def _splits(findings: Findings) -> Iterator[Evidence]:
    for model in published.MODELS:
        for category, word in CATEGORIES.items():
            if row := first(findings.splits, model=model, category=category):
                ours, gained = pair((row.midpoint_mrr, row.random_mrr)), bounded(row, "+.2f")
                yield Evidence(f"{model} {word}", "", ours, gained, judge(row, "equal"))
    for model in published.MODELS:
        if where(findings.splits, model=model).empty:
            yield Evidence(model)


def _neighbours(findings: Findings, expected: Mapping[str, Expected]) -> Iterator[Evidence]:
    for tag, side in expected.items():
        rows = where(findings.neighbours, protocol="paper", tag=tag)
        gap = first(rows, category="gap")
        ours = _both(first(rows, category=name) for name in CATEGORIES) if gap else ""
        theirs = pair(published.NEIGHBOURS[tag])
        yield Evidence(tag, theirs, ours, bounded(gap, "+.2f"), judge(gap, side))


def _correlation(variable: str, findings: Findings, model: str, run: str) -> Evidence:
    theirs = published.CORRELATIONS[model][published.VARIABLES.index(variable)]
    rho = first(findings.correlations, run=run, measure="median_rank", variable=variable)
    return Evidence(model, pair([theirs]), bounded(rho), "", judge(rho, "above", STRONG))


def _dominance(findings: Findings, model: str, run: str) -> Evidence:
    rows = where(findings.correlations, run=run, measure="median_rank")
    lead = first(rows, variable=LEAD)
    ours = pair(first(rows, variable=name).value for name in published.VARIABLES) if lead else ""
    theirs = pair(published.CORRELATIONS[model])
    return Evidence(model, theirs, ours, bounded(lead, "+.2f"), judge(lead, "above"))


def _beyond_chance(findings: Findings, model: str, run: str) -> Evidence:
    rho = first(findings.correlations, run=run, measure="relative_rank", variable="cast size")
    raw = _correlation("cast size", findings, model, run)
    return replace(raw, test=bounded(rho, "+.2f"), outcome=judge(rho, "above"))


def _drop(category: str, findings: Findings, model: str, run: str) -> Evidence:
    tasks, side = ("doppelganger", "quality"), list(CATEGORIES).index(category)
    theirs = pair((published.PAIRS[task, "median_rank"][model][side] for task in tasks), "g")
    lost = first(findings.drops, run=run, category=category)
    ranks = where(findings.scores, run=run, measure="median_rank", category=category)
    ours = _both((first(ranks, task=task) for task in tasks), "g") if lost else ""
    expected: Expected = "above" if model in ("word2vec", "nonce2vec") else "equal"
    subject = f"{model} {CATEGORIES[category]}"
    return Evidence(subject, theirs, ours, bounded(lost, "+.2f"), judge(lost, expected))


def _both(rows: Iterable[object], spec: str = ".2f") -> str:
    return " / ".join(bounded(row, spec) for row in rows)

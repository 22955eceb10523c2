"""Words the findings for the report's tables. Each row maps a column's title to its cell."""

from collections.abc import Iterator
from typing import Any

from aficionados.replication.correlations import LEAD
from aficionados.replication.findings import Findings
from aficionados.replication.frames import first, groups, where
from aficionados.replication.mistakes import WorkConfusion
from aficionados.replication.paraphrases import CELLS
from aficionados.replication.report.wording import (
    CATEGORIES,
    FORMATS,
    TEST_TITLES,
    number,
    p_value,
    slashed,
    with_interval,
)
from aficionados.replication.statistics import Estimate

Rows = Iterator[dict[str, Any]]


def runs(findings: Findings) -> Rows:
    """Yield each run's tasks, number of works and background corpus."""
    for run in findings.runs:
        works = {item.work_id for _, item in run.items()}
        yield {
            "Scored": run.label,
            "Tasks": ", ".join(run.result.tasks),
            "Works": len(works) or "",
            "Background": run.result.model.background or "",
        }


def comparison(findings: Findings, measure: str) -> Rows:
    """Yield the nouns' and the names' scores on a measure, with the test between them."""
    spec = FORMATS.get(measure, ".2f")
    rows = where(findings.scores, measure=measure)
    for task, title in TEST_TITLES.items():
        for keys, scores in groups(where(rows, task=task), "run"):
            found = {word: first(scores, category=name) for name, word in CATEGORIES.items()}
            row = {"Test": title, "Scored": keys["run"]}
            row |= {word.capitalize(): with_interval(score, spec) for word, score in found.items()}
            if scores["chance"].notna().all():
                row["Chance"] = slashed((score.chance for score in found.values() if score), spec)
            if gap := first(findings.gaps, **keys, task=task, measure=measure):
                effect = Estimate(gap.effect, gap.effect_low, gap.effect_high)
                row |= {
                    "Rank-biserial r": with_interval(effect, "+.2f"),
                    "Wilcoxon p": p_value(gap.p),
                }
            yield row


def centring(findings: Findings) -> Rows:
    """Yield each run's lead of nouns over names, before and after centring."""
    for row in findings.centring.itertuples():
        yield {
            "Scored": row.run,
            "Raw": number(row.raw, "+.2f"),
            "Centred": with_interval(row, "+.2f"),
            "Share that survives": f"{row.value / row.raw:.0%}" if row.raw >= 0.01 else "",
        }


def neighbours(findings: Findings) -> Rows:
    """Yield each part of speech's scaled count beside nouns and beside names."""
    titles = {"common": "Nouns", "proper": "Names", "gap": "Names less nouns"}
    for keys, rows in groups(findings.neighbours, "protocol", "tag"):
        found = {title: with_interval(first(rows, category=name)) for name, title in titles.items()}
        yield {"Protocol": keys["protocol"], "Tag": keys["tag"], **found}


def correlations(findings: Findings) -> Rows:
    """Yield each run's correlations with length, cast size and spread of mentions."""
    for keys, rows in groups(findings.correlations, "run", "measure"):
        found = {
            r.variable.capitalize(): with_interval(r)
            for r in rows.itertuples()
            if r.variable != LEAD
        }
        yield {"Scored": keys["run"], "Names' score": keys["measure"].replace("_", " "), **found}


def conditions(findings: Findings) -> Rows:
    """Yield the nouns' lead for each model and condition."""
    for row in findings.controls.itertuples():
        yield {
            "Model": row.model,
            "Condition": row.control,
            "Works": row.works,
            "Entities": f"{row.common_entities} / {row.proper_entities}",
            "Contexts": slashed((row.common_contexts, row.proper_contexts), ".0f"),
            "Chance": slashed((row.common_chance, row.proper_chance)),
            "MRR": slashed((row.common_mrr, row.proper_mrr)),
            "Nouns' lead": with_interval(row, "+.2f"),
            "Wilcoxon p": p_value(row.p),
        }


def splits(findings: Findings) -> Rows:
    """Yield each model's scores at the midpoint and under random splits."""
    for row in findings.splits.itertuples():
        yield {
            "Model": row.model,
            "Category": CATEGORIES[row.category],
            "Works": row.works,
            "Splits": row.splits,
            "Median rank, midpoint / random": slashed((row.midpoint_rank, row.random_rank)),
            "MRR, midpoint": number(row.midpoint_mrr),
            "MRR, random (least to most)": with_interval(
                Estimate(row.random_mrr, row.lowest_mrr, row.highest_mrr)
            ),
            "Random less midpoint": with_interval(row, "+.2f"),
        }


def metonymy(findings: Findings) -> Rows:
    """Yield each scorer's average precision and phi."""
    titles = {
        "average_precision": "Average precision",
        "phi": "Phi at 0.5",
        "phi_cross_validated": "Phi, threshold cross-validated",
    }
    for keys, rows in groups(findings.metonymy, "scorer"):
        found = {titles[row.measure]: with_interval(row) for row in rows.itertuples()}
        yield {"Scorer": keys["scorer"], **found}


def confusions(findings: Findings) -> Rows:
    """Yield each scorer's true and false positives and negatives, for each verb."""
    for keys, rows in groups(findings.confusions, "scorer"):
        counts = rows.set_index("verb")[list(CELLS)]
        found = {verb: slashed(cells, ".0f") for verb, cells in counts.iterrows()}
        yield {"Scorer": keys["scorer"], **found, "All verbs": slashed(counts.sum(), ".0f")}


def training(findings: Findings) -> Rows:
    """Yield the training times of CBOW and skip-gram under each objective."""
    for row in findings.training.itertuples():
        yield {
            "Objective": row.objective,
            "CBOW, CPU seconds": number(row.cbow),
            "Skip-gram, CPU seconds": number(row.skipgram),
            "CBOW over skip-gram (least to most)": with_interval(row),
        }


def mistakes(view: WorkConfusion) -> Rows:
    """Yield one work's mistaken entities, with their cosines and ranks."""
    for mistake in view.mistakes:
        yield {
            "Entity": mistake.entity,
            "From": mistake.part.replace("_", " "),
            "Mistaken for": mistake.mistaken_for,
            "Their cosine": number(mistake.cosine, ".3f"),
            "Own cosine": number(mistake.own_cosine, ".3f"),
            "Own rank": number(mistake.rank, "g"),
        }


def rankings(findings: Findings) -> Iterator[tuple[str, Rows]]:
    """Yield each target's title with its table: every scorer's rank and score by candidate."""
    for keys, rows in groups(findings.rankings, "target_id", "phrase"):
        yield ": ".join(filter(None, keys.values())), _ranking(rows)


def _ranking(rows: Any) -> Rows:
    ranks = rows.groupby("scorer")["score"].rank("min", ascending=False, na_option="bottom")
    for keys, scores in groups(rows.assign(rank=ranks.astype(int)), "candidate", "valid"):
        found = {
            row.scorer: f"{row.rank}: {number(row.score, '.3f')}"
            + ("" if row.accepted == row.valid else " (wrong)")
            for row in scores.itertuples()
        }
        yield {"Candidate": keys["candidate"], "Valid": "yes" if keys["valid"] else "no", **found}

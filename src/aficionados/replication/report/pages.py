"""Fills in the report's Markdown templates."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aficionados.plumbing.escaping import as_markdown
from aficionados.replication import published
from aficionados.replication.experiments import stored
from aficionados.replication.experiments.settings import PAPER
from aficionados.replication.findings import Findings
from aficionados.replication.frames import first
from aficionados.replication.mistakes import WorkConfusion
from aficionados.replication.report import summaries, wording
from aficionados.replication.report.metonymy_claims import metonymy_claims
from aficionados.replication.report.novel_claims import STRONG, condition_claims, novel_claims
from aficionados.replication.report.verdicts import Claim

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(plain=as_markdown, table=wording.table)


def _render(name: str, **values: object) -> str:
    text = _TEMPLATES.get_template(name).render(values)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def pages(findings: Findings, figures: Collection[str], notes: Sequence[str]) -> dict[str, str]:
    """Return the text of each page, by file name.

    Args:
        findings: The tables.
        figures: The names of the figures that were drawn.
        notes: What was left out, and why.
    """
    shared = {
        "findings": findings,
        "summaries": summaries,
        "figures": figures,
        "notes": notes,
        "tagging": _settings(findings, stored.NEIGHBOURS),
        "timing": _settings(findings, stored.TRAINING),
        "timed": first(findings.further[stored.TRAINING]) if len(findings.training) else None,
    }
    conditions = condition_claims(findings)
    found = {
        "analyses.md": _render("analyses.md", **shared),
        "README.md": _render(
            "replication.md",
            **shared,
            novels=novel_claims(findings),
            metonymy=metonymy_claims(findings),
            conditions=conditions,
            condition_rows=list(_condition_rows(findings, conditions)),
            evidence=_evidence,
            strong=STRONG,
            all_works=published.WORKS,
            partial_runs=list(_partial_runs(findings)),
            backgrounds=_backgrounds(findings),
            sizes=first(findings.controls, control=next(iter(conditions))),
        ),
    }
    if findings.scorers:
        found["rankings.md"] = _render("rankings.md", **shared)
    return found


def work_page(work_id: int, views: Sequence[WorkConfusion]) -> str:
    """Return the text of the page on who is mistaken for whom in one work."""
    return _render(
        "work.md",
        work_id=work_id,
        title=max(view.title for view in views),
        views=views,
        mistakes=summaries.mistakes,
        tests=wording.TEST_TITLES,
        categories=wording.CATEGORIES,
    )


def _evidence(claim: Claim) -> Iterator[dict[str, str]]:
    """Yield the rows of a claim's table, without any row or column that has no figures."""
    shown = [row for row in claim.evidence if row.published or row.ours]
    rows = [{"The paper's": row.published, "Ours": row.ours, claim.test: row.test} for row in shown]
    for evidence, row in zip(shown, rows, strict=True):
        filled = {title: cell for title, cell in row.items() if any(r[title] for r in rows)}
        yield {"": evidence.title, **filled, "Outcome": evidence.outcome}


def _condition_rows(findings: Findings, conditions: dict[str, Claim]) -> Iterator[dict[str, str]]:
    for condition, claim in conditions.items():
        row = first(findings.controls, control=condition)
        contexts = wording.slashed((row.common_contexts, row.proper_contexts), ".0f") if row else ""
        leads = {found.subject: found.test or found.outcome for found in claim.evidence}
        sizes = {"Works": str(row.works) if row else "", "Contexts": contexts}
        yield {"Condition": condition, **sizes, **leads, "Verdict": claim.verdict}


def _partial_runs(findings: Findings) -> Iterator[str]:
    """Name each source of a verdict that has fewer works than the paper."""
    counts = {
        run.label: len({item.work_id for _, item in run.items()})
        for run in findings.runs
        if run.result.protocol == PAPER and run.model in published.MODELS
    }
    for name, table in findings.further.items():
        if "work_id" in table:
            counts[f"the table of {Path(name).stem}"] = table["work_id"].nunique()
    yield from (f"{name} has {n}" for name, n in counts.items() if 0 < n < published.WORKS)


def _backgrounds(findings: Findings) -> dict[str, str]:
    def of(*models: str) -> str:
        used = (run.result.model.background for run in findings.runs if run.model in models)
        return ", ".join(sorted({name for name in used if name}))

    return {"novels": of("word2vec", "nonce2vec"), "metonymy": of("cbow", "skipgram")}


def _settings(findings: Findings, name: str) -> dict[str, Any]:
    return findings.further[name].attrs.get("settings", {}) if name in findings.further else {}

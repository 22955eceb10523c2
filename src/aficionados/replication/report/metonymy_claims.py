"""Judges Morón Hernández's claims, on the dissertation's own candidates and judgements."""

from aficionados.benchmark.tasks.metonymy import Judged
from aficionados.replication import published
from aficionados.replication.experiments.training_time import OBJECTIVES
from aficionados.replication.findings import Findings
from aficionados.replication.frames import first
from aficionados.replication.paraphrases import DISSERTATION, lead, on_published_items
from aficionados.replication.report.verdicts import Claim, Evidence, Outcome, judge
from aficionados.replication.report.wording import slashed, with_interval


def metonymy_claims(findings: Findings) -> dict[str, Claim]:
    """Return each claim with its evidence, by the key that the report's template uses."""
    scored = {name: items for name, items in findings.scorers.items() if on_published_items(items)}
    return {
        "skipgram_better": Claim(
            "Skip-gram ranks paraphrases better than CBOW",
            "average precision, skip-gram / CBOW",
            "Skip-gram less CBOW",
            [_against_cbow(findings, scored)],
        ),
        "above_chance": Claim(
            "Skip-gram ranks paraphrases better than chance",
            "average precision",
            "Less chance",
            [_against_chance(findings, "skipgram", scored)],
        ),
        "phi": Claim(
            f"At a threshold of 0.5, skip-gram agrees with the judge at phi {published.PHI}",
            "phi",
            "",
            [_phi(findings, "skipgram", "skipgram" in scored)],
        ),
        "printed_phi": Claim(
            "The scores printed in the appendix give that phi",
            "phi",
            "",
            [_phi(findings, DISSERTATION, DISSERTATION in scored)],
        ),
        "speed": Claim(
            "Skip-gram trains three orders of magnitude faster than CBOW",
            "CBOW's time over skip-gram's",
            "CPU seconds, CBOW / skip-gram",
            [_speed(findings, objective) for objective in OBJECTIVES],
        ),
        "mining": Claim(
            "BNC Baby yields 41 targets and 179 candidates", "", "", [Evidence("BNC Baby")]
        ),
    }


def _against_cbow(findings: Findings, scored: dict[str, list[Judged]]) -> Evidence:
    names = ("skipgram", "cbow")
    if not set(names) <= set(scored):
        return Evidence("skipgram")
    ahead = lead(*(scored[name] for name in names))
    ours = " / ".join(_score(findings, name, "average_precision") for name in names)
    return Evidence(
        "skipgram", "far better", ours, with_interval(ahead, "+.2f"), judge(ahead, "above")
    )


def _against_chance(findings: Findings, name: str, scored: dict[str, list[Judged]]) -> Evidence:
    if name not in scored:
        return Evidence(name)
    ahead, ours = lead(scored[name]), _score(findings, name, "average_precision")
    return Evidence(name, "better", ours, with_interval(ahead, "+.2f"), judge(ahead, "above"))


def _phi(findings: Findings, name: str, tested: bool) -> Evidence:
    phi = first(findings.metonymy, scorer=name, measure="phi") if tested else None
    return Evidence(
        name, slashed([published.PHI]), with_interval(phi), "", _reaches(phi, published.PHI)
    )


def _speed(findings: Findings, objective: str) -> Evidence:
    row = first(findings.training, objective=objective)
    seconds = slashed((row.cbow, row.skipgram)) if row else ""
    outcome = _reaches(row, published.SPEED_UP)
    return Evidence(objective, f"{published.SPEED_UP:,}", with_interval(row), seconds, outcome)


def _reaches(found: object, mark: float) -> Outcome:
    """Judge a published figure, which holds unless our whole interval falls short of it."""
    return "holds" if judge(found, "above", mark) == "holds" else judge(found, "equal", mark)


def _score(findings: Findings, name: str, measure: str) -> str:
    return with_interval(first(findings.metonymy, scorer=name, measure=measure))

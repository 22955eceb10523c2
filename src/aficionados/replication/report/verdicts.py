"""A claim, the evidence on it, and the one rule that turns intervals into a verdict."""

import math
from dataclasses import dataclass
from typing import Any, Literal

Outcome = Literal["holds", "contradicted", "unclear", "not tested"]
Expected = Literal["above", "below", "equal"]


@dataclass(frozen=True)
class Evidence:
    """One model's, or one tag's. `test` words the figure whose interval decides."""

    subject: str
    published: str = ""
    ours: str = ""
    test: str = ""
    outcome: Outcome = "not tested"
    category: str = ""

    @property
    def title(self) -> str:
        return f"{self.subject} {self.category}".strip()


@dataclass(frozen=True)
class Claim:
    """`shown` says what the columns of figures hold, and `test` what decides."""

    text: str
    shown: str
    test: str
    evidence: list[Evidence]

    @property
    def verdict(self) -> str:
        found = {row.outcome for row in self.evidence} - {"not tested"}
        if not found:
            return "Not tested"
        if "holds" in found:
            return "Holds" if len(found) == 1 else "Holds in part"
        return "Does not hold" if "contradicted" in found else "Unclear"

    @property
    def breakdown(self) -> str:
        found = {
            name: [row.title for row in self.evidence if row.outcome == name]
            for name in ("holds", "contradicted", "unclear")
        }
        untested = (row.subject for row in self.evidence if row.outcome == "not tested")
        found["not tested"] = list(dict.fromkeys(untested))
        return "; ".join(f"{name}: {', '.join(some)}" for name, some in found.items() if some)


def judge(found: Any, expected: Expected, mark: float = 0) -> Outcome:
    """Compare the interval of anything with `low` and `high` with a mark."""
    if found is None:
        return "not tested"
    if math.isnan(found.low):
        return "unclear"
    side = "above" if found.low > mark else "below" if found.high < mark else "equal"
    if side == expected:
        return "holds"
    return "unclear" if side == "equal" else "contradicted"

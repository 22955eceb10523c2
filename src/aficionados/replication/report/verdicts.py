"""Claims, their evidence, and the rule that turns intervals into a verdict."""

import math
from dataclasses import dataclass
from typing import Any, Literal

Outcome = Literal["holds", "contradicted", "unclear", "not tested"]
Expected = Literal["above", "below", "equal"]


@dataclass(frozen=True)
class Evidence:
    """What one model, or one part of speech, says of a claim. Figures are formatted text.

    Attributes:
        subject: The model, or the part of speech.
        published: The paper's figure.
        ours: Our figure.
        test: The figure whose interval decides the outcome.
        outcome: Whether the claim holds for this subject.
        category: "names" or "nouns", if the claim is tested on each.
    """

    subject: str
    published: str = ""
    ours: str = ""
    test: str = ""
    outcome: Outcome = "not tested"
    category: str = ""

    @property
    def title(self) -> str:
        """The name of this evidence's row."""
        return f"{self.subject} {self.category}".strip()


@dataclass(frozen=True)
class Claim:
    """One of a paper's claims, with our evidence on it.

    Attributes:
        text: The claim in words.
        shown: What the evidence's `published` and `ours` measure.
        test: What the evidence's `test` measures.
    """

    text: str
    shown: str
    test: str
    evidence: list[Evidence]

    @property
    def verdict(self) -> str:
        """The verdict over all the evidence that was tested, such as "Holds in part"."""
        found = {row.outcome for row in self.evidence} - {"not tested"}
        if not found:
            return "Not tested"
        if "holds" in found:
            return "Holds" if len(found) == 1 else "Holds in part"
        return "Does not hold" if "contradicted" in found else "Unclear"

    @property
    def breakdown(self) -> str:
        """The subjects by outcome, such as "holds: count; unclear: elmo"."""
        found = {
            name: [row.title for row in self.evidence if row.outcome == name]
            for name in ("holds", "contradicted", "unclear")
        }
        untested = (row.subject for row in self.evidence if row.outcome == "not tested")
        found["not tested"] = list(dict.fromkeys(untested))
        return "; ".join(f"{name}: {', '.join(some)}" for name, some in found.items() if some)


def judge(found: Any, expected: Expected, mark: float = 0) -> Outcome:
    """Decide whether an interval lies on the expected side of `mark`.

    Args:
        found: Anything with `low` and `high`, or None if the claim was not tested.
        expected: The side that the claim predicts. "equal" predicts an interval that includes the
            mark.
        mark: The value to compare with.
    """
    if found is None:
        return "not tested"
    if math.isnan(found.low):
        return "unclear"
    side = "above" if found.low > mark else "below" if found.high < mark else "equal"
    if side == expected:
        return "holds"
    return "unclear" if side == "equal" else "contradicted"

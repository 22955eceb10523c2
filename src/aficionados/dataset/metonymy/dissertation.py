"""The dissertation's 41 targets and the 179 candidates that its author judged."""

from pathlib import Path
from typing import Any

from aficionados.plumbing.sheets import read_sheet

DATA = Path(__file__).parent / "data"


def targets() -> list[dict[str, Any]]:
    """Read the metonymic phrases, such as "finish the whisky"."""
    return [
        {
            **row,
            "phrase": f"{row['verb']} the {row['noun']}",
            "corpus": "BNC Baby",
            "bnc_sentence": int(row["bnc_sentence"]),
        }
        for _, row in read_sheet(DATA / "metonymy_targets.tsv", ["target_id"])
    ]


def candidates() -> list[dict[str, Any]]:
    """Read the paraphrases of those phrases, with the author's judgement of each."""
    return [
        {
            **row,
            "published_score": float(row["published_score"]) if row["published_score"] else None,
            "starred": row["starred"] == "1",
            "valid": row["valid"] == "1",
            "judges": ["Morón Hernández"],
        }
        for _, row in read_sheet(DATA / "metonymy_candidates.tsv", ["target_id"])
    ]

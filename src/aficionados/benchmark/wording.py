"""Wording that the harness's messages share."""

from collections.abc import Sequence


def some_of(names: Sequence[str], shown: int = 3) -> str:
    """List the first few names, and count the rest."""
    listed = ", ".join(names[:shown]) or "none"
    return f"{listed} and {len(names) - shown:,} more" if len(names) > shown else listed

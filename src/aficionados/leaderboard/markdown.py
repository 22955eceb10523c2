"""Formats scores and tables as Markdown."""

from collections.abc import Iterable, Sequence

from aficionados.leaderboard.entries import Entry


def pipe_table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    """Join cells into a Markdown table.

    Args:
        header: The columns' titles.
        rows: Each row's cells, in which any user's text is already escaped.
        text_columns: How many columns are aligned left. The rest hold numbers.
    """
    rule = ["---" if number < text_columns else "--:" for number in range(len(header))]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, rule, *rows))


def with_interval(entry: Entry, key: str | None = None) -> str:
    """Format a score, by default the task's main one, as in `0.412 (0.390 to 0.435)`."""
    score = entry.scores[key] if key else entry.score
    ends = entry.intervals.get(key) if key else entry.interval
    return f"{score:.3f} ({ends[0]:.3f} to {ends[1]:.3f})" if ends else f"{score:.3f}"

"""Progress and notices. All go to standard error, which leaves standard output for results."""

import sys
from collections.abc import Iterable
from typing import Any


def progress(
    items: Iterable[Any] | None, label: str, total: float | None = None, unit: str = "it"
) -> Any:
    """A tqdm bar with the time left. Quick jobs show nothing, and logs get few lines."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 20
    return tqdm(items, label, total, unit=unit, delay=2, mininterval=interval, smoothing=0.05)


def notice(message: str) -> None:
    print(message, file=sys.stderr, flush=True)

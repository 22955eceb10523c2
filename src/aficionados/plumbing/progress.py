"""Progress and notices. All go to standard error, which leaves standard output for results."""

import sys
import threading
import weakref
from collections.abc import Iterable
from typing import Any

from aficionados.plumbing.credentials import scrub

QUIET_SECONDS = 2.0


def progress(
    items: Iterable[Any] | None, label: str, total: float | None = None, unit: str = "it"
) -> Any:
    """Make a progress bar that shows the time left.

    A job that ends quickly shows nothing, and a log file gets a line only every 20 seconds.

    Args:
        items: What to iterate over, or None for a bar that is advanced with `update`.
        label: The text before the bar.
        total: The number of steps, if `items` has no length.
        unit: The name of one step.
    """
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 20
    delay = max(QUIET_SECONDS, interval)
    bar = tqdm(items, label, total, unit=unit, delay=delay, mininterval=interval, smoothing=0.05)
    timer = threading.Timer(delay, _show, [weakref.ref(bar)])
    timer.daemon = True
    timer.start()
    return bar


def _show(reference: weakref.ref[Any]) -> None:
    """Draw the bar now. tqdm draws only when a step ends, which can take minutes."""
    bar = reference()
    if bar is not None and not bar.disable:
        bar.delay = 0
        bar.refresh()


def notice(message: str) -> None:
    """Print a message for the user on standard error, with any credential hidden."""
    print(scrub(message), file=sys.stderr, flush=True)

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
    """A tqdm bar with the time left. Quick jobs show nothing, and logs get few lines."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 20
    delay = max(QUIET_SECONDS, interval)
    bar = tqdm(items, label, total, unit=unit, delay=delay, mininterval=interval, smoothing=0.05)
    timer = threading.Timer(delay, _show, [weakref.ref(bar)])
    timer.daemon = True
    timer.start()
    return bar


def _show(reference: weakref.ref[Any]) -> None:
    """tqdm draws only when a step ends, and one step of a large model can take minutes."""
    bar = reference()
    if bar is not None and not bar.disable:
        bar.delay = 0
        bar.refresh()


def notice(message: str) -> None:
    print(scrub(message), file=sys.stderr, flush=True)

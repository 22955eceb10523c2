"""The tasks by name, in the order that tables show them. Each is imported when first used."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from aficionados.plumbing.errors import unknown

if TYPE_CHECKING:
    from aficionados.benchmark.task import Task

TASKS = {
    "lineup": f"{__name__}.lineup:LINEUP",
    "lineup-multilingual": f"{__name__}.lineup_multilingual:LINEUP_MULTILINGUAL",
    "covert-event-2": f"{__name__}.covert_event_2:COVERT_EVENT_2",
    "doppelganger": f"{__name__}.matching:DOPPELGANGER",
    "quality": f"{__name__}.matching:QUALITY",
    "doppelganger-eltec": f"{__name__}.matching:DOPPELGANGER_ELTEC",
    "austen-alike": f"{__name__}.austen_alike:AUSTEN_ALIKE",
    "metonymy": f"{__name__}.metonymy:METONYMY",
    "covert-event": f"{__name__}.covert_event:COVERT_EVENT",
}


def get_task(name: str) -> "Task":
    """Import a task's declaration, given one of the names in `TASKS`."""
    if name not in TASKS:
        raise unknown("task", name, TASKS)
    return resolve_name(TASKS[name])


def task_names(masked: bool) -> tuple[str, ...]:
    """List the tasks on masked entities or, if `masked` is False, those on phrases."""
    return tuple(name for name in TASKS if get_task(name).masked == masked)

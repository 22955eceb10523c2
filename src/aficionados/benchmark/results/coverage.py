"""What a score covers, in the words that the terminal, tables and frames show beside it."""

from collections import Counter
from typing import Any

from aficionados.benchmark.results.frozen_items import frozen_items, gold
from aficionados.benchmark.running.planning import Scope
from aficionados.benchmark.task import Task, TaskResult
from aficionados.benchmark.tasks import get_task
from aficionados.core.protocols import Protocol


def coverage(name: str, held: TaskResult[Any], scope: Scope, with_protocol: bool = True) -> str:
    """Say how a task's items differ from its whole frozen test. See `Result.coverage`."""
    task, protocol = get_task(name), scope.protocol
    phrases = []
    if task.has_protocols:
        if with_protocol and protocol.name != "standard":
            phrases.append(f"{protocol.name} protocol")
        default = Protocol.named(protocol.name).model_dump()
        for option, value in protocol.model_dump().items():
            if value != default[option]:
                phrases.append(f"{option}={'all' if value is None else value}")
    if scope.split != "test":
        phrases.append(f"{scope.split} split")
    declared = task.data_under(protocol.name)
    is_frozen = (held.dataset, held.version) == declared
    if not declared or held.dataset != declared.name:
        phrases.append(f"the dataset {held.dataset}")
    elif not is_frozen:
        phrases.append(f"data version {held.version}" if held.version else "fresh annotation")
    if scope.language and task.by_work:
        phrases.append(f"language {scope.language}")
    if scope.quick:
        phrases.append("quick run")
    if scope.sample:
        phrases.append(f"fixed sample of {_sample_size(task, held)}")
    elif task.by_work:
        works = len({item.work_id for item in held.items})
        every = len(frozen_works(name, scope)) if is_frozen else 0
        if works < every:
            phrases.append(f"{works} of {every} works")
        elif not every and (phrases or scope.quick):
            phrases.append(f"{works} works" if works > 1 else "1 work")
    return ", ".join(phrases)


def _sample_size(task: Task, held: TaskResult[Any]) -> str:
    """Count a sample by its sets, such as the two sizes of clue, since each has its own score."""
    sets = Counter(task.sample_unit(gold(item))[0] for item in held.items if task.sample_unit)
    if len(sets) < 2:
        return f"{len(held.items):,} questions"
    fewest, most = min(sets.values()), max(sets.values())
    size = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    return f"{size} questions per set"


def frozen_works(name: str, scope: Scope, category: str | None = None) -> set[Any]:
    """Give the works of a task's frozen test, or those that have items of one category."""
    frozen = frozen_items(name, scope.protocol.name) if scope.split == "test" else None
    items = frozen.items.values() if frozen else ()
    return {item["work_id"] for item in items if category in (None, item.get("category"))}

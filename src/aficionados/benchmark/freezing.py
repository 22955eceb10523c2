"""Adding a task's items to the table against which every row is validated."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.results import frozen_items
from aficionados.benchmark.results.frozen_items import FrozenItems, frozen_key, gold, read_table
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import PROTOCOLS
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import write_text


def write_table(data: Path, tasks: Iterable[str] = TASKS) -> None:
    """Add the tasks that the table lacks. A line that is there never changes."""
    lines = dict(read_table(frozen_items.TABLE))
    for task in tasks:
        for protocol in filter(get_task(task).data_under, PROTOCOLS):
            line = _freeze(task, protocol, data)
            if lines.setdefault(line.key, line) != line:
                raise AficionadosError(f"The items of {line.key} changed. Declare a new task.")
    texts = (json.dumps(line.model_dump(), separators=(",", ":")) for line in lines.values())
    write_text(frozen_items.TABLE, "".join(f"{text}\n" for text in texts))
    read_table.cache_clear()


def _freeze(task: str, protocol: str, data: Path) -> FrozenItems:
    """Score a constant model, and keep what its records say of the items."""

    def embed_groups(groups: Sequence[object]) -> list[list[int]]:
        return [[1]] * len(groups)

    whole, characters = (
        evaluate(embed_groups, data=data, tasks=task, protocol=protocol, category=only).tasks[task]
        for only in (None, "proper")
    )
    if (whole.dataset, whole.version) != get_task(task).data_under(protocol):
        raise AficionadosError(f"{data} lacks the frozen data of {task}. Run `aficionados build`.")
    return FrozenItems(
        key=frozen_key(task, protocol),
        items={item.name: gold(item) for item in whole.items},
        characters_fingerprint=None if characters == whole else characters.fingerprint,
        **whole.model_dump(exclude={"kind", "items"}),
    )

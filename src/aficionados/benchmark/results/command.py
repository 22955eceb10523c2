"""The commands that a result records, which repeat its scores."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, groupby

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.runs import Step, split_words
from aficionados.benchmark.running.builtin import takes_dtype
from aficionados.benchmark.running.planning import Scope
from aficionados.benchmark.tasks import TASKS
from aficionados.core.protocols import Protocol

UNNAMED = "MODEL"  # stands for an object that was passed in Python
THEN = " && "  # joins commands


def command_line(model: ModelInfo, tasks: Sequence[str], scope: Scope, seed: int) -> str:
    """Write the `aficionados evaluate` command of one run. It states the run's precision."""
    protocol = scope.protocol
    default = Protocol.named(protocol.name)
    contexts = None if protocol.contexts == default.contexts else protocol.contexts or "all"
    flags = [
        ("--data", scope.data),
        *(("--task", task) for task in tasks),
        ("--protocol", protocol.name),
        ("--contexts", contexts),
        ("--nouns", None if protocol.nouns == default.nouns else protocol.nouns),
        ("--split-seed", protocol.split_seed),
        *(("--work", work) for work in scope.works or ()),
        ("--split", None if scope.split == "test" else scope.split),
        ("--category", scope.category),
        ("--language", scope.language),
        ("--sample", scope.sample),
        ("--seed", seed or None),
    ]
    words = [str(word) for flag in flags if flag[1] is not None for word in flag]
    switches = {"--balanced": protocol.balanced, "--quick": scope.quick}
    return shlex.join([*_naming(model), *words, *filter(switches.get, switches)])


def commands(model: ModelInfo, steps: Sequence[Step], scope: Scope, seed: int) -> list[str]:
    """Write a command for each step, or a single one if that gives all their scores."""
    first = steps[0]
    if len(steps) > 1 and all((s.dtype, s.works) == (first.dtype, first.works) for s in steps):
        # They differ only in their categories, so one run of both categories repeats them all.
        tasks = [name for name in TASKS if any(name in step.tasks for step in steps)]
        steps = [first._replace(tasks=tasks, category=None)]
    return [
        command_line(
            in_precision(model, step.dtype),
            step.tasks,
            replace(scope, works=step.works, category=step.category, quick=False),
            seed,
        )
        for step in steps
    ]


def in_precision(model: ModelInfo, dtype: object) -> ModelInfo:
    """Describe the same model with its option `dtype` set, or left out if None."""
    options = {name: value for name, value in model.options.items() if name != "dtype"}
    if dtype is None:
        return model.model_copy(update={"options": options})
    return model.model_copy(update={"options": options | {"dtype": dtype}, "dtype": dtype})


def with_model(command: str, model: ModelInfo) -> str:
    """Rewrite one run's command for another way of naming the model, or to state its precision."""
    rest = dropwhile(lambda word: word not in ("--data", "--task"), split_words(command))
    return shlex.join([*_naming(model), *rest])


def split_commands(line: str) -> list[list[str]]:
    """Give the words of each of the commands that `&&` joins."""
    runs = groupby(split_words(line), lambda word: word == THEN.strip())
    return [list(words) for is_joint, words in runs if not is_joint]


def _naming(model: ModelInfo) -> list[str]:
    options = dict(model.options)
    if model.dtype and takes_dtype(model.spec, options):
        options["dtype"] = model.dtype
    words = ["aficionados", "evaluate", model.spec or UNNAMED]
    for name, value in options.items():
        words += ["--option", f"{name}={json.dumps(value)}"]
    return [*words, "--whiten"] if model.whiten else words

"""The command that a result records, which repeats its run."""

import json
import re
import shlex
from collections.abc import Sequence

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.running.planning import Scope
from aficionados.core.protocols import Protocol

UNNAMED = "MODEL"  # stands for an object that was passed in Python
_AFTER_MODEL = re.compile(r" --(?:data|task) .*")


def command_line(model: ModelInfo, tasks: Sequence[str], scope: Scope, seed: int) -> str:
    protocol = scope.protocol
    default = Protocol.named(protocol.name)
    flags = [
        ("--data", scope.data),
        *(("--task", task) for task in tasks),
        ("--protocol", protocol.name),
        (
            "--contexts",
            None if protocol.contexts == default.contexts else protocol.contexts or "all",
        ),
        ("--nouns", None if protocol.nouns == default.nouns else protocol.nouns),
        ("--split-seed", protocol.split_seed),
        *(("--work", work) for work in scope.works or ()),
        ("--split", None if scope.split == "test" else scope.split),
        ("--category", scope.category),
        ("--seed", seed or None),
    ]
    words = [str(word) for flag in flags if flag[1] is not None for word in flag]
    return with_model(" " + shlex.join(words + ["--balanced"] * protocol.balanced), model)


def with_model(command: str, model: ModelInfo) -> str:
    """The same command for another way of naming the model."""
    words = ["aficionados", "evaluate", model.spec or UNNAMED]
    for name, value in model.options.items():
        words += ["--option", f"{name}={json.dumps(value)}"]
    return shlex.join(words + ["--whiten"] * model.whiten) + "".join(_AFTER_MODEL.findall(command))

"""The command that a result records, which repeats its run."""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from aficionados.dataset.protocols import Protocol

UNNAMED = "MODEL"  # stands for an object that was passed in Python
_AFTER_MODEL = re.compile(r" --(?:data|task) .*")


def command_line(
    spec: str | None,
    options: Mapping[str, Any],
    data: str | Path | None,
    tasks: Sequence[str],
    protocol: Protocol,
    works: Sequence[int] | None,
    seed: int,
) -> str:
    default = Protocol.named(protocol.name)
    flags = [
        ("--data", data),
        *(("--task", task) for task in tasks),
        ("--protocol", protocol.name),
        (
            "--contexts",
            None if protocol.contexts == default.contexts else protocol.contexts or "all",
        ),
        ("--nouns", None if protocol.nouns == default.nouns else protocol.nouns),
        ("--split-seed", protocol.split_seed),
        *(("--work", work) for work in works or ()),
        ("--seed", seed or None),
    ]
    words = [str(word) for flag in flags if flag[1] is not None for word in flag]
    return with_model(" " + shlex.join(words + ["--balanced"] * protocol.balanced), spec, options)


def with_model(command: str, spec: str | None, options: Mapping[str, Any]) -> str:
    """The same command for another way of naming the model."""
    words = ["aficionados", "evaluate", spec or UNNAMED]
    for name, value in options.items():
        words += ["--option", f"{name}={json.dumps(value)}"]
    return shlex.join(words) + "".join(_AFTER_MODEL.findall(command))

"""YAML as people type it."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text

_TAG = "tag:yaml.org,2002:"
# YAML would read 0123 in base eight and 1:30 in base sixty.
_ODD_NUMBER = re.compile(r"[-+]?0\d+|.*:.*")


def read_yaml(path: Path, as_typed: Collection[str] = ()) -> Any:
    """Dates stay text. So does each value in `as_typed`, by dotted key: 1.10 is not 1.1."""

    within: dict[yaml.Node, str] = {}

    class Loader(yaml.SafeLoader):
        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
            for key, value in node.value:
                name = within.get(node, "") + str(key.value)
                within[value] = f"{name}."
                given = isinstance(value, yaml.ScalarNode) and value.tag != f"{_TAG}null"
                if given and (name in as_typed or _ODD_NUMBER.fullmatch(value.value)):
                    value.tag = f"{_TAG}str"
            return super().construct_mapping(node, deep)

    Loader.add_constructor(f"{_TAG}timestamp", lambda _, node: node.value)
    try:
        return yaml.load(read_text(path, limit_mb=1), Loader)
    except yaml.YAMLError as error:
        # The library's own message quotes the line, which may hold a credential.
        mark = getattr(error, "problem_mark", None)
        fault = f"line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else error
        raise AficionadosError(f"{path} is not YAML: {fault}") from None

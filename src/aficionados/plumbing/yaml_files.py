"""Reads YAML files that people have typed."""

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
    """Read a YAML file of up to 1 MB. Dates, and numbers like 0123 or 1:30, stay text.

    Args:
        path: The file.
        as_typed: The dotted keys of other values that must stay text, such as a version 1.10.
    """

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

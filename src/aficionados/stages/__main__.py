"""`python -m aficionados.stages STAGE [ARGUMENT]...`, from the folder that holds params.yaml."""

import sys
from importlib import import_module

from aficionados.cli import run
from aficionados.stages.params import read_params


def main() -> None:
    stage, *arguments = sys.argv[1:]
    import_module(f"aficionados.stages.{stage}").run(read_params(), *arguments)


if __name__ == "__main__":
    run(main)

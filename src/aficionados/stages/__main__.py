"""`python -m aficionados.stages MODULE.STAGE [ARGUMENT]...`, beside params.yaml."""

import sys
from pkgutil import resolve_name

from aficionados.cli import run
from aficionados.stages.params import read_params

if __name__ == "__main__":
    run(lambda: resolve_name(f"aficionados.stages.{sys.argv[1]}")(read_params(), *sys.argv[2:]))

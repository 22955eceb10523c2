"""`aficionados check`."""

import sys
from contextlib import redirect_stdout

from aficionados.cli.evaluate import ModelArgument, ModelOptions, parse_options
from aficionados.plumbing.errors import AficionadosError


def check(model: ModelArgument, option: ModelOptions = None) -> None:
    """Try a model in seconds, with no data."""
    from aficionados.benchmark.running.check import check_model
    from aficionados.benchmark.running.loading import load_model

    with redirect_stdout(sys.stderr):
        loaded = load_model(model, parse_options(option))
        findings = list(check_model(loaded))
    for name, outcome, advice in findings:
        print(f"{outcome:7}{name}: {advice}" if advice else f"{outcome:7}{name}")
    if failed := [finding.check for finding in findings if finding.outcome == "FAILED"]:
        raise AficionadosError(f"{loaded.info.name} failed on: {'; '.join(failed)}.")
    print(f"{loaded.info.name} is ready for {', '.join(loaded.tasks)}.")

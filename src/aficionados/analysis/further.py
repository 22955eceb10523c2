"""The first release's paths to `experiments`, which programs may still import."""

import sys

from aficionados.analysis.experiments import neighbours, reruns, settings, stored

__path__: list[str] = []  # so that it passes for a package
vars(reruns)["further_runs"] = reruns.run_conditions
runs = reruns
for _name in ("neighbours", "runs", "settings", "stored"):
    sys.modules[f"{__name__}.{_name}"] = globals()[_name]

__all__ = ["neighbours", "runs", "settings", "stored"]

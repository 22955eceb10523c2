"""The page: one HTML file with its data, style and script inside."""

import base64
import hashlib
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aficionados import __version__
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.task import Task
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import PROTOCOLS
from aficionados.leaderboard import memory
from aficionados.leaderboard.entries import SECTIONS, Row
from aficionados.leaderboard.rules import LINK, training_command
from aficionados.leaderboard.views import Place, View
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.plumbing.yaml_files import read_yaml

HERE = Path(__file__).parent
TEMPLATES = HERE / "templates"
_SCRIPTS = (
    "dom",
    "address",
    "columns",
    "overview",
    "provenance",
    "table",
    "csv",
    "charts",
    "compare",
    "main",
)


@dataclass(frozen=True)
class Links:
    """Where the code and the data are published. The page shows only those that are given."""

    repository: str = ""
    datasets: str = ""

    def __post_init__(self) -> None:
        for address in (self.repository, self.datasets):
            if address and not LINK.fullmatch(address):
                raise AficionadosError(f"{address!r} is not an http:// or https:// address.")


def commands_to_add_a_model(links: Links) -> str:
    clone = f"git clone {shlex.quote(links.repository)} aficionados && cd aficionados\n"
    return clone * bool(links.repository) + read_text(TEMPLATES / "add_model.sh")


def render(views: Sequence[View], links: Links) -> str:
    script = "\n".join(read_text(TEMPLATES / f"{name}.js") for name in _SCRIPTS)
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(
        data=_data(views),
        links=links,
        commands=commands_to_add_a_model(links),
        memory=memory,
        memory_rows=memory.memory_rows(views),
        published=read_yaml(HERE / "data" / "published.yaml"),
        style=read_text(TEMPLATES / "page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=__version__,
    )


def _data(views: Sequence[View]) -> dict[str, Any]:
    sources = {place.entry.row.path: place.entry.row for v in views for place in v.places}
    index = {path: number for number, path in enumerate(sources)}
    seen: Counter[tuple[str, str]] = Counter()
    shown = []
    for view in views:
        label = f"{view.dataset}, not ranked" if view.unranked else view.protocol
        task = view.task
        seen[task.name, label] += 1
        keys = list(map(view.key, task.columns))
        # Own books count from 1, so their ids are not Gutenberg's.
        titles = task.cluster_titles() if view.dataset in {"sample", *task.datasets} else {}
        # Every model scores 0 on a target with no valid candidate, so it says nothing.
        alone = [place.entry.by_cluster for place in view.places]
        clusters = [key for key in max(alone, key=len) if any(each.get(key) for each in alone)]
        shown.append(
            {
                "task": task.name,
                "protocol": view.protocol,
                "label": label + f" ({seen[task.name, label]})" * (seen[task.name, label] > 1),
                "unranked": view.unranked,
                "data": view.places[0].entry.data,
                "chance": list(map(view.chance, task.columns)),
                "yardsticks": {
                    name.replace("_", "-"): [view.yardstick(name, c) for c in task.columns]
                    for name in task.yardsticks
                },
                "clusters": [titles.get(key, str(key)) for key in clusters],
                "rows": [
                    _row(place, keys, clusters, index[place.entry.row.path])
                    for place in view.places
                ],
            }
        )
    return {
        "tasks": {name: _task(get_task(name)) for name in TASKS},
        "protocols": {name: rules.about for name, rules in PROTOCOLS.items()},
        "sources": list(map(_source, sources.values())),
        "sections": SECTIONS,
        "views": shown,
        "yardsticks": {name: facts["about"] for name, facts in _reference_models().items()},
    }


@cache
def _reference_models() -> dict[str, dict[str, Any]]:
    return read_yaml(HERE / "data" / "models.yaml")


def _description(row: Row) -> dict[str, Any]:
    """A name alone does not make a model the reference model of that name."""
    name = row.model.name
    is_reference = row.mark or (row.model.spec == name and name in BASELINES)
    known = _reference_models().get(name, {}) if is_reference else {}
    return {"about": row.model.about or row.model.spec} | known


def _task(task: Task) -> dict[str, Any]:
    shown = (
        "title",
        "about",
        "meaning",
        "example",
        "citation",
        "cluster",
        "controls",
        "has_protocols",
    )
    columns = [column._asdict() for column in task.columns]
    return {"columns": columns, **{name: getattr(task, name) for name in shown}}


def _source(source: Row) -> dict[str, Any]:
    model = source.model.model_dump(mode="json", exclude={"name", "options", "spec"})
    return {
        **model,
        **source.provenance,
        **_description(source),
        "link": bool(LINK.fullmatch(source.model.code_url or "")),
        "training": training_command(source.model),
        "file": source.path.name,
        "track": source.track,
        "submitted": source.submitted,
        "status": source.status,
        "mark": source.mark and source.mark.model_dump(mode="json"),
    }


def _row(place: Place, keys: Sequence[str], clusters: Sequence[Any], source: int) -> dict[str, Any]:
    entry = place.entry
    low, high = entry.resampled.min(initial=0.0), entry.resampled.max(initial=1.0)
    steps = (entry.resampled - low) / (high - low) * 0xFFFF
    return {
        "source": source,
        "name": entry.row.name,
        "section": entry.section,
        "rank": place.rank,
        "group": place.group,
        "scores": [entry.scores.get(key) for key in keys],
        "intervals": [entry.intervals.get(key) for key in keys],
        "clusters": [round(entry.by_cluster.get(key, 0), 4) for key in clusters],
        # The page compares any two rows on the very resamples that made the tie groups.
        "resampled": base64.b64encode(steps.round().astype("<u2").tobytes()).decode(),
        "range": [low, high],
    }

"""Renders the leaderboard as one HTML file, with its data, style and script inside."""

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
from aficionados.benchmark.tracks import READER
from aficionados.core.protocols import PROTOCOLS
from aficionados.dataset import dataset_names, get_dataset
from aficionados.leaderboard import memory
from aficionados.leaderboard.entries import (
    CEILING,
    CONTROLS,
    RAW_ONLY,
    SAMPLED,
    Row,
    cluster_titles,
)
from aficionados.leaderboard.rules import LINK, training_command
from aficionados.leaderboard.views import HEADLINES, Place, View
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.plumbing.yaml_files import read_yaml

TEMPLATES = Path(__file__).with_name("templates")
# The page's one script is these files, joined in this order.
_SCRIPTS = "dom address columns leaders overview provenance table csv charts compare quiz main"
_TASK_FIELDS = (
    *("title", "about", "meaning", "example", "citation", "cluster", "controls"),
    *("has_protocols", "superseded_by"),
)


@dataclass(frozen=True)
class Links:
    """Where the code and the data are published. The page shows only the links that are given.

    Raises:
        AficionadosError: If a link is not a web address.
    """

    repository: str = ""
    datasets: str = ""

    def __post_init__(self) -> None:
        for address in (self.repository, self.datasets):
            if address and not LINK.fullmatch(address):
                raise AficionadosError(f"{address!r} is not an http:// or https:// address.")


def render(views: Sequence[View], links: Links) -> str:
    """Return the page's HTML."""
    script = "\n".join(read_text(TEMPLATES / f"{name}.js") for name in _SCRIPTS.split())
    commands = read_text(TEMPLATES / "add_model.sh")
    if links.repository:
        clone = f"git clone {shlex.quote(links.repository)} aficionados && cd aficionados"
        commands = f"{clone}\n{commands}"
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(
        data=_page_data(views),
        links=links,
        commands=commands,
        datasets=_datasets(),
        memory=memory,
        memory_rows=memory.memory_rows(views),
        published=_read_facts("published"),
        quiz=_read_facts("quiz"),
        style=read_text(TEMPLATES / "page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=__version__,
    )


def is_page(path: Path) -> bool:
    """Tell whether a file holds an earlier page, which may be replaced."""
    return "<title>Aficionados leaderboard</title>" in read_text(path)


@cache
def _read_facts(name: str) -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("data") / f"{name}.yaml")


def _datasets() -> list[dict[str, Any]]:
    """Pair each dataset with the tasks that use it. Those of the headline tasks come first."""
    tasks = [get_task(name) for name in TASKS]
    order = [name for task in tasks if task.name in HEADLINES for name in sorted(task.datasets)]
    names = dataset_names()
    return [
        {"dataset": get_dataset(name), "tasks": [t.title for t in tasks if name in t.datasets]}
        for name in dict.fromkeys([*order, *names])
        if name in names
    ]


def _page_data(views: Sequence[View]) -> dict[str, Any]:
    """Gather all that the page's script reads, as `DATA`."""
    rows = {place.entry.row.path: place.entry.row for view in views for place in view.places}
    numbers = {path: number for number, path in enumerate(rows)}
    on_characters = {p.entry.row.path for view in views if view.task.masked for p in view.places}
    seen: Counter[tuple[str, str]] = Counter()
    shown = []
    for view in views:
        label = _label(view)
        seen[view.task.name, label] += 1
        if (count := seen[view.task.name, label]) > 1:
            label += f" ({count})"
        shown.append(_view_data(view, numbers) | {"label": label})
    return {
        "headlines": {task: title for task, title in HEADLINES.items() if task in TASKS},
        "tasks": {name: _task_data(get_task(name)) for name in TASKS},
        "protocols": {name: rules.about for name, rules in PROTOCOLS.items()},
        "sources": [_source_data(row, path in on_characters) for path, row in rows.items()],
        "sections": {"raw": RAW_ONLY, "sampled": SAMPLED, "ceiling": CEILING, "controls": CONTROLS},
        "views": shown,
        "yardsticks": {name: facts["about"] for name, facts in _read_facts("models").items()},
    }


def _label(view: View) -> str:
    """Name a view among the others of its task."""
    if not view.unranked:
        return view.protocol
    protocol = "" if view.protocol == "standard" else view.protocol
    return ", ".join(filter(None, [view.places[0].entry.coverage, protocol, "not ranked"]))


def _view_data(view: View, numbers: dict[Path, int]) -> dict[str, Any]:
    task = view.task
    titles = cluster_titles(task, view.dataset)
    fullest = max(
        (p.entry for p in view.places), key=lambda e: (not e.row.sample, len(e.by_cluster))
    )
    # Every model scores 0 on a target with no valid candidate, so such a target is left out.
    clusters = [
        key for key in fullest.by_cluster if any(p.entry.by_cluster.get(key) for p in view.places)
    ]
    return {
        "task": task.name,
        "protocol": view.protocol,
        "unranked": view.unranked,
        "data": fullest.data,
        "chance": list(map(view.chance, task.columns)),
        "yardsticks": {
            name.replace("_", "-"): [view.yardstick(name, column) for column in task.columns]
            for name in task.yardsticks
        },
        "clusters": [titles.get(key, str(key)) for key in clusters],
        "sizes": [fullest.sizes.get(key) for key in clusters],
        "rows": [
            _place_data(view, place, clusters) | {"source": numbers[place.entry.row.path]}
            for place in view.places
        ],
    }


def _task_data(task: Task) -> dict[str, Any]:
    columns = [column._asdict() for column in task.columns]
    return {"columns": columns, **{name: getattr(task, name) for name in _TASK_FIELDS}}


def reference_facts(row: Row) -> dict[str, Any]:
    """Give what `data/models.yaml` says of a row's model, if it is one of the reference models."""
    model = row.model
    # A name alone does not make a model the reference model of that name.
    is_reference = row.mark or (model.spec == model.name and model.name in BASELINES)
    return _read_facts("models").get(model.name, {}) if is_reference else {}


def _source_data(row: Row, on_characters: bool) -> dict[str, Any]:
    """Describe one result file. The facts in `data/models.yaml` are added for a reference model."""
    model = row.model
    facts = reference_facts(row)
    return {
        **model.model_dump(mode="json", exclude={"name", "options"}),
        **row.provenance,
        "about": facts.get("about") or model.about or model.spec,
        "ours": facts.get("ours", False),
        "kinds": _kinds(row, on_characters, facts.get("kind")),
        "link": bool(LINK.fullmatch(model.code_url or "")),
        "training": training_command(model),
        "file": row.path.name,
        "track": row.track,
        "submitted": row.submitted,
        "status": row.status,
        "mark": row.mark and row.mark.model_dump(mode="json"),
    }


def _kinds(row: Row, on_characters: bool, stated: str | None) -> list[str]:
    """List the kinds of model under which the page's filter finds a row."""
    if row.track == READER:
        return ["reader", stated] if stated else ["reader"]
    if stated or on_characters:
        return [stated or "embedding"]
    return ["embedding", "pair-scorer"]  # scores on phrases do not show which of the two it is


def _place_data(view: View, place: Place, clusters: Sequence[Any]) -> dict[str, Any]:
    entry = place.entry
    keys = list(map(view.key, view.task.columns))
    low, high = entry.resampled.min(initial=0.0), entry.resampled.max(initial=1.0)
    steps = (entry.resampled - low) / (high - low) * 0xFFFF
    return {
        "name": entry.row.name,
        "section": entry.section,
        "track": entry.track,
        "rank": place.rank,
        "group": place.group,
        "sample": entry.coverage if entry.row.sample and not entry.unranked else "",
        "notes": entry.reader_notes,
        "reader": entry.reader_scores,
        "commands": entry.commands,
        "scores": [entry.scores.get(key) for key in keys],
        "intervals": [entry.intervals.get(key) for key in keys],
        "clusters": [round(entry.by_cluster.get(key, 0), 4) for key in clusters],
        # The page compares any two rows on the very resamples that made the tie groups. Each is
        # sent as a 16-bit step within `range`.
        "resampled": base64.b64encode(steps.round().astype("<u2").tobytes()).decode(),
        "range": [low, high],
    }

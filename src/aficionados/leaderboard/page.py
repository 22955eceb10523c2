"""The page: one HTML file with its data, style and script inside."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aficionados import __version__
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.phrases.dissertation import targets
from aficionados.dataset.protocols import DEFAULT_CONTEXTS, Protocol
from aficionados.leaderboard.entries import Source
from aficionados.leaderboard.rules import LINK
from aficionados.leaderboard.views import Place, View
from aficionados.plumbing.files import read_text
from aficionados.plumbing.yaml_files import read_yaml

HERE = Path(__file__).parent
TEMPLATES = HERE / "templates"
_SCRIPTS = ("dom.js", "table.js", "charts.js", "compare.js", "main.js")
_OURS = {"sample", "metonymy", *(Protocol.named(name).dataset for name in DEFAULT_CONTEXTS)}


def render(views: Sequence[View]) -> str:
    script = "\n".join(read_text(TEMPLATES / name) for name in _SCRIPTS)
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(
        data=_data(views),
        published=read_yaml(HERE / "data" / "published.yaml"),
        style=read_text(TEMPLATES / "page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=__version__,
    )


def _data(views: Sequence[View]) -> dict[str, Any]:
    wording = read_yaml(HERE / "data" / "wording.yaml")
    titles: dict[int | str, str] = {e.info.work_id: e.info.title for e in read_catalog()}
    titles |= {row["target_id"]: f"{row['phrase']} ({row['target_id']})" for row in targets()}
    sources = {place.entry.source.path: place.entry.source for v in views for place in v.places}
    index = {path: number for number, path in enumerate(sources)}
    seen: Counter[tuple[str, str]] = Counter()
    shown = []
    for view in views:
        label = f"{view.dataset}, not ranked" if view.unranked else view.protocol
        seen[view.task, label] += 1
        first = view.places[0].entry
        columns = wording["tasks"][view.task]["columns"]
        keys = [f"{view.task}.{column['key']}" for column in columns]
        # Own books count from 1, so their ids are not Gutenberg's.
        known = titles if view.dataset in _OURS else {}
        shown.append(
            {
                "task": view.task,
                "protocol": view.protocol,
                "label": label + f" ({seen[view.task, label]})" * (seen[view.task, label] > 1),
                "unranked": view.unranked,
                "data": first.data,
                "chance": [view.chance(key) for key in keys],
                "clusters": [known.get(key, str(key)) for key in first.by_cluster],
                "rows": [
                    _row(place, keys, index[place.entry.source.path]) for place in view.places
                ],
            }
        )
    return wording | {"sources": list(map(_source, sources.values())), "views": shown}


def _source(source: Source) -> dict[str, Any]:
    model = source.model.model_dump(mode="json", exclude={"name", "options", "spec"})
    return {
        **model,
        **source.provenance,
        "link": bool(LINK.fullmatch(source.model.code_url or "")),
        "file": source.path.name,
        "submitted": source.submitted,
        "status": source.status,
        "mark": source.mark and source.mark.model_dump(mode="json"),
    }


def _row(place: Place, keys: Sequence[str], source: int) -> dict[str, Any]:
    entry = place.entry
    return {
        "source": source,
        "name": entry.source.name,
        "rank": place.rank,
        "group": place.group,
        "scores": [entry.scores.get(key) for key in keys],
        "intervals": [entry.intervals.get(key) for key in keys],
        "clusters": [round(value, 4) for value in entry.by_cluster.values()],
        # The page compares any two rows on the very resamples that made the tie groups.
        "resampled": base64.b64encode((entry.resampled * 0xFFFF).round().astype("<u2")).decode(),
    }

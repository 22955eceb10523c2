"""Joining runs of one model, over different tasks or different works, into one result."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from aficionados.benchmark.results.command import command_line
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.benchmark.results.result import Result, Run
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.running.planning import Scope, plan
from aficionados.benchmark.scoring import TOLERANCE, summarise
from aficionados.benchmark.task import Item, TaskResult, category_of, fingerprint
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tasks.scores import is_reproducible, score
from aficionados.benchmark.tracks import ONE_CONTEXT, WHOLE_CAST
from aficionados.plumbing.errors import AficionadosError

_OF_THE_RUN = ("dtype", "device", "batch_tokens", "forward")  # these change only rounding and speed


def merge(results: Sequence[Result | str | Path], data: str | Path | None = None) -> Result:
    """Where results overlap the later run wins, if their raw scores agree within 0.01.

    Joining works needs their dataset: `data`, or by default the one that the last run named.
    """
    given = [each if isinstance(each, Result) else Result.load(each) for each in results]
    if len(given) < 2:
        raise AficionadosError("Name at least two results to merge.")
    for number, (one, other) in enumerate(pairwise(map(_identity, given)), 1):
        for fact in (fact for fact in one if one[fact] != other[fact]):
            raise AficionadosError(
                f"Results {number} and {number + 1} are not of one model and setting: "
                f"the {fact} is {one[fact]!r} in one and {other[fact]!r} in the other."
            )
    parts = sorted(given, key=lambda result: result.date)
    last = parts[-1]
    data = data or dict(pairwise(shlex.split(last.command))).get("--data")
    scope = Scope(data, last.protocol, last.split)
    names = [name for name in TASKS if any(name in part.tasks for part in parts)]
    tasks = {n: _join(n, [p.tasks[n] for p in parts if n in p.tasks], scope) for n in names}
    found = {
        (get_task(n).data_under(scope.protocol.name), t.dataset, t.version)
        for n, t in tasks.items()
    }
    if len(found) > len({declared for declared, *_ in found}):
        raise AficionadosError("The runs were not all on the same data.")
    scores, intervals = score(tasks, last.seed)
    # A row's description is fuller than that of a bare run.
    model = max((result.model for result in given), key=lambda info: info.licence is not None)
    tracks = {part.track for part in parts}
    merged = last.model_copy(
        update={
            "format": 2,
            "model": model,
            "tasks": tasks,
            "track": next((t for t in (WHOLE_CAST, ONE_CONTEXT) if t in tracks), None),
            "scores": scores,
            "intervals": intervals,
            "command": command_line(model, names, _scope_of(tasks, scope), last.seed),
            "runs": list({r.model_dump_json(): r for p in parts for r in _runs(p)}.values()),
        }
    )
    merged._matrices, merged._path = {}, None
    with suppress(AficionadosError):  # a row has none
        merged._matrices = {key: m for part in parts for key, m in part.matrices().items()}
    return merged


def _identity(result: Result) -> dict[str, Any]:
    model = result.model
    if model.spec is None and model.revision is None:
        raise AficionadosError(
            f"{model.name} has no revision, so nothing shows that it is one model."
        )
    defaults = BASELINES.get(model.spec or "", ("", {}))[1]
    spec = f"hf:{defaults['name']}" if "name" in defaults else model.spec or model.name
    stated = model.settings | {"revision": model.revision}
    if "background_sha256" in stated:  # word vectors are known by their text and training
        stated |= dict.fromkeys(("vectors", "background"))
    return {
        "model": spec.replace("\\", "/").rsplit("/")[-1],
        "revision": model.revision,
        # An option that only repeats a setting is the same as leaving it out.
        "options": {k: v for k, v in model.options.items() if k not in (*_OF_THE_RUN, *stated)},
        "settings": {k: v for k, v in model.settings.items() if k not in _OF_THE_RUN},
        "whitening": model.whiten,
        "background": model.background,
        **result.model_dump(include={"protocol", "seed"}),
        "split": result.split,
    }


def _join(name: str, parts: list[TaskResult[Any]], scope: Scope) -> TaskResult[Any]:
    """Each part must be of the frozen data, or else of the data at hand."""
    items = {item.name: item for part in parts for item in part.items}
    frozen = frozen_items(name, scope.protocol.name)
    prints = [part.fingerprint for part in parts]
    if frozen and prints == [frozen.expected(part.items).fingerprint for part in parts]:
        prints.append(frozen.expected(list(items.values())).fingerprint)
    else:
        prints = _fingerprints(name, [*(part.items for part in parts), [*items.values()]], scope)
    for part, expected in zip(parts, prints, strict=False):
        if part.fingerprint != expected or part.version != parts[0].version:
            raise AficionadosError(
                f"The runs of {name} were not all on the data in {scope.data or 'dataset'}."
            )
    earlier: dict[str, Item] = {}
    for part in parts:
        _check_agreement(name, earlier, [item for item in part.items if item.name in earlier])
        earlier |= {item.name: item for item in part.items}
    joined = list(items.values())
    if get_task(name).by_work:
        joined.sort(key=lambda item: (item.work_id, category_of(item) != "proper"))
    return parts[0].model_copy(update={"items": joined, "fingerprint": prints[-1]})


def _fingerprints(name: str, selections: list[list[Any]], scope: Scope) -> list[str]:
    trials = [trial for found in plan([name], scope).values() for trial in found.trials]
    if not get_task(name).by_work:
        return [fingerprint(trials)] * len(selections)
    held = [{(item.work_id, category_of(item)) for item in items} for items in selections]
    return [fingerprint(t for t in trials if (t.work_id, t.category) in some) for some in held]


def _check_agreement(name: str, earlier: dict[str, Item], later: list[Item]) -> None:
    if later:
        old, new = (
            summarise(get_task(name).metrics(items), 0)[0]
            for items in ([earlier[item.name] for item in later], later)
        )
        for key in (
            key for key in old if is_reproducible(f"{name}.{key}") and "centred" not in key
        ):
            if abs(old[key] - new[key]) > TOLERANCE:
                raise AficionadosError(
                    f"{name}.{key} of the shared items is {old[key]:.3f}, then {new[key]:.3f}. "
                    f"A later run replaces an earlier one only within {TOLERANCE}."
                )


def _scope_of(tasks: dict[str, TaskResult[Any]], scope: Scope) -> Scope:
    """The least that one run must score to repeat them all."""
    works, categories = set(), set()
    for name, held in tasks.items():
        frozen = frozen_items(name, scope.protocol.name)
        whole = frozen and frozen.expected(held.items).fingerprint == held.fingerprint
        categories |= {category_of(item) for item in held.items} - {None}
        if get_task(name).by_work:
            works |= {None} if whole else {item.work_id for item in held.items}
    chosen = None if None in works else sorted(filter(None, works))
    category = categories.pop() if len(categories) == 1 else None
    return Scope(scope.data, scope.protocol, scope.split, chosen, category)


def _runs(result: Result) -> list[Run]:
    facts = result.model_dump(include={"date", "command", "environment"})
    return result.runs or [Run(**facts, dtype=result.model.dtype, tasks=list(result.tasks))]

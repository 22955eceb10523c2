"""Joining runs of one model, over different tasks or different works, into one result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.command import THEN, UNNAMED, commands, in_precision, with_model
from aficionados.benchmark.results.frozen_items import frozen_items
from aficionados.benchmark.results.identity import Difference, differences
from aficionados.benchmark.results.result import FORMAT, Result
from aficionados.benchmark.results.runs import Run, dtype_option, makers, steps
from aficionados.benchmark.running.planning import Scope, plan
from aficionados.benchmark.scoring import TOLERANCE, summarise
from aficionados.benchmark.task import Item, TaskResult, category_of, fingerprint
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tasks.scores import is_reproducible, score
from aficionados.benchmark.tracks import ONE_CONTEXT, READER, WHOLE_CAST
from aficionados.plumbing.errors import AficionadosError

# Half precision turns near ties, which moves the score of a small subset by more than TOLERANCE.
TOLERANCE_ACROSS_PRECISIONS = 0.05


def merge(results: Sequence[Result | str | Path], data: str | Path | None = None) -> Result:
    """Combine several runs of one model into one result.

    The runs may differ in their tasks, works, machine and precision, and the result keeps each
    run's command. Where runs overlap, the later one replaces the earlier, provided that their raw
    scores agree within 0.01, or within 0.05 if their precision differs. Of two runs on one day, the
    later is the one named last.

    Args:
        results: Two or more results, or their files.
        data: Their dataset, which is read to join works. By default, the one that the last run
            named.

    Returns:
        A result with all their items, and with scores computed afresh from those.

    Raises:
        AficionadosError: The runs differ in their model, protocol, seed or data, or disagree.
    """
    given = [each if isinstance(each, Result) else Result.load(each) for each in results]
    _check_same_model(given)
    parts = sorted(given, key=lambda result: result.date)
    last = parts[-1]
    language = last.language if len({part.language for part in parts}) == 1 else None
    scope = replace(last.scope(), data=data or last.scope().data, language=language, quick=False)
    names = [name for name in TASKS if any(name in part.tasks for part in parts)]
    one_precision = len({run.dtype for part in parts for run in part.all_runs()}) == 1
    tolerance = TOLERANCE if one_precision else TOLERANCE_ACROSS_PRECISIONS
    tasks = {
        name: _join(name, [p.tasks[name] for p in parts if name in p.tasks], scope, tolerance)
        for name in names
    }
    found = {
        (get_task(n).data_under(scope.protocol.name), t.dataset, t.version)
        for n, t in tasks.items()
    }
    if len(found) > len({declared for declared, *_ in found}):
        raise AficionadosError("The runs were not all on the same data.")
    scores, intervals = score(tasks, last.seed)
    tracks = {part.track for part in parts}
    merged = last.model_copy(
        update={
            "format": FORMAT,
            "model": _fullest_description(given),
            "tasks": tasks,
            "track": next((t for t in (READER, WHOLE_CAST, ONE_CONTEXT) if t in tracks), None),
            "scores": scores,
            "intervals": intervals,
            "quick": all(part.quick for part in parts),
            "language": language,
            "served_by": next(filter(None, (part.served_by for part in parts)), None),
            "runs": _distinct([run for part in parts for run in part.all_runs()]),
        }
    )
    merged = restated(merged, scope.data)
    merged._matrices, merged._path = {}, None
    with suppress(AficionadosError):  # a row has none
        merged._matrices = {key: m for part in parts for key, m in part.matrices().items()}
    return merged


def restated(result: Result, data: str | Path | None = None) -> Result:
    """Derive a result's commands, precision and counts from its model and its runs.

    Each command then names the model as `result.model` does, and states its own precision.
    """
    model = result.model
    if not result.runs:
        return result.model_copy(update={"command": with_model(result.command, model)})
    runs = result.all_runs()
    in_use = {
        id(run): run
        for name, held in result.tasks.items()
        for run in makers(name, held.items, runs)
    }.values()
    dtypes = sorted({run.dtype for run in in_use if run.dtype})
    planned = steps(result.tasks, runs, model, result.scope())
    scope = replace(result.scope(), data=data or result.scope().data)
    shared = planned[0].dtype if len(dtypes) < 2 and "dtype" in model.options else None
    return result.model_copy(
        update={
            "model": in_precision(model, shared).model_copy(
                update={"dtype": " and ".join(dtypes) or None}
            ),
            "command": THEN.join(commands(model, planned, scope, result.seed)),
            "counts": dict(sum((Counter(run.counts) for run in in_use), Counter[str]())),
            "runs": [_with_precision(run, model) for run in runs],
        }
    )


def _with_precision(run: Run, model: ModelInfo) -> Run:
    """Make a run's command state its precision, and name a model that it left unnamed."""
    dtype = dtype_option(run, model)
    stated = dtype is None or f'dtype="{dtype}"' in run.command
    if stated and not run.command.startswith(f"aficionados evaluate {UNNAMED} "):
        return run
    return run.model_copy(update={"command": with_model(run.command, in_precision(model, dtype))})


def _check_same_model(results: Sequence[Result]) -> None:
    if len(results) < 2:
        raise AficionadosError("Name at least two results to merge.")
    for model in (result.model for result in results):
        if model.spec is None and model.revision is None:
            raise AficionadosError(
                f"{model.name} has no revision, so nothing shows that it is one model."
            )
    for (first, one), (second, other) in combinations(enumerate(results, 1), 2):
        for fact, here, there in _differences(one, other):
            raise AficionadosError(
                f"Results {first} and {second} are not of one model and setting: "
                f"the {fact} is {here!r} in one and {there!r} in the other."
            )


def _differences(one: Result, other: Result) -> Iterator[Difference]:
    yield from differences(one.model, other.model)
    for fact in ("protocol", "seed", "split", "sample"):
        if getattr(one, fact) != getattr(other, fact):
            yield fact, getattr(one, fact), getattr(other, fact)
    if one.served_by and other.served_by and one.served_by != other.served_by:
        yield "server's model", one.served_by, other.served_by


def _fullest_description(results: Sequence[Result]) -> ModelInfo:
    """Prefer a row's description to that of a bare run, and keep any hash of the source."""
    models = [result.model for result in results]
    source = next(filter(None, (model.source_sha256 for model in models)), None)
    return max(models, key=lambda model: model.licence is not None).described(source_sha256=source)


def _distinct(runs: Sequence[Run]) -> list[Run]:
    """Keep the last place of a run that is named twice, since later runs win."""
    return [run for number, run in enumerate(runs, 1) if run not in runs[number:]]


def _join(
    name: str, parts: list[TaskResult[Any]], scope: Scope, tolerance: float
) -> TaskResult[Any]:
    """Join one task's items. Each part must be of the frozen data, or of the data at hand."""
    items = {item.name: item for part in parts for item in part.items}
    frozen = frozen_items(name, scope.protocol.name)
    prints = [part.fingerprint for part in parts]
    if scope.sample:  # whose fingerprint is that of the whole task
        prints = prints[:1] * len(parts)
    elif frozen and prints == [frozen.expected(part.items).fingerprint for part in parts]:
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
        _check_agreement(name, earlier, [i for i in part.items if i.name in earlier], tolerance)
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


def _check_agreement(
    name: str, earlier: dict[str, Item], later: list[Item], tolerance: float
) -> None:
    """Refuse a later run whose scores on the items that it replaces are too far from theirs."""
    if later:
        old, new = (
            summarise(get_task(name).metrics(items), 0)[0]
            for items in ([earlier[item.name] for item in later], later)
        )
        for key in (
            key for key in old if is_reproducible(f"{name}.{key}") and "centred" not in key
        ):
            if abs(old[key] - new[key]) > tolerance:
                raise AficionadosError(
                    f"{name}.{key} of the shared items is {old[key]:.3f}, then {new[key]:.3f}. "
                    f"A later run replaces an earlier one only within {tolerance}."
                )

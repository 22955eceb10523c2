"""What a result must satisfy. Each rule yields its reasons to refuse, and runs none of its code."""

import math
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.frozen_items import FrozenItems, frozen_items, gold
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.scoring import Scores
from aficionados.benchmark.tasks.scores import score
from aficionados.core.protocols import Protocol
from aficionados.leaderboard.folder import slug

FACTS = {
    "name": "what the page calls the model",
    "revision": "a commit, version or date that pins its code and weights",
    "parameters": "the number of its weights, 0 if it has none",
    "licence": "such as MIT",
    "code_url": "an https:// link to the code or weights that rerun it",
    "trained_on_works": "yes, no or unknown: did it learn from these books or their pages?",
}
LINK = re.compile(r"https?://[^\s/]+\S*")
# Line breaks, terminal escapes, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_DEFAULT_NAMES = ("embed", "embed_groups", "<lambda>")


def faults(result: Result) -> list[str]:
    """Every reason why the result cannot be a row."""
    unranked = [reason for task in result.tasks for reason in why_unranked(result, task)]
    # A dropped item upsets every score, and those faults would bury the cause.
    found = unranked or list(arithmetic(result, score(result.tasks, result.seed)))
    commands = [result.command, *(run.command for run in result.runs)]
    found += [reason for command in commands for reason in plain_command(command)]
    if training := training_command(result.model):
        found += plain_command(training, "train")
    return [*dict.fromkeys(found), *description(result.model)]


def why_unranked(result: Result, task: str) -> list[str]:
    """Why this task's scores cannot be compared with other rows'."""
    if reasons := list(default_options(result)):
        return reasons
    frozen = frozen_items(task, result.protocol.name)
    if frozen is None:
        return [f"This release has no frozen items for {task} under this protocol."]
    return list(frozen_data(result, task, frozen)) or list(whole_task(result, task, frozen))


def default_options(result: Result) -> Iterator[str]:
    default = Protocol.named(result.protocol.name).model_dump() | {"seed": 0, "split": "test"}
    used = result.protocol.model_dump() | {"seed": result.seed, "split": result.split}
    if changed := [
        f"{name}={'all' if value is None else value}"
        for name, value in used.items()
        if value != default[name]
    ]:
        yield f"It was run with {', '.join(changed)}. Only the default options are ranked."


def frozen_data(result: Result, task: str, frozen: FrozenItems) -> Iterator[str]:
    held = result.tasks[task]
    remedy = f"Only {frozen.dataset} version {frozen.version}, from `aficionados build`, is ranked."
    if held.dataset != frozen.dataset:
        yield f"It was scored on the dataset {held.dataset!r}. {remedy}"
    elif held.version is None:
        yield f"It was scored on fresh annotation. {remedy}"
    elif held.version != frozen.version:
        yield f"It was scored on data version {held.version!r}. {remedy}"


def whole_task(result: Result, task: str, frozen: FrozenItems) -> Iterator[str]:
    held = result.tasks[task]
    frozen = frozen.expected(held.items)
    names = [item.name for item in held.items]
    counts = Counter(names)
    altered = [
        f"{name} differs from the frozen data in `{field}`"
        for name, item in zip(names, held.items, strict=True)
        if name in frozen.items
        for field, value in gold(item).items()
        if value != frozen.items[name][field]
    ]
    wrong = {
        "{} lacks {}. A task is ranked only whole, or with all its characters.": [
            name for name in frozen.items if name not in counts
        ],
        "{} holds {} more than once.": [name for name, count in counts.items() if count > 1],
        "{} holds {}, which the frozen data does not.": [
            name for name in counts if name not in frozen.items
        ],
        "In {}, {}.": altered,
    }
    yield from (message.format(task, _some(found)) for message, found in wrong.items() if found)
    if not any(wrong.values()) and held.fingerprint != frozen.fingerprint:
        yield (
            f"{task} has the right items, but its fingerprint shows that the model saw other "
            "text than the frozen data's. Run `aficionados build`, and evaluate again."
        )


def arithmetic(result: Result, recomputed: Scores) -> Iterator[str]:
    """Only what the file states is checked, so a new score outdates no row."""
    scores, intervals = recomputed
    for kind, stated, true in (
        ("score", _singles(result.scores), _singles(scores)),
        ("interval", result.intervals, intervals),
    ):
        for key in stated:
            if key not in true:
                yield f"The {kind} {key!r} does not follow from any record."
            elif not all(map(_close, stated[key], true[key])):
                yield (
                    f"The {kind} {key} is given as {_show(stated[key])}, "
                    f"but the records give {_show(true[key])}."
                )


def missing_facts(model: ModelInfo) -> list[str]:
    stated = model.model_dump(include=set(FACTS), exclude_none=True)
    missing = [fact for fact in FACTS if not str(stated.get(fact, "")).strip()]
    if model.spec in BASELINES:
        # Its code is this package, whose version the result records.
        missing = [fact for fact in missing if fact not in ("revision", "code_url")]
    return ["name"] * (model.name in _DEFAULT_NAMES) + missing


def description(model: ModelInfo) -> Iterator[str]:
    if missing := missing_facts(model):
        flags = (f"\n    --{fact.replace('_', '-'):17} {FACTS[fact]}" for fact in missing)
        yield "A row needs these facts. Give them to `aficionados submit`:" + "".join(flags)
    if not slug(model.name):
        yield "The name needs a letter or a digit."
    for fact in ("name", "about", "revision", "licence", "code_url"):
        text = getattr(model, fact) or ""
        if visible(text) != text or len(text) > 500:
            yield f"The {fact} must be one line of at most 500 visible characters."
    if model.code_url and not LINK.fullmatch(model.code_url):
        yield f"The code link {model.code_url!r} is not an http:// or https:// address."


def training_command(model: ModelInfo) -> str | None:
    """The command that makes the model, if `aficionados train` did."""
    command = str(model.settings.get("trained_by"))
    return command if command.startswith("aficionados ") else None


def plain_command(command: str, verb: str = "evaluate") -> Iterator[str]:
    """Readers paste a row's command into a shell, so all of it must be quoted arguments."""
    try:
        plain = visible(command) == command and shlex.join(shlex.split(command)) == command
    except ValueError:
        plain = False
    if not plain or not command.startswith(f"aficionados {verb} "):
        yield f"The command is not the plain `aficionados {verb}` line that a run records."


def visible(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def _singles(scores: dict[str, float]) -> dict[str, tuple[float]]:
    return {key: (value,) for key, value in scores.items()}


def _close(a: float, b: float) -> bool:
    # Sums are rounded differently by different processors.
    return math.isclose(a, b, rel_tol=0, abs_tol=1e-9)


def _show(numbers: Iterable[float]) -> str:
    return " to ".join(f"{number:.10g}" for number in numbers)


def _some(names: Sequence[str]) -> str:
    return visible(", ".join(names[:3])) + f" and {len(names) - 3} more" * (len(names) > 3)

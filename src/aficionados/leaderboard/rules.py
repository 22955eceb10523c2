"""What a result must satisfy. Each rule yields its reasons to refuse, and runs none of its code."""

import math
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.command import THEN, split_commands
from aficionados.benchmark.results.frozen_items import FrozenItems, frozen_items, gold
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.running.questions import sample_units
from aficionados.benchmark.scoring import Scores
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.tasks.scores import score
from aficionados.benchmark.wording import some_of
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
_DEFAULT_NAMES = ("embed", "embed_groups", "score_pairs", "score_choices", "<lambda>")


def faults(result: Result) -> list[str]:
    """List every reason why a result cannot be a row. A whole fixed sample can be one."""
    partial = [reason for task in result.tasks for reason in why_not_whole(result, task)]
    # A dropped item upsets every score, and those faults would bury the cause.
    found = partial or list(arithmetic(result, score(result.tasks, result.seed)))
    commands = [result.command, *(run.command for run in result.runs)]
    found += [reason for command in commands for reason in plain_command(command)]
    if training := training_command(result.model):
        found += plain_command(training, "train")
    return [*dict.fromkeys(found), *description(result.model)]


def why_unranked(result: Result, task: str) -> list[str]:
    """List the reasons why a task's scores cannot be ranked among other rows'."""
    reasons = why_not_whole(result, task)
    if result.sample and not reasons:
        return [f"It is a {result.coverage(task, protocol=False)}. Only a whole task is ranked."]
    return reasons


def why_not_whole(result: Result, task: str) -> list[str]:
    """List the ways in which a task's items are not its frozen test, or its fixed sample."""
    if reasons := list(default_options(result)):
        return reasons
    frozen = frozen_items(task, result.protocol.name)
    if frozen is None:
        return [f"This release has no frozen items for {task} under this protocol."]
    if result.sample:
        if not (unit_of := get_task(task).sample_unit):
            return [f"The task {task} has no sample."]
        chosen = sample_units(map(unit_of, frozen.items.values()), result.sample)
        items = {name: item for name, item in frozen.items.items() if unit_of(item) in chosen}
        frozen = frozen.model_copy(update={"items": items})
    return list(frozen_data(result, task, frozen)) or list(whole_task(result, task, frozen))


def default_options(result: Result) -> Iterator[str]:
    """Require the test split, the seed 0 and the protocol's default options."""
    default = Protocol.named(result.protocol.name).model_dump() | {"seed": 0, "split": "test"}
    used = result.protocol.model_dump() | {"seed": result.seed, "split": result.split}
    if changed := [
        f"{name}={'all' if value is None else value}"
        for name, value in used.items()
        if value != default[name]
    ]:
        yield f"It was run with {', '.join(changed)}. Only the default options are ranked."


def frozen_data(result: Result, task: str, frozen: FrozenItems) -> Iterator[str]:
    """Require the frozen version of the task's dataset."""
    held = result.tasks[task]
    remedy = f"Only {frozen.dataset} version {frozen.version}, from `aficionados build`, is ranked."
    if held.dataset != frozen.dataset:
        yield f"It was scored on the dataset {held.dataset!r}. {remedy}"
    elif held.version is None:
        yield f"It was scored on fresh annotation. {remedy}"
    elif held.version != frozen.version:
        yield f"It was scored on data version {held.version!r}. {remedy}"


def whole_task(result: Result, task: str, frozen: FrozenItems) -> Iterator[str]:
    """Require each frozen item exactly once, unaltered, and no other."""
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
    for message, found in wrong.items():
        if found:
            yield message.format(task, visible(some_of(found)))
    if not any(wrong.values()) and held.fingerprint != frozen.fingerprint:
        yield (
            f"{task} has the right items, but its fingerprint shows that the model saw other "
            "text than the frozen data's. Run `aficionados build`, and evaluate again."
        )


def arithmetic(result: Result, recomputed: Scores) -> Iterator[str]:
    """Require the stated scores and intervals to follow from the items.

    Only those that the file states are checked, so a score that a later release adds outdates
    no row.
    """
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
    """List the `FACTS` that a model's description lacks."""
    stated = model.model_dump(include=set(FACTS), exclude_none=True)
    missing = [fact for fact in FACTS if not str(stated.get(fact, "")).strip()]
    if model.ceiling:
        # It is never ranked, and may be people's work, which has no weights or code.
        missing = [fact for fact in missing if fact not in ("parameters", "code_url")]
    if model.spec in BASELINES:
        # Its code is this package, whose version the result records.
        missing = [fact for fact in missing if fact not in ("revision", "code_url")]
    return ["name", *missing] if model.name in _DEFAULT_NAMES else missing


def description(model: ModelInfo) -> Iterator[str]:
    """Require every fact about the model, each as one short line of visible text."""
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
    """Give the command that makes the model, if `aficionados train` did."""
    command = str(model.settings.get("trained_by"))
    return command if command.startswith("aficionados ") else None


def plain_command(command: str, verb: str = "evaluate") -> Iterator[str]:
    """Require commands of quoted arguments alone, since people paste them into a shell."""
    each = split_commands(command)
    plain = each and visible(command) == command == THEN.join(map(shlex.join, each))
    if not plain or any(words[:2] != ["aficionados", verb] for words in each):
        yield f"The command is not the plain `aficionados {verb}` line that a run records."


def visible(text: str) -> str:
    """Replace the characters that could break a line or control a terminal."""
    return _UNPRINTABLE.sub("\ufffd", text)


def _singles(scores: dict[str, float]) -> dict[str, tuple[float]]:
    return {key: (value,) for key, value in scores.items()}


def _close(a: float, b: float) -> bool:
    # Sums are rounded differently by different processors.
    return math.isclose(a, b, rel_tol=0, abs_tol=1e-9)


def _show(numbers: Iterable[float]) -> str:
    return " to ".join(f"{number:.10g}" for number in numbers)

"""`Model`: the one form in which the harness holds a function or object of any kind."""

import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.model_kinds import (
    AnswerFile,
    CharacterNamer,
    Embedder,
    GroupEmbedder,
    PairScorer,
    Reader,
)
from aficionados.benchmark.running.source_files import definition_hash
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.context import Context
from aficionados.plumbing.credentials import scrub
from aficionados.plumbing.errors import AficionadosError

# The method that makes an object a model, for each kind.
METHODS = (Embedder.embed, GroupEmbedder.embed_groups, PairScorer.score_pairs, Reader.score_choices)


@dataclass(frozen=True)
class Model:
    """A loaded model, which `evaluate` can score any number of times. `load_model` makes one.

    Attributes:
        info: What a result says of the model.
        tasks: The names of the tasks that it takes.
        function: Its `embed_groups` if `grouped`, and else its `embed`.
        score_pairs: Its method of that name, if it has one. So are the next three.
        answers: An answer file's answers, by question id.
        instance: The user's own function or object.
        own_name: The name that the model gave itself. A new name does not empty its cache.
        paid: Whether each request costs money.
        module: The module that it was found in, if it was loaded by name.
        object_name: Its name in that module.
        options: The options that it was loaded with, credentials included.
    """

    info: ModelInfo
    tasks: tuple[str, ...]
    function: Callable[[Any], Any]
    grouped: bool
    score_pairs: Callable[..., Any] | None
    score_choices: Callable[..., Any] | None
    name_characters: Callable[..., Any] | None
    prepare: Callable[[Sequence[Context]], None] | None
    answers: Mapping[str, Any] | None = field(repr=False)
    instance: Any = field(repr=False)
    own_name: str
    paid: bool
    module: ModuleType | None = None
    object_name: str = ""
    options: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def has_vectors(self) -> bool:
        """Whether the model offers `embed` or `embed_groups`."""
        return self.function is not _no_vectors

    def limit(self, name: str, default: int) -> int:
        """Read the model's `call_size` or `concurrency`, if it sets that to a positive number."""
        value = getattr(self.instance, name, None)
        return value if isinstance(value, int) and value > 0 else default

    def described(self, **facts: Any) -> "Model":
        """Return a copy with more fields of its `info` filled in, such as `revision="2"`."""
        return replace(self, info=self.info.described(**facts))


def adapt(instance: Any) -> Model:
    """Find which kinds of model a function or object is, and wrap it as a `Model`.

    Raises:
        AficionadosError: It is of no kind, or lists an unknown task.
    """
    name = getattr(instance, "__name__", type(instance).__name__)
    embed, embed_groups, score_pairs, score_choices = methods = [
        method_of(instance, method) for method in METHODS
    ]
    answers = None
    if all(method is None for method in methods):
        if callable(instance):
            embed = instance
        elif isinstance(instance, AnswerFile):
            answers = instance.answers
        else:
            raise AficionadosError(
                "A model is a function, or has a method embed, embed_groups, score_pairs or "
                f"score_choices; this {name} is neither."
            )
    function = next(f for f in (embed_groups, embed, _no_vectors) if f is not None)
    reads = score_choices is not None or answers is not None
    possible = [
        task.name
        for task in map(get_task, TASKS)
        if function is not _no_vectors
        or (score_pairs is not None and not task.masked)
        or (reads and task.has_questions)
    ]
    info = getattr(instance, "info", None)
    info = info if isinstance(info, ModelInfo) else ModelInfo(name=name)
    paid = getattr(instance, "paid", False) is True
    prepare = getattr(instance, "prepare", None)
    return Model(
        info=info.described(source_sha256=definition_hash(instance)),
        tasks=tuple(get_task(task).name for task in getattr(instance, "tasks", possible)),
        function=function,
        grouped=embed_groups is not None,
        score_pairs=score_pairs,
        score_choices=score_choices,
        name_characters=method_of(instance, CharacterNamer.name_characters),
        prepare=prepare if paid and callable(prepare) else None,
        answers=answers,
        instance=instance,
        own_name=info.name,
        paid=paid,
    )


def method_of(instance: Any, method: Callable[..., Any]) -> Callable[..., Any] | None:
    """Give an object's version of a protocol's method, or the function itself if so named.

    Unlike `isinstance`, this also finds a method that a wrapper passes on with `__getattr__`.
    """
    if getattr(instance, "__name__", None) == method.__name__ and callable(instance):
        return instance
    return getattr(instance, method.__name__, None)


@contextmanager
def user_code(what: str) -> Iterator[None]:
    """Turn any exception in a user's code into one line that says where it was raised."""
    try:
        yield
    except AficionadosError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        not_theirs = ("<", str(Path(__file__).parents[2]), sys.base_prefix)
        theirs = [frame for frame in frames if not frame.filename.startswith(not_theirs)]
        place = f" at {theirs[0].filename}, line {theirs[0].lineno}" if theirs else ""
        # A traceback would show the cause's own message, with any credential in it.
        told = "".join(traceback.format_exception(error))
        cause = error if scrub(told) == told else None
        raise AficionadosError(f"{what} raised {type(error).__name__}{place}: {error}") from cause


def _no_vectors(_: object) -> None:
    raise AficionadosError("This needs vectors, and the model has neither embed nor embed_groups.")

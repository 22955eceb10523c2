"""Getting vectors from a model, which sees its input in an order that tells it nothing."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from aficionados.benchmark.running.asking import HALF_ROUNDING, Asker, digest, shuffled
from aficionados.benchmark.running.cache import Answer, Request
from aficionados.benchmark.running.calling import call_model
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.running.whitening import whitened
from aficionados.benchmark.vectors import Matrix, average, check_widths, differ, stack, zero_rows
from aficionados.core.context import Context, Group, context_key
from aficionados.plumbing.errors import AficionadosError

TRIED_APART = 8  # contexts of a real call that are embedded again without the rest
_SMALL_CAST = 3, 2  # groups, and contexts in each, of the call that checks a cache of whole casts


class Encoder:
    """Gives one vector for each group of contexts, from `embed` or from `embed_groups`.

    Args:
        model: A model with vectors.
        seed: Fixes the order in which the model sees its input.
        cache: Whether to use the cache. It is also off within a run that has turned it off.
        check_track: Whether to test that a vector from `embed` depends on its context alone.

    Attributes:
        shortened: The contexts that the model had to cut.
    """

    def __init__(
        self, model: Model, seed: int = 0, cache: bool = True, check_track: bool = False
    ) -> None:
        if model.info.whiten and (model.grouped or model.score_pairs or not model.has_vectors):
            offered = "embed_groups" if model.grouped else "scores of its own"
            raise AficionadosError(
                f"Whitening needs a vector for each context, from `embed`, and {model.info.name} "
                f"offers {offered}."
            )
        self.model, self.seed = model, seed
        self.shortened: set[Context] = set()
        kind = _CastAsker if model.grouped else _ContextAsker
        # Masked and plain contexts are checked separately, since a change may touch only one.
        self.askers = {masked: kind(model, masked, cache, check_track) for masked in (True, False)}

    @property
    def stale(self) -> bool:
        """Whether vectors that were already handed out have proved to be another model's."""
        return any(asker.stale for asker in self.askers.values())

    @property
    def depends_on_batch(self) -> bool:
        """Whether a vector from `embed` was seen to change with the rest of its call."""
        return any(asker.depends_on_batch for asker in self.askers.values())

    def embed(self, contexts: Sequence[Context]) -> Matrix:
        """Give one row per context."""
        return self.encode([[[context] for context in contexts]])[0]

    def encode(self, sets: Sequence[Sequence[Group]]) -> list[Matrix]:
        """Give a matrix for each set of groups, with a row per group.

        `embed_groups` sees one set in each call. Vectors from `embed` are averaged, or whitened
        within their set.
        """
        if self.model.grouped:
            return [self._embed_cast(groups) for groups in sets]
        row: dict[Context, int] = {}
        blocks: list[Matrix] = []
        for asker, requests in self.requests(sets):
            for ((context,),), answer in zip(requests, asker.ask(requests), strict=True):
                row[context] = len(blocks)
                blocks.append(answer.values)
                if answer.notes.get("shortened"):
                    self.shortened.add(context)
        vectors = stack(blocks)
        pool = whitened if self.model.info.whiten else average
        return [pool(vectors, [[row[c] for c in group] for group in groups]) for groups in sets]

    def requests(self, sets: Sequence[Sequence[Group]]) -> Iterator[tuple[Asker, list[Request]]]:
        """Yield the requests that `encode` makes for these sets, each list with its asker."""
        if self.model.grouped:
            for groups in sets:
                yield self.askers[groups[0][0].masked], [self._cast_request(groups)[0]]
            return
        contexts = list(dict.fromkeys(c for groups in sets for group in groups for c in group))
        ordered = [contexts[n] for n in shuffled(list(map(context_key, contexts)), self.seed)]
        for masked, asker in self.askers.items():
            if requests := [((context,),) for context in ordered if context.masked == masked]:
                yield asker, list(requests)

    def _cast_request(self, groups: Sequence[Group]) -> tuple[Request, list[int]]:
        keys = [digest(b"".join(map(context_key, group))) for group in groups]
        order = shuffled(keys, self.seed)
        return tuple(tuple(groups[index]) for index in order), order

    def _embed_cast(self, groups: Sequence[Group]) -> Matrix:
        request, order = self._cast_request(groups)
        [answer] = self.askers[groups[0][0].masked].ask([request])
        return answer.values[np.argsort(order)]


class _VectorAsker(Asker):
    """Stores no vector of another width than the others, and none of zeros."""

    def __init__(self, model: Model, masked: bool, cache: bool, check_track: bool) -> None:
        super().__init__(model, f"{'masked' if masked else 'plain'} {self.unit}s", cache)
        self.depends_on_batch = False
        self._width: list[int] = []
        self._track_unchecked = check_track and not model.paid

    def comparable(self, answers: Sequence[Answer], stored: Sequence[Answer]) -> Matrix:
        return stack([answer.values for answer in answers])

    def most_noise(self) -> float:
        return HALF_ROUNDING

    def trust(self, witnesses: Mapping[Request, Answer]) -> None:
        self._width = [answer.values.shape[1] for answer in witnesses.values()][:1]

    def check_retry(self, first: Sequence[Answer], second: Sequence[Answer]) -> None:
        check_widths([answer.values for answer in (*first, *second)])

    def accept(self, requests: Sequence[Request], answers: Sequence[Answer]) -> list[bool]:
        check_widths([answer.values for answer in answers], self._width)
        self._width = [answers[0].values.shape[1]]
        return [not zero_rows(answer.values).any() for answer in answers]


class _ContextAsker(_VectorAsker):
    """Calls `embed`. A request is one context."""

    unit = "text"

    def call(self, requests: Sequence[Request]) -> list[Answer]:
        rows = call_model(self.model, [context for ((context,),) in requests])
        return [Answer(rows[n : n + 1], self.shortened(r)) for n, r in enumerate(requests)]

    def text_sent(self, request: Request) -> str | None:
        text_of = getattr(self.model.instance, "text_sent", None)
        return text_of(request[0][0]) if text_of else None

    def accept(self, requests: Sequence[Request], answers: Sequence[Answer]) -> list[bool]:
        if self._track_unchecked and len(requests) > 1:
            self._track_unchecked = False
            few = min(TRIED_APART, len(requests) // 2)
            try:
                apart = self.call(requests[-few:])
                self.depends_on_batch = differ(
                    *(stack([a.values for a in some]) for some in (answers[-few:], apart))
                )
            except AficionadosError:  # it cannot do without the rest
                self.depends_on_batch = True
            if self.depends_on_batch:  # so its vectors hold only within their own calls
                self.stop_caching()
        return super().accept(requests, answers)


class _CastAsker(_VectorAsker):
    """Calls `embed_groups`. A request is a whole call."""

    unit = "cast"
    first_witnesses = 1

    def call(self, requests: Sequence[Request]) -> list[Answer]:
        return [Answer(call_model(self.model, r), self.shortened(r)) for r in requests]

    def call_size(self) -> int:
        return 1

    def size(self, request: Request) -> int:
        return sum(map(len, request))

    def witness_for(self, request: Request) -> Request:
        """A whole cast is too dear to repeat, so a small part of it stands in."""
        groups, contexts = _SMALL_CAST
        return tuple(group[:contexts] for group in request[:groups])

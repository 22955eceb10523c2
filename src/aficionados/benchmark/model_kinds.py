"""The kinds of model that can be scored, each as a `typing.Protocol`.

A model inherits from none of them: it needs only the method. One object may be of several kinds,
and a plain function counts as the method that it is named after, or else as `embed`.

| Kind | Method | Takes |
|---|---|---|
| `Embedder` | `embed` | every task |
| `GroupEmbedder` | `embed_groups` | every task |
| `PairScorer` | `score_pairs` | the tasks on phrases |
| `Reader` | `score_choices` | the tasks made of questions |

Any model may also have these attributes:

- `info`: a `ModelInfo`, which is recorded in the result. Its `revision` turns the cache on.
- `tasks`: the names of the tasks that it takes, if not all that its kind can.
- `paid`: True if each request costs money. Its answers are then cached even with no revision,
  and a run first prints what it will send.
- `call_size`: the most inputs that one call may hold. It is read before each call.
- `concurrency`: how many calls may run at once, in threads. The default is 1.
- `shortened`: a set, to which the model adds each `Context` that it had to cut. The harness
  counts them in the result, and empties the set.
- `text_sent(input)`: the text that a paid model sends for a context or a question. Inputs with
  equal texts are asked once, and the estimate of tokens is made from these texts.
- `prepare(contexts)`: called on a paid model with all of a run's contexts, before any other call.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, runtime_checkable

from aficionados.core.context import Context, Question

Rows: TypeAlias = Any  # an array, a tensor, a sparse matrix or a list of rows


@dataclass(frozen=True)
class Reply:
    """A reader's answer to one request, with what is known of how it came about.

    A reader may return one wherever it may return plain scores or a plain name.

    Attributes:
        scores: One number per candidate, or None if the reader abstains.
        text: The name that the reader wrote, in answer to `name_characters`.
        shortened: True if the question had to be cut to fit the model's window.
        cut_off: True if the reply reached its limit of tokens.
        prompt_tokens: The tokens that were sent.
        completion_tokens: The tokens that were written, with any spent on thinking.
        served_by: The model that the server says it used.
    """

    scores: Sequence[float] | None = None
    text: str | None = None
    shortened: bool = False
    cut_off: bool = False
    prompt_tokens: int = 0
    completion_tokens: int = 0
    served_by: str | None = None


@runtime_checkable
class Embedder(Protocol):
    """A model that gives each context a vector. The harness averages them and takes cosines."""

    def embed(self, contexts: Sequence[Context], /) -> Rows:
        """Embed each context, independently of the others.

        Args:
            contexts: Distinct contexts, in shuffled order.

        Returns:
            One row per context, always of the same width. A row of zeros means that the model
            cannot represent that context.
        """


@runtime_checkable
class GroupEmbedder(Protocol):
    """A model that sees a whole cast at once, and gives each entity a vector."""

    def embed_groups(self, groups: Sequence[Sequence[Context]], /) -> Rows:
        """Embed each group of contexts.

        Args:
            groups: One group for each entity of one part of a work, in shuffled order. A phrase,
                or a sentence of a line-up, is a group of one.

        Returns:
            One row per group. The columns must keep their meaning from call to call.
        """


@runtime_checkable
class PairScorer(Protocol):
    """A model that scores how well one phrase spells out another, in place of a cosine."""

    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context], /) -> Rows:
        """Score each target against the candidate at the same position.

        All the candidates of one item come in the same call.

        Args:
            targets: Metonymic phrases, each repeated once for each of its candidates.
            candidates: Phrases that spell out an event.

        Returns:
            One finite number per pair, higher if the candidate fits.
        """


@runtime_checkable
class Reader(Protocol):
    """A model that sees a whole question and scores its candidates, such as a chat model."""

    def score_choices(
        self, questions: Sequence[Question], /
    ) -> Sequence[Sequence[float] | Reply | None]:
        """Score the candidates of each question.

        Args:
            questions: Questions in shuffled order, never two of one line-up.

        Returns:
            For each question, one finite number per candidate, highest for the best. None is an
            abstention, which scores chance. A `Reply` may stand for either.
        """


@runtime_checkable
class CharacterNamer(Protocol):
    """A reader that also takes the memory probe, which shows the novels that it knows."""

    def name_characters(
        self, clues: Sequence[Sequence[Context]], /
    ) -> Sequence[str | Reply | None]:
        """Say who is masked in each clue.

        Args:
            clues: For each character, masked sentences in which no name can be seen.

        Returns:
            For each clue the character's name, or None if the reader does not know it.
        """


@runtime_checkable
class AnswerFile(Protocol):
    """Answers that were made elsewhere. Unlike a reader, it is matched to questions by their ids.

    Attributes:
        answers: By question id, what a `Reader` would return, or the chosen candidate's index.
            A function of the number of candidates may stand for either.
    """

    answers: Mapping[str, Any]

"""A chat model behind any server that speaks OpenAI's chat protocol: `chat:URL`."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, JsonValue, StrictBool, ValidationError

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.model_kinds import Reply
from aficionados.core.context import Context, Question
from aficionados.models.chat import prompt
from aficionados.models.chat.replies import read_completion
from aficionados.models.options import Natural, Positive, Rate, checked
from aficionados.models.service import Refused, Service, Unacceptable
from aficionados.models.window import cut_question, longest_group
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.progress import notice

TOP_LOGPROBS, FEWER_TOP_LOGPROBS = 20, 5  # OpenAI's limit, and that of several other services
_ADVICE = (
    "Check the model's name and the address, which usually ends in /v1. "
    "If it serves an embedding model, leave out chat:."
)
_FILTERED = re.compile(r"content.?(filter|policy|management)|moderation|flagged", re.IGNORECASE)


class RemoteChat:
    """Answers questions by asking a chat model on a server, one request for each.

    Args:
        url: The server's address, such as `http://127.0.0.1:8000/v1`.
        model: The model's name on the server. It may be left out if the server has only one.
        api_key: The server's key.
        revision: The version of the model's weights, to be recorded.
        temperature: The sampling temperature. The default is 0 if the server allows it.
        max_tokens: The longest reply, with any thinking. The default is the server's own.
        logprobs: Whether to ask for the letters' log-probabilities.
        extra_body: Further fields of each request, such as `reasoning_effort`.
        concurrency: How many requests run at once.
        requests_per_minute: The fastest rate at which requests start.
        retries: How often a request is repeated if the server is busy or fails.
        timeout: The seconds to wait for one answer.
    """

    paid = True
    call_size = 1  # so that each reply is stored as soon as it comes

    @checked
    def __init__(
        self,
        url: str,
        model: str | None = None,
        api_key: str | None = None,
        revision: str | None = None,
        temperature: Annotated[float, Field(strict=True, ge=0, le=2)] | None = None,
        max_tokens: Positive | None = None,
        logprobs: StrictBool = True,
        extra_body: dict[str, JsonValue] | None = None,
        concurrency: Annotated[Positive, Field(le=256)] = 4,
        requests_per_minute: Rate | None = None,
        retries: Natural = 8,
        timeout: Rate = 600,
    ) -> None:
        if own := sorted({"messages", "model", "stream"} & set(extra_body or ())):
            raise AficionadosError(f"The option extra_body cannot set {own[0]}.")
        self._service = Service(url, api_key, retries, timeout, _ADVICE, requests_per_minute)
        self._model = model or self._only_model()
        self.concurrency = concurrency
        self._fields: dict[str, Any] = {"temperature": temperature or 0}
        if logprobs:
            self._fields |= {"logprobs": True, "top_logprobs": TOP_LOGPROBS}
        if max_tokens:
            self._fields["max_tokens"] = max_tokens
        self._extra_body = extra_body or {}
        self._keeps_temperature = temperature is not None
        self._changing_fields = threading.Lock()
        if_used: dict[str, Any] = {
            "temperature": temperature,
            "max_tokens": max_tokens,
            "extra_body": extra_body,
        }
        settings: dict[str, Any] = {
            key: value for key, value in if_used.items() if value is not None
        }
        settings |= {"url": self._service.url, "model": self._model, "logprobs": logprobs}
        self.info = ModelInfo(
            name=self._model[-200:],
            revision=revision,
            settings=settings | prompt.settings(),
        )

    def text_sent(self, question: Question) -> str:
        """Give the message that is sent for a question, unless the server finds it too long."""
        return prompt.question_prompt(question)

    def score_choices(self, questions: Sequence[Question]) -> list[Reply]:
        """Ask each question. A reply has no scores if the model refused or chose no candidate."""
        return [self._ask(each, prompt.question_prompt) for each in questions]

    def name_characters(self, clues: Sequence[Sequence[Context]]) -> list[Reply]:
        """Ask for the name of each masked character."""
        questions = (Question(tuple(clue), candidates=()) for clue in clues)
        return [self._ask(each, lambda cut: prompt.memory_prompt(cut.clue)) for each in questions]

    def _ask(self, question: Question, write: Callable[[Question], str]) -> Reply:
        whole = longest_group(question)

        def send(characters: int, patient: bool) -> Reply:
            shown = question if characters == whole else cut_question(question, characters)
            try:
                reply = self._complete(write(shown), len(question.candidates) or None, patient)
            except Refused as refusal:
                if refusal.status in (400, 403, 422) and _FILTERED.search(refusal.said):
                    return Reply()
                raise
            return replace(reply, shortened=shown != question)

        try:
            return self._service.shorten_until_accepted(send, whole, self._send_tiny)
        except Unacceptable as error:
            raise AficionadosError(
                f"{self._service.url} refuses a question, even when shortened: {error}."
            ) from None

    def _send_tiny(self) -> None:
        self._complete("Answer with the letter A.", None, patient=False)

    def _complete(self, message: str, count: int | None, patient: bool) -> Reply:
        while True:
            fields = self._fields
            body = {"model": self._model, "messages": [{"role": "user", "content": message}]}
            try:
                answer = self._service.request(
                    "/chat/completions", body | fields | self._extra_body, patient
                )
                return read_completion(answer, count)
            except ValidationError as error:
                raise invalid(f"The answer of {self._service.url}", error) from None
            except Refused as refusal:
                if not self._give_up_a_field(fields, refusal):
                    raise

    def _give_up_a_field(self, sent: dict[str, Any], refusal: Refused) -> bool:
        """Do without a field that the server objects to, as reasoning models do to several.

        Returns:
            Whether the request is worth sending again.
        """
        if refusal.status not in (400, 403, 422, 501) or refusal.about_size:
            return False
        said, fields = refusal.said.lower(), dict(sent)
        if "max_completion_tokens" in said and "max_tokens" in fields:
            fields["max_completion_tokens"] = fields.pop("max_tokens")
            change = "max_completion_tokens in place of max_tokens"
        elif "logprob" in said and fields.get("top_logprobs") == TOP_LOGPROBS:
            fields["top_logprobs"] = FEWER_TOP_LOGPROBS
            change = f"{FEWER_TOP_LOGPROBS} log-probabilities for each token"
        elif "logprob" in said and "logprobs" in fields:
            del fields["logprobs"], fields["top_logprobs"]
            change = "no log-probabilities"
        elif "temperature" in said and "temperature" in fields and not self._keeps_temperature:
            del fields["temperature"]
            change = "its own temperature"
        else:
            return False
        with self._changing_fields:
            if self._fields is sent:  # or else another thread has changed them already
                self._fields = fields
                notice(f"{self._service.url} refused the request, so it is now asked for {change}.")
        return True

    def _only_model(self) -> str:
        advice = "Name the model to ask: --option model=NAME."
        try:
            listed = self._service.request("/models", patient=False)
            names = [str(each["id"]) for each in listed["data"]]
        except Refused as refusal:
            if refusal.status is None:
                raise AficionadosError(f"No server answers at {self._service.url}.") from None
            if refusal.status in (401, 403):
                raise
            names = []
        except (KeyError, TypeError):
            names = []
        if len(names) == 1:
            return names[0]
        if not names:
            raise AficionadosError(f"{self._service.url} lists no models. {advice} {_ADVICE}")
        some = ", ".join(names[:8])
        raise AficionadosError(f"{self._service.url} has {len(names)} models: {some}. {advice}")

"""Offers the tasks that are made of questions to MTEB, as reranking tasks on local data."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from aficionados.benchmark.metrics import count_ahead
from aficionados.benchmark.running.planning import task_folder
from aficionados.benchmark.task import Task
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import Protocol
from aficionados.dataset.tables import read_manifest
from aficionados.interop.subsets import Solved, read_subsets
from aficionados.models.one_text import one_text
from aficionados.plumbing.errors import AficionadosError, require

_LANGUAGES = {
    "en": "eng-Latn",
    "fr": "fra-Latn",
    "de": "deu-Latn",
    "es": "spa-Latn",
    "pt": "por-Latn",
}
_CHARACTER_PROMPT = "Given sentences about a masked character, find others about the same character"
_EVENT_PROMPT = "Given a sentence that leaves an action unsaid, find the one that spells it out"


def mteb_tasks(
    data: str | Path | None = None,
    *,
    tasks: str | Sequence[str] | None = None,
    works: Sequence[int] | None = None,
    sample: int | None = None,
) -> list[Any]:
    """Make tasks for `mteb.evaluate` from local data.

    MTEB gives a model one text for each clue and each candidate, and marks no span. The model
    `one-text` reads in the same way, and gets the same `accuracy` from `evaluate`.

    Args:
        data: A dataset, a folder of them, or `hf:OWNER`. The default is `./dataset`.
        tasks: The names of our tasks. The default is every current task that is made of
            questions and is in the data.
        works: The ids of the novels to use. The default is all.
        sample: Take only the fixed sample of this many questions of each clue size.

    Returns:
        An MTEB task for each of our tasks and clue sizes, starting with the line-up's headline.
        The languages of a multilingual task are its MTEB subsets.

    Raises:
        AficionadosError: The `mteb` extra is not installed, or the data has no questions.
    """
    require("mteb", "mteb")
    if tasks is None:
        current = (t for t in map(get_task, TASKS) if t.has_questions and not t.superseded_by)
        found = [task for task in current if task_folder(task.name, Protocol(), data)]
        tasks = [task.name for task in sorted(found, key=lambda task: not task.masked)]
    if not tasks:
        raise AficionadosError("The data has no questions. Run `aficionados build lineup`.")
    made = []
    for task in map(get_task, [tasks] if isinstance(tasks, str) else tasks):
        by_kind: dict[str, dict[str, list[Solved]]] = defaultdict(dict)
        for subset, questions in read_subsets(task.name, data, works=works, sample=sample).items():
            language = questions[0].question.clue[0].language
            kind = ".".join(part for part in subset.split(".") if part != language)
            by_kind[kind][language] = questions
        version = None if works or sample else _frozen_version(task, data)
        made += [_mteb_task(task, kind, version, some) for kind, some in by_kind.items()]
    return made


def _frozen_version(task: Task, data: str | Path | None) -> str | None:
    """Return the data's version if it is the task's own dataset, and not a user's books."""
    folder = task_folder(task.name, Protocol(), data)
    manifest = read_manifest(folder) if folder else None
    return manifest.version if manifest and manifest.name in task.datasets else None


def _mteb_task(
    task: Task, kind: str, version: str | None, by_language: Mapping[str, Sequence[Solved]]
) -> Any:
    from mteb import TaskMetadata
    from mteb.abstasks import AbsTaskRetrieval
    from mteb.get_tasks import _TASKS_REGISTRY
    from mteb.types import PromptType

    codes = {language: [_LANGUAGES[language]] for language in by_language}
    subsets = dict(by_language) if len(codes) > 1 else {"default": next(iter(by_language.values()))}
    revision = hashlib.sha256(repr(subsets).encode()).hexdigest()
    title = "".join(filter(str.isalnum, f"Aficionados {task.name} {kind}".title()))

    class Questions(AbsTaskRetrieval):
        metadata = TaskMetadata(
            # MTEB's cache of results goes by the name alone, so other questions need another name.
            name=f"{title}.v{version}" if version else f"{title}.{revision[:8]}",
            description=task.about,
            dataset={"path": f"aficionados/{task.name}", "revision": revision},
            type="Reranking",
            category="t2t",
            eval_langs=codes if len(codes) > 1 else next(iter(codes.values())),
            main_score="accuracy",
            domains=["Fiction", "Written"],
            prompt={"query": _CHARACTER_PROMPT if task.masked else _EVENT_PROMPT},
        )
        k_values = (1, 3, 10)
        document_prompt_type = PromptType.query  # a clue and a candidate are texts of one kind

        def load_data(self, *_: Any, **__: Any) -> None:
            self.dataset = {name: {"test": _split_data(some)} for name, some in subsets.items()}
            self.data_loaded = True

        def task_specific_scores(
            self, scores: Any, qrels: Any, results: Any, hf_split: str, hf_subset: str
        ) -> dict[str, float]:
            return {"accuracy": _accuracy(qrels, results)}

    # A result finds its task here, as `to_dataframe` and `task_type` need.
    _TASKS_REGISTRY[Questions.metadata.name] = Questions
    return Questions()


def _split_data(questions: Sequence[Solved]) -> dict[str, Any]:
    """Lay questions out as MTEB's queries, documents, shortlists and right answers."""
    from datasets import Dataset

    queries, shortlists, right = [], {}, {}
    documents: dict[str, str] = {}
    for question_id, question, answer in questions:
        queries.append({"id": question_id, "text": one_text(question.clue)})
        texts = list(map(one_text, question.candidates))
        # A shared text is embedded once. Equal candidates of one question stay separate, and tie.
        keys = [(text, texts[:n].count(text)) for n, text in enumerate(texts)]
        ids = [hashlib.sha256(repr(key).encode()).hexdigest()[:20] for key in keys]
        documents |= dict(zip(ids, texts, strict=True))
        shortlists[question_id], right[question_id] = ids, {ids[answer]: 1}
    return {
        "queries": Dataset.from_list(queries),
        "corpus": Dataset.from_dict({"id": list(documents), "text": list(documents.values())}),
        "top_ranked": shortlists,
        "relevant_docs": right,
    }


def _accuracy(
    right: Mapping[str, Mapping[str, int]], scores: Mapping[str, Mapping[str, float]]
) -> float:
    """Compute accuracy with tied candidates sharing the credit. MTEB's own breaks ties by id."""
    credit = []
    for question_id, (answer,) in right.items():
        row = scores[question_id]
        (better,), (tied,) = count_ahead(np.array([list(row.values())]), [list(row).index(answer)])
        credit.append(0 if better else 1 / (tied + 1))
    return float(np.mean(credit))

"""Score an embedding function on who is meant, and on what is left unsaid.

Everything that the manual uses is exported here, and imported only when it is first used.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from aficionados.core.context import MASK, Context, Question
from aficionados.plumbing.errors import AficionadosError

if TYPE_CHECKING:
    from aficionados.benchmark.evaluate import evaluate as evaluate
    from aficionados.benchmark.model_info import ModelInfo as ModelInfo
    from aficionados.benchmark.results.result import Result as Result
    from aficionados.benchmark.running.loading import load_model as load_model
    from aficionados.core.protocols import Protocol as Protocol

__version__ = "0.1.0"

_LAZY = {
    "evaluate": "benchmark.evaluate:evaluate",
    "Model": "benchmark.running.loading:Model",
    "load_model": "benchmark.running.loading:load_model",
    "merge": "benchmark.results.merge:merge",
    "ModelInfo": "benchmark.model_info:ModelInfo",
    "Result": "benchmark.results.result:Result",
    "Protocol": "core.protocols:Protocol",
    "analyze": "replication.analyze:analyze",
    "similar_characters": "analysis.characters.similar:similar_characters",
    "character_vectors": "analysis.characters.vectors:character_vectors",
    "count_neighbours": "replication.experiments.neighbours:count_neighbours",
    "run_conditions": "replication.experiments.reruns:run_conditions",
    "Rerunning": "replication.experiments.settings:Rerunning",
    "Tagging": "replication.experiments.settings:Tagging",
    "save_table": "replication.experiments.stored:save_table",
    "sweep_layers": "analysis.sweep:sweep_layers",
    "Training": "baselines.background.settings:Training",
    "train_word_vectors": "baselines.background.training:train",
    "read_bnc": "corpora.bnc:read_bnc",
    "Book": "annotate:Book",
    "annotate_work": "annotate:annotate_work",
    "annotate_works": "annotate:annotate_works",
    "annotate_books": "books:annotate_books",
    "fetch_works": "dataset.live:fetch_works",
    "fetched_books": "dataset.live:fetched_books",
    "WorkInfo": "core.records:WorkInfo",
    "split_story": "text:split_story",
    "compare": "analysis.comparison:compare",
    "latex_table": "analysis.tables:latex_table",
    "score_table": "analysis.tables:score_table",
    "paraphrase": "paraphrasing.paraphrase:paraphrase",
    "Tuning": "training.settings:Tuning",
    "train_encoder": "training.train:train_encoder",
    "train_projection": "training.project:train_projection",
}
__all__ = ["MASK", "AficionadosError", "Context", "Question", *_LAZY]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return resolve_name(f"aficionados.{_LAZY[name]}")
    raise AttributeError(f"module 'aficionados' has no attribute {name!r}")

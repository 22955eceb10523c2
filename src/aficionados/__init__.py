"""Score an embedding function on who is meant, and on what is left unsaid.

Everything that the manual uses is exported here, and imported only when it is first used.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from aficionados.dataset.context import MASK, Context
from aficionados.plumbing.errors import AficionadosError

if TYPE_CHECKING:
    from aficionados.benchmark.evaluate import evaluate as evaluate
    from aficionados.benchmark.loading import load_model as load_model
    from aficionados.benchmark.model_info import ModelInfo as ModelInfo
    from aficionados.benchmark.result import Result as Result
    from aficionados.dataset.protocols import Protocol as Protocol

__version__ = "0.1.0"

_LAZY = {
    "evaluate": "benchmark.evaluate:evaluate",
    "Model": "benchmark.loading:Model",
    "load_model": "benchmark.loading:load_model",
    "merge": "benchmark.merge:merge",
    "ModelInfo": "benchmark.model_info:ModelInfo",
    "Result": "benchmark.result:Result",
    "Protocol": "dataset.protocols:Protocol",
    "analyze": "analysis.analyze:analyze",
    "similar_characters": "analysis.characters.similar:similar_characters",
    "character_vectors": "analysis.characters.vectors:character_vectors",
    "count_neighbours": "analysis.experiments.neighbours:count_neighbours",
    "run_conditions": "analysis.experiments.reruns:run_conditions",
    "Rerunning": "analysis.experiments.settings:Rerunning",
    "Tagging": "analysis.experiments.settings:Tagging",
    "save_table": "analysis.experiments.stored:save",
    "sweep_layers": "analysis.sweep:sweep_layers",
    "Training": "baselines.background.settings:Training",
    "train_word_vectors": "baselines.background.training:train",
    "read_bnc": "corpora.bnc:read_bnc",
    "Book": "dataset.annotate:Book",
    "annotate_work": "dataset.annotate:annotate_work",
    "annotate_works": "dataset.annotate:annotate_works",
    "annotate_books": "dataset.books:annotate_books",
    "fetch_works": "dataset.live:fetch_works",
    "fetched_books": "dataset.live:fetched_books",
    "WorkInfo": "dataset.records:WorkInfo",
    "split_story": "dataset.text:split_story",
    "compare": "leaderboard.comparison:compare",
    "latex_table": "leaderboard.tables:latex_table",
    "score_table": "leaderboard.tables:score_table",
    "paraphrase": "metonymy.paraphrase:paraphrase",
    "Tuning": "training.settings:Tuning",
    "train_encoder": "training.train:train_encoder",
    "train_projection": "training.project:train_projection",
}
__all__ = ["MASK", "AficionadosError", "Context", *_LAZY]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return resolve_name(f"aficionados.{_LAZY[name]}")
    raise AttributeError(f"module 'aficionados' has no attribute {name!r}")

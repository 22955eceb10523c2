# The public interface. `__init__.py` reads these lines, and imports each name on first use.

from .analysis.characters.similar import similar_characters as similar_characters
from .analysis.characters.vectors import character_vectors as character_vectors
from .analysis.comparison import compare as compare
from .analysis.sweep import sweep_layers as sweep_layers
from .analysis.tables import latex_table as latex_table
from .analysis.tables import markdown_table as markdown_table
from .analysis.tables import score_table as score_table
from .annotate import Book as Book
from .annotate import annotate_work as annotate_work
from .annotate import annotate_works as annotate_works
from .baselines.background.settings import Training as Training
from .baselines.background.training import train_word_vectors as train_word_vectors
from .benchmark.evaluate import evaluate as evaluate
from .benchmark.model_info import ModelInfo as ModelInfo
from .benchmark.model_kinds import CharacterNamer as CharacterNamer
from .benchmark.model_kinds import Embedder as Embedder
from .benchmark.model_kinds import GroupEmbedder as GroupEmbedder
from .benchmark.model_kinds import PairScorer as PairScorer
from .benchmark.model_kinds import Reader as Reader
from .benchmark.model_kinds import Reply as Reply
from .benchmark.results.merge import merge as merge
from .benchmark.results.result import Result as Result
from .benchmark.running.loading import Model as Model
from .benchmark.running.loading import load_model as load_model
from .books import annotate_books as annotate_books
from .core.context import MASK as MASK
from .core.context import Context as Context
from .core.context import Question as Question
from .core.protocols import Protocol as Protocol
from .core.records import WorkInfo as WorkInfo
from .corpora.bnc import read_bnc as read_bnc
from .dataset.live import fetch_works as fetch_works
from .dataset.live import fetched_books as fetched_books
from .interop.mteb_tasks import mteb_tasks as mteb_tasks
from .paraphrasing.paraphrase import paraphrase as paraphrase
from .plumbing.errors import AficionadosError as AficionadosError
from .replication.analyze import analyze as analyze
from .replication.experiments.neighbours import count_neighbours as count_neighbours
from .replication.experiments.reruns import run_conditions as run_conditions
from .replication.experiments.settings import Rerunning as Rerunning
from .replication.experiments.settings import Tagging as Tagging
from .replication.experiments.stored import save_table as save_table
from .text import split_story as split_story
from .training.blending import train_blend as train_blend
from .training.project import train_projection as train_projection
from .training.settings import Tuning as Tuning
from .training.train import train_encoder as train_encoder

__version__: str
__all__: list[str]

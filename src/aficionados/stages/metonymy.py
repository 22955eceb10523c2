"""The stages of the dissertation's method."""

from aficionados.paraphrasing.pipeline import mine, rank
from aficionados.stages import MINED, NOVELS, STATISTICS, with_vectors, write_metrics
from aficionados.stages.params import Params


def mine_targets(params: Params) -> None:
    """Find metonymic phrases and their candidate paraphrases in a corpus."""
    write_metrics(STATISTICS / "funnel.json", mine(MINED, params.metonymy.mining, NOVELS))


def rank_candidates(params: Params) -> None:
    """Rank each mined phrase's candidates with the chosen model."""
    ranking = params.metonymy.ranking
    ranking = ranking.model_copy(update={"options": with_vectors(ranking.model, ranking.options)})
    write_metrics(STATISTICS / "ranking.json", rank(MINED, ranking))

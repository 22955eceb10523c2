"""The stages that mine metonymies and covert events."""

from aficionados.dataset.metonymy.mining import mining
from aficionados.dataset.novels import read_works
from aficionados.paraphrasing.pipeline import mine, rank
from aficionados.stages import MINED, NOVELS, STATISTICS, with_vectors, write_metrics
from aficionados.stages.params import Params


def mine_covert_events(params: Params) -> None:
    items = MINED / "covert_events.jsonl"
    counts = mining.mine_covert_events(read_works(NOVELS), items, params.metonymy.covert)
    write_metrics(STATISTICS / "covert_events.json", counts)


def mine_targets(params: Params) -> None:
    write_metrics(STATISTICS / "funnel.json", mine(MINED, params.metonymy.mining, NOVELS))


def rank_candidates(params: Params) -> None:
    ranking = params.metonymy.ranking
    ranking = ranking.model_copy(update={"options": with_vectors(ranking.model, ranking.options)})
    write_metrics(STATISTICS / "ranking.json", rank(MINED, ranking))

from aficionados.metonymy.pipeline import rank
from aficionados.stages import MINED, STATISTICS, with_vectors, write_metrics
from aficionados.stages.params import Params


def run(params: Params) -> None:
    ranking = params.metonymy.ranking
    ranking = ranking.model_copy(update={"options": with_vectors(ranking.model, ranking.options)})
    write_metrics(STATISTICS / "ranking.json", rank(MINED, ranking))

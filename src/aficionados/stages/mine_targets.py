from aficionados.metonymy.pipeline import mine
from aficionados.stages import MINED, NOVELS, STATISTICS, write_metrics
from aficionados.stages.params import Params


def run(params: Params) -> None:
    write_metrics(STATISTICS / "funnel.json", mine(MINED, params.metonymy.mining, NOVELS))

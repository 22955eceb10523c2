from aficionados.dataset.novels import read_works
from aficionados.metonymy.covert.mining import mine_covert_events
from aficionados.stages import MINED, NOVELS, STATISTICS, write_metrics
from aficionados.stages.params import Params


def run(params: Params) -> None:
    items = MINED / "covert_events.jsonl"
    counts = mine_covert_events(read_works(NOVELS), items, params.metonymy.covert)
    write_metrics(STATISTICS / "covert_events.json", counts)

from aficionados.dataset.novels import read_works
from aficionados.dataset.phrases.covert_items import FROZEN
from aficionados.dataset.phrases.write import write_metonymy
from aficionados.stages import DATASETS, MINED, NOVELS, write_statistics
from aficionados.stages.params import Params


def run(params: Params) -> None:
    items = FROZEN if params.annotation == "frozen" else MINED / "covert_events.jsonl"
    write_metonymy(DATASETS / "metonymy", read_works(NOVELS), items)
    write_statistics(DATASETS / "metonymy")

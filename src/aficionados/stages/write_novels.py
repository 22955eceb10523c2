from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.frozen_novels import write_frozen
from aficionados.dataset.novels import write_novels
from aficionados.dataset.sources import release_sources
from aficionados.stages import NOVELS, RAW, write_statistics
from aficionados.stages.annotate import books, fresh_works
from aficionados.stages.params import Params


def run(params: Params) -> None:
    if params.annotation == "frozen":
        write_frozen(NOVELS, release_sources(read_catalog(params.catalog), RAW))
    else:
        note = "This copy was annotated afresh, so scores on it are not ranked."
        write_novels(NOVELS, fresh_works(books(params)), NOVELS.name, note=note)
    write_statistics(NOVELS)

"""The dataset `metonymy`: the dissertation's judged paraphrases, and the first covert events."""

from pathlib import Path

from aficionados.dataset import novel_aficionados
from aficionados.dataset.declaration import Dataset, Mirror, PublicCopy
from aficionados.dataset.metonymy.write import NAME, VERSION, write_metonymy
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import is_built


def _write(folder: Path, _mirror: Mirror = None) -> None:
    """Covert events quote the novels, so they are included if those are built beside `folder`."""
    novels = folder.with_name(novel_aficionados.NAME)
    built = is_built(novels, novel_aficionados.NAME, novel_aficionados.VERSION)
    write_metonymy(folder, read_works(novels) if built else None)


def _write_public(novels: Path, folder: Path) -> None:
    """Make the dataset anew from the package's tables, which hold no text of the BNC."""
    free = [info for info in read_infos(novels) if not info.copyrighted]
    write_metonymy(folder, read_works(novels, free))


DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="Verbal metonymy",
    about="The dissertation's judged paraphrases and, once Novel Aficionados is built, the first "
    "set of covert events.",
    size="179 judged paraphrases, 413 covert events",
    terms="Facts from the dissertation, with no BNC text. The sentences are public domain in the "
    "United States.",
    config="candidates",
    write=_write,
    default=True,
    public_copy=PublicCopy(novel_aficionados.NAME, _write_public),
)

"""The dataset `lineup`: which of four characters is a clue about?

`suspects` finds the characters and sentences that are fair to use, `sampling` draws line-ups from
them, and `questions` turns line-ups into rows. All three take any annotated novel.
"""

from pathlib import Path

from aficionados.dataset import eltec
from aficionados.dataset.declaration import Dataset, Mirror
from aficionados.dataset.lineup.tables import write_lineups

NAME, VERSION = "lineup", "1"
FROZEN = Path(__file__).parent / "data" / f"{NAME}-{VERSION}.jsonl"


def write(folder: Path, mirror: Mirror = None) -> None:
    """Write the dataset in place of any earlier one, fetching the novels that are not cached."""
    novels = {novel.info.work_id: novel for novel in eltec.read_catalog()}
    write_lineups(folder, NAME, VERSION, FROZEN, lambda n: eltec.frozen_work(novels[n], mirror))


DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="The line-up",
    about="Questions that ask which of four characters some masked sentences are about. The four "
    "come from one English novel, share a gender, and are near in prominence.",
    size="over 3,600 test questions",
    terms="The novels are public domain. ELTeC's markup and the questions are CC BY 4.0.",
    config="questions",
    write=write,
    files=eltec.files,
)

"""The stage that writes the leaderboard's page."""

from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.folder import BOARD
from aficionados.stages import RESULTS
from aficionados.stages.params import Params


def write_page(_params: Params) -> None:
    """Write the leaderboard's page, from the rows and this pipeline's results."""
    build_leaderboard(BOARD / "index.html", [RESULTS])

from aficionados.leaderboard.build import build_leaderboard
from aficionados.leaderboard.folder import BOARD
from aficionados.stages import RESULTS
from aficionados.stages.params import Params


def run(_params: Params) -> None:
    build_leaderboard(BOARD / "index.html", [RESULTS])

from aficionados.benchmark.evaluate import evaluate
from aficionados.dataset.novels import read_infos
from aficionados.dataset.protocols import Protocol
from aficionados.stages import BASELINES, NOVELS
from aficionados.stages.params import Params

PARTS = BASELINES / "parts"


def run(_params: Params, name: str, part: str, count: str) -> None:
    """Score a reference model under `standard` on every `count`th work, counting from `part`."""
    protocol = Protocol.named("standard")
    works = sorted(info.work_id for info in read_infos(NOVELS) if protocol.uses(info))
    result = evaluate(BASELINES / f"{name}.yaml", works=works[int(part) - 1 :: int(count)])
    result.save(PARTS / name / f"{part}.json", matrices=False)

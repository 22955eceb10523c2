from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.loading import load_model
from aficionados.stages import RESULTS, SCORES, nested, with_vectors, write_metrics
from aficionados.stages.params import Params, Scored


def run(params: Params, name: Scored, protocol: str) -> None:
    model = load_model(name, with_vectors(name, params.models[name]))
    result = evaluate(model, protocol=protocol, seed=params.seed)
    result.save(RESULTS / f"{name}.{protocol}.json")
    write_metrics(SCORES / f"{name}.{protocol}.json", nested(result.scores))

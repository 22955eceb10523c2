from aficionados.baselines.background import store
from aficionados.baselines.background.training import trained
from aficionados.stages import VECTORS
from aficionados.stages.params import Params, Trained


def run(params: Params, name: Trained) -> None:
    """A set of vectors that names no background of its own gets the common one."""
    settings = params.vectors[name]
    if "background" not in settings.model_fields_set:
        settings = settings.model_copy(update={"background": params.background})
    store.save(trained(settings), VECTORS / name)

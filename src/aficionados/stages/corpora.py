"""The stage that lets DVC see the content of a user's own corpora.

DVC can depend only on a path, but params.yaml names a corpus as `open`, `bnc:PATH`, `hf:NAME` or a
path. So each use of a corpus gets a fixed path, which links to the user's files if there are any.
The stages that read the corpus depend on that path, and so run again when the files change.
"""

from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.stages import CORPORA, write_metrics
from aficionados.stages.params import Params


def link(params: Params) -> None:
    """Make one link in `dataset/corpora/` for each use of a corpus, and list their targets."""
    backgrounds = {str(name): params.training(name).background for name in params.vectors}
    backgrounds["timing"] = params.analysis.timing.background
    paths = {name: _local_path(background) for name, background in backgrounds.items()}
    paths["mining"] = params.metonymy.mining.bnc
    (nothing := CORPORA / "none").parent.mkdir(parents=True, exist_ok=True)
    nothing.write_text("This stands for a corpus that is not among your own files.\n")
    for name, path in paths.items():
        (CORPORA / name).unlink(missing_ok=True)
        if path and not path.expanduser().exists():
            raise AficionadosError(f"params.yaml names the corpus {path}, which does not exist.")
        (CORPORA / name).symlink_to(path.expanduser().resolve() if path else nothing.name)
    write_metrics(CORPORA / "links.json", {name: str(path or "") for name, path in paths.items()})


def _local_path(background: str) -> Path | None:
    kind, _, rest = background.partition(":")
    if kind == "hf":
        folder = Path(rest.partition(":")[0].partition("@")[0])
        return folder if folder.expanduser().is_dir() else None
    return None if background == "open" else Path(rest if kind == "bnc" else background)

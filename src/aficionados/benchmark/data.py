"""Finding the dataset folder that a task needs."""

from pathlib import Path

from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice

DEFAULT = Path("dataset")


def find_dataset(name: str, data: str | Path | None = None) -> Path | None:
    """`data` is one dataset, taken if it is of the right kind, or a folder of them by name."""
    root = DEFAULT if data is None else Path(data)
    if (root / MANIFEST).is_file():
        kind = "metonymy" if name == "metonymy" else "novels"
        return root if read_manifest(root).kind == kind else None
    if not any(root.glob(f"*/{MANIFEST}")):
        raise AficionadosError(
            f"There is no dataset in {root}. Run `aficionados build`, or name one with --data."
        )
    if (root / name / MANIFEST).is_file():
        return root / name
    if name == "novel_aficionados" and (root / "sample" / MANIFEST).is_file():
        notice("Scoring on the five-novel sample. `aficionados build` makes the full dataset.")
        return root / "sample"
    return None

"""Published datasets, fetched from the Hugging Face Hub into its own cache."""

from pathlib import Path

from aficionados.dataset.tables import MANIFEST
from aficionados.plumbing.errors import AficionadosError

PREFIX = "hf:"


def download(address: str, name: str, version: str) -> Path | None:
    """Download a published dataset at its version's tag, and return its folder.

    `address` is `hf:OWNER`, or `hf:OWNER/NAME` for that dataset alone. If it does not hold the
    dataset, the result is None.
    """
    # The client takes a while to import, and most runs use local data.
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import RepositoryNotFoundError, RevisionNotFoundError

    owner, _, only = address.removeprefix(PREFIX).replace("\\", "/").partition("/")
    if only not in ("", name):
        return None
    repository = f"{owner}/{name}"
    try:
        folder = Path(snapshot_download(repository, repo_type="dataset", revision=f"v{version}"))
    except (RepositoryNotFoundError, RevisionNotFoundError):
        return None
    # The client's errors share no base class: its own, its HTTP library's, and ValueError.
    except Exception as error:
        reason = " ".join(str(error).split())
        raise AficionadosError(f"Cannot fetch the dataset {repository}: {reason}") from error
    return folder if (folder / MANIFEST).is_file() else None

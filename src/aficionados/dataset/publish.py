"""Putting the datasets on the Hugging Face Hub, less what may not be passed on."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import HfApi, get_token
from huggingface_hub.utils import validate_repo_id

from aficionados.dataset import dataset_names, get_dataset
from aficionados.dataset.declaration import Dataset
from aficionados.dataset.tables import MANIFEST, claim_dataset_folder, is_built, read_manifest
from aficionados.plumbing.errors import AficionadosError, unknown


def prepare(data: Path, output: Path, names: Sequence[str] | None = None) -> list[Path]:
    """Write the public copy of each dataset. No file that a user left in a folder goes with it.

    Args:
        data: The folder of built datasets.
        output: The folder in which each copy gets a folder.
        names: By default, the two papers' datasets and every other public one that is built.

    Returns:
        The folders of the copies.

    Raises:
        AficionadosError: If a dataset is not public, or its frozen version is not built.
    """
    public = {d.name: d for d in map(get_dataset, dataset_names()) if d.public}
    names = names or [n for n, d in public.items() if d.default or (data / n / MANIFEST).is_file()]
    for name in names:
        if name not in public:
            raise unknown("public dataset", name, public)
    sources = {name: _source(data, public[name]) for name in names}
    if output.resolve() == data.resolve():
        raise AficionadosError(f"The public copies would replace the datasets in {data}.")
    for name, source in sources.items():
        special = public[name].public_copy
        (special.write if special else _copy)(source, output / name)
    return [output / name for name in sources]


def _copy(source: Path, target: Path) -> None:
    with claim_dataset_folder(target).replace() as scratch:
        for file in read_manifest(source).files:
            (scratch / file).parent.mkdir(exist_ok=True)
            shutil.copyfile(source / file, scratch / file)


def _source(data: Path, dataset: Dataset) -> Path:
    source = get_dataset(dataset.public_copy.source) if dataset.public_copy else dataset
    folder = data / source.name
    if not is_built(folder, source.name, source.version):
        raise AficionadosError(
            f"Publishing {dataset.name} needs the frozen {source.name}, version {source.version}, "
            f"in {folder}. Run `aficionados build {source.name}`."
        )
    return folder


def tag(folder: Path) -> str:
    """Give the tag under which a built dataset is published, such as `v1`."""
    return f"v{read_manifest(folder).version}"


def connect(owner: str) -> HfApi:
    """Open a client of the Hub that `HF_ENDPOINT` names, by default huggingface.co."""
    try:
        validate_repo_id(f"{owner}/metonymy")
    except ValueError as error:
        raise AficionadosError(f"{owner!r} is not the name of a user or organisation.") from error
    if not get_token():
        raise AficionadosError("Run `hf auth login`, or set HF_TOKEN to a token that may write.")
    return HfApi()


def upload(hub: HfApi, folder: Path, repository: str, private: bool = False) -> bool:
    """Upload a prepared folder and tag it. Return False, changing nothing, if the tag exists."""
    version = tag(folder)
    try:
        # False would override an organisation's default of private repositories.
        hub.create_repo(repository, repo_type="dataset", private=private or None, exist_ok=True)
        tags = hub.list_repo_refs(repository, repo_type="dataset").tags
        if any(known.name == version for known in tags):
            return False
        commit = hub.upload_folder(
            repo_id=repository,
            repo_type="dataset",
            folder_path=folder,
            delete_patterns="data/*.parquet",
            commit_message=f"Publish {version}",
        )
        hub.create_tag(repository, repo_type="dataset", tag=version, revision=commit.oid)
    # The client's errors share no base class: its own, its HTTP library's, and RuntimeError.
    except Exception as error:
        raise AficionadosError(
            f"Could not publish {repository} at {hub.endpoint}: {' '.join(str(error).split())} "
            "It is safe to run the command again."
        ) from error
    return True

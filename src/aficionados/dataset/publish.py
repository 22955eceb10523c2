"""Putting the datasets on the Hugging Face Hub, less what may not be passed on."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import HfApi, get_token
from huggingface_hub.utils import validate_repo_id

from aficionados.core.records import WorkInfo
from aficionados.dataset import frozen, release2020
from aficionados.dataset.collections import COLLECTIONS
from aficionados.dataset.metonymy.write import write_metonymy
from aficionados.dataset.novels import read_infos, read_works, write_novels
from aficionados.dataset.tables import MANIFEST, check_output, read_manifest
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.files import atomic_folder
from aficionados.plumbing.progress import progress

# The novels that each public dataset is made from, and their version.
PUBLIC = {
    "novel_aficionados": ("novel_aficionados", frozen.VERSION),
    "novel_aficionados_2020": ("novel_aficionados_2020", release2020.VERSION),
    "metonymy": ("novel_aficionados", frozen.VERSION),
    **{name: (name, frozen.VERSION) for name in COLLECTIONS},
}


def prepare(data: Path, output: Path, names: Sequence[str] | None = None) -> list[Path]:
    """Write the public copy of each dataset under `output`.

    Nothing that a user left in a folder goes with it. The metonymy dataset is made anew from the
    package's tables, which hold no text of the BNC.
    """
    names = names or [n for n in PUBLIC if n not in COLLECTIONS or (data / n / MANIFEST).is_file()]
    sources = {name: _source(data, name) for name in names}
    if output.resolve() == data.resolve():
        raise AficionadosError(f"The public copies would replace the datasets in {data}.")
    for name, source in sources.items():
        if name in COLLECTIONS:  # all of which may be passed on
            _copy(source, output / name)
            continue
        infos = read_infos(source)
        free = [info for info in infos if not info.copyrighted]
        works = progress(read_works(source, free), f"Preparing {name}", len(free), "work")
        if name == "metonymy":
            write_metonymy(output / name, works)
        else:
            note = _note(name, [info for info in infos if info.copyrighted])
            write_novels(output / name, works, name, PUBLIC[name][1], note=note)
    return [output / name for name in sources]


def _copy(source: Path, target: Path) -> None:
    check_output(target)
    with atomic_folder(target) as scratch:
        for file in read_manifest(source).files:
            (scratch / file).parent.mkdir(exist_ok=True)
            shutil.copyfile(source / file, scratch / file)


def _source(data: Path, name: str) -> Path:
    if name not in PUBLIC:
        raise unknown("public dataset", name, PUBLIC)
    novels, version = PUBLIC[name]
    folder = data / novels
    manifest = read_manifest(folder) if (folder / MANIFEST).is_file() else None
    if manifest is None or (manifest.name, manifest.version) != (novels, version):
        raise AficionadosError(
            f"Publishing {name} needs the frozen {novels}, version {version}, in {folder}. "
            f"Run `aficionados build {novels}`."
        )
    return folder


def _note(name: str, left_out: Sequence[WorkInfo]) -> str:
    works = " and ".join(f"*{info.title}* ({info.work_id})" for info in left_out)
    return (
        f"**This copy leaves out {works}**, whose Project Gutenberg headers claim copyright. "
        "Only the `paper` protocol uses them, and it is ranked only with every work. To build the "
        "whole dataset locally, install the Aficionados package and run "
        f"`aficionados build {name}`."
    ) * bool(left_out)


def tag(folder: Path) -> str:
    return f"v{read_manifest(folder).version}"


def connect(owner: str) -> HfApi:
    """The Hub that `HF_ENDPOINT` names, by default huggingface.co."""
    try:
        validate_repo_id(f"{owner}/metonymy")
    except ValueError as error:
        raise AficionadosError(f"{owner!r} is not the name of a user or organisation.") from error
    if not get_token():
        raise AficionadosError("Run `hf auth login`, or set HF_TOKEN to a token that may write.")
    return HfApi()


def upload(hub: HfApi, folder: Path, repository: str, private: bool = False) -> bool:
    """Upload a prepared folder and tag it. A version that is there stays as it is: False."""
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

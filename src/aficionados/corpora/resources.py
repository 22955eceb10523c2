"""Fetch spaCy's models and NLTK's data from conda-forge, each pinned by its checksum."""

import asyncio
import os
import shutil
import tarfile
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import BinaryIO, cast

from filelock import FileLock

from aficionados.plumbing.errors import AficionadosError, require
from aficionados.plumbing.files import atomic_folder, cache_dir, make_folder, scratch_in, sha256
from aficionados.plumbing.progress import notice, progress

_THREADS = 4  # that unpack; more would wait for the disk


@dataclass(frozen=True)
class Package:
    """One build of a conda-forge package.

    Attributes:
        name: The package's name.
        version: Its version.
        platform: The channel's folder that holds it, such as `noarch`.
        sha256: The hash that the download must have.
        root: The folder inside the archive that is unpacked.
        keep: Only files whose paths under `root` begin with one of these are unpacked.
    """

    name: str
    version: str
    platform: str
    sha256: str
    root: str
    keep: tuple[str, ...] = ("",)


SPACY_MODEL = Package(
    "spacy-model-en_core_web_sm",
    "3.8.0",
    "noarch",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "site-packages/en_core_web_sm/en_core_web_sm-3.8.0",
)
SPACY_MODELS = {
    "en_core_web_sm": SPACY_MODEL,
    "de_core_news_sm": Package(
        "spacy-model-de_core_news_sm",
        "3.8.0",
        "noarch",
        "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
        "site-packages/de_core_news_sm/de_core_news_sm-3.8.0",
    ),
}
_CORPORA = (
    "abc brown gutenberg inaugural masc_tagged movie_reviews names omw-1.4 reuters state_union "
    "stopwords webtext wordnet"
)
NLTK_DATA = Package(
    "nltk_data",
    "2022.05.27",
    "linux-64",  # data only, so it serves every platform
    "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    "nltk_data",
    tuple(f"corpora/{name}/" for name in _CORPORA.split()),
)


def spacy_model(name: str = "en_core_web_sm") -> Path:
    """Return the folder to give to `spacy.load`, fetching the model if it is not cached."""
    return install(SPACY_MODELS[name])


def nltk_corpus(name: str) -> Path:
    """Return the folder of one NLTK corpus, such as `wordnet`, fetching it if it is not cached."""
    return install(NLTK_DATA) / "corpora" / name


def install(package: Package) -> Path:
    """Return the folder of a package in the cache, first downloading and unpacking it if need be.

    Raises:
        AficionadosError: If the download fails, or has the wrong checksum.
    """
    folder = cache_dir() / "resources" / f"{package.name}-{package.version}"
    if folder.is_dir():
        return folder
    make_folder(folder.parent)
    # The lock keeps two workers from fetching half a gigabyte each.
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            archive = _download(package, folder.parent)
            with atomic_folder(folder) as scratch:
                _unpack(package, archive, scratch)
            archive.unlink()
    return folder


def _download(package: Package, folder: Path) -> Path:
    for kept in folder.glob(f"{package.name}-{package.version}-*"):
        if sha256(kept) == package.sha256:
            return kept
    notice(f"Fetching {package.name} {package.version} from conda-forge.")
    require("rattler", "resources")
    try:
        # In a thread of its own, since a notebook already runs an event loop in this one.
        # Its threads are daemons, so Ctrl-C does not wait for the download.
        with ThreadPool(1) as pool:
            archive = pool.apply(asyncio.run, [_fetch(package, folder)])
    except Exception as error:  # rattler's errors share no base class
        raise AficionadosError(
            f"Cannot fetch {package.name} {package.version} from conda-forge: {error}"
        ) from error
    if sha256(archive) != package.sha256:
        archive.unlink()
        raise AficionadosError(f"The download of {package.name} failed its checksum. Try again.")
    return archive


async def _fetch(package: Package, folder: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer
    from tqdm.utils import CallbackIOWrapper

    found = await Gateway().query(
        ["conda-forge"],
        [package.platform],  # type: ignore[list-item]
        [f"{package.name} =={package.version}"],
        recursive=False,
    )
    for record in (record for records in found for record in records):
        if record.sha256 == bytes.fromhex(package.sha256):
            archive = folder / record.file_name
            with archive.open("wb") as file, progress(None, "Fetching", record.size, "B") as bar:
                await download_to_writer(
                    Client(), record.url, CallbackIOWrapper(bar.update, file, "write")
                )
            return archive
    raise LookupError("the channel has no build with the pinned checksum")


def _unpack(package: Package, archive: Path, target: Path) -> None:
    if archive.suffix == ".conda":
        from rattler.package_streaming import extract

        with scratch_in(target.parent) as whole:
            extract(archive, whole)
            for child in (whole / package.root).iterdir():
                child.rename(target / child.name)
    else:
        _unpack_kept(package, archive, target)


def _unpack_kept(package: Package, archive: Path, target: Path) -> None:
    # Python's own bz2 takes several times as long, and uses one core.
    bzip2 = require("indexed_bzip2", "resources")
    with (
        bzip2.open(str(archive), parallelization=min(_THREADS, os.cpu_count() or 1)) as file,
        tarfile.open(fileobj=file, mode="r:") as members,
        progress(None, "Unpacking", archive.stat().st_size, "B") as bar,
    ):
        for member in members:
            name = member.name.partition(f"{package.root}/")[2]
            inside = (target / name).resolve().is_relative_to(target.resolve())
            # Copied rather than extracted: safe extraction came only with Python 3.11.4.
            if member.isfile() and name and inside and name.startswith(package.keep):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                with (target / name).open("wb") as copy:
                    shutil.copyfileobj(cast(BinaryIO, members.extractfile(member)), copy)
            bar.update(file.tell_compressed() // 8 - bar.n)  # it counts bits

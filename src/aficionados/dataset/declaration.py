"""What a dataset declares. Building, publishing, the pipeline and the docs all follow from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

Mirror = str | Path | None  # a folder or URL with the raw files; None for the usual source


class RemoteFile(NamedTuple):
    """A raw file on GitHub, pinned by its hash.

    Attributes:
        path: The file's path within its repository.
        sha256: The hash that a download must have.
        repository: `OWNER/REPOSITORY`, or empty for the repository of Novel Aficionados' authors.
        commit: The commit of `repository`.
    """

    path: str
    sha256: str
    repository: str = ""
    commit: str = ""

    @property
    def in_mirror(self) -> str:
        """The file's path within a mirror."""
        return f"{self.repository}/{self.path}".lstrip("/")


class PublicCopy(NamedTuple):
    """How to publish a dataset that holds text which may not be passed on.

    Attributes:
        source: The name of the built dataset that the copy is made from.
        write: Takes that dataset's folder, and the folder to write the copy in.
    """

    source: str
    write: Callable[[Path, Path], None]


@dataclass(frozen=True)
class Dataset:
    """One dataset. Its subpackage holds this declaration, `card.md`, and frozen items in `data/`.

    Attributes:
        name: The name of its folder, and of its repository on the Hub.
        version: The version of its frozen items. Published items never change, so raise the
            version before you freeze other items.
        title: Its name in prose.
        about: What it holds, in one sentence of plain text.
        size: How much it holds, in a few words.
        terms: Its licences, in brief. The card gives them in full.
        config: The config that examples load, from its `test` split.
        write: Builds the dataset in the given folder, with raw files from the given mirror.
        files: Lists the raw files that `write` fetches.
        books: For annotated novels, gives each novel as an `annotate.Book`, from the given mirror.
        annotation: For annotated novels, the file of their frozen annotation.
        card: The subpackage that holds its `card.md`, if that is not named after the dataset.
        default: Whether `aficionados build` makes it when no dataset is named.
        public: Whether `aficionados publish` may upload it.
        public_copy: How to make the copy to upload, if the built folder may not be passed on.
    """

    name: str
    version: str
    title: str
    about: str
    size: str
    terms: str
    config: str
    write: Callable[[Path, Mirror], None]
    files: Callable[[], Sequence[RemoteFile]] = list
    books: Callable[[Mirror], Sequence[Any]] | None = None
    annotation: Path | None = None
    card: str | None = None
    default: bool = False
    public: bool = True
    public_copy: PublicCopy | None = None

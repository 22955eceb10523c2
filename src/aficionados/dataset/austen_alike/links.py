"""Link each of the critics' characters to one of our entities. The links are model-labelled."""

from collections.abc import Iterable
from typing import NamedTuple

from aficionados.dataset.austen_alike.repository import TABLES
from aficionados.plumbing.sheets import read_sheet


class CharacterLink(NamedTuple):
    """One of the critics' characters, and the entity of our annotation that it is."""

    character: str  # as the table of pair counts has it
    also_written: str  # in the repository's other files, where they differ
    work_id: int
    label: str  # empty if the character cannot be linked
    note: str  # why not, or what a reader should know of the link


def read_links() -> list[CharacterLink]:
    """Read the package's table `links.tsv`."""
    return [
        CharacterLink(r["character"], r["also_written"], int(r["work_id"]), r["label"], r["note"])
        for _, r in read_sheet(TABLES / "links.tsv", CharacterLink._fields)
    ]


def spellings(links: Iterable[CharacterLink]) -> dict[str, str]:
    """Map a name in any of the repository's files to the one in its pair counts."""
    return {
        name: link.character
        for link in links
        for name in (link.character, link.also_written)
        if name
    }


def names_in_test(links: Iterable[CharacterLink]) -> dict[str, str]:
    """Map each linked name to the first name that is linked to the same entity."""
    first: dict[tuple[int, str], str] = {}
    return {
        link.character: first.setdefault((link.work_id, link.label), link.character)
        for link in links
        if link.label
    }

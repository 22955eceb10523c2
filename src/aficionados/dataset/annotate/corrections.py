"""What rules cannot know about the catalogue's casts: `data/cast_corrections.tsv`, model-labelled.

Rows apply in order. docs/annotation.md explains each action.
"""

from collections.abc import Iterable
from typing import NamedTuple

from aficionados.dataset.annotate.cast import Character
from aficionados.dataset.annotate.evidence import Usage
from aficionados.dataset.annotate.lexicon import table
from aficionados.dataset.annotate.names import Name, parse_name
from aficionados.errors import unknown
from aficionados.progress import notice

ACTIONS = ("join", "move", "split", "unsure", "minor", "thing", "page")


class Correction(NamedTuple):
    action: str
    names: list[Name]


def read_corrections(work_id: int) -> list[Correction]:
    corrections = []
    for work, action, names in table("cast_corrections.tsv"):
        if action not in ACTIONS:
            raise unknown("action in cast_corrections.tsv", action, ACTIONS)
        if int(work) == work_id:
            corrections.append(Correction(action, [parse_name(n) for n in names.split(";")]))
    return corrections


def owner(cast: Iterable[Character], name: Name) -> Character | None:
    """The character that holds most of a name's spans."""
    holders = [character for character in cast if character.spans.get(name)]
    return max(holders, key=lambda character: len(character.spans[name]), default=None)


def correct(
    cast: list[Character],
    persons: set[Name],
    usages: dict[Name, Usage],
    corrections: Iterable[Correction],
) -> None:
    """Change `cast` and `persons` in place."""

    def release(name: Name) -> None:
        persons.add(name)
        for character in cast:
            character.spans.pop(name, None)

    for action, wanted in corrections:
        if action == "page":
            continue
        names = [name for name in wanted if name in usages]
        for name in (name for name in wanted if name not in usages):
            notice(f"A correction names {' '.join((name.title, *name.words))!r}, which is absent.")
        if action in ("unsure", "minor", "thing"):
            for name in names:
                holder = owner(cast, name) if action != "unsure" else None
                for alias in list(holder.spans) if holder else [name]:
                    if holder:
                        del holder.spans[alias]
                    else:
                        release(alias)
                    if action == "thing":
                        persons.discard(alias)
        elif names:
            target = owner(cast, names[0]) if action != "split" else None
            if target is None:
                target = Character()
                cast.append(target)
            target.confirmed = True
            for name in names:
                holder = owner(cast, name) if action == "join" else None
                if holder is None:
                    release(name)
                    target.add(name, usages[name].spans)
                elif holder is not target:
                    target.absorb(holder)

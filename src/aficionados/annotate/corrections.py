"""Apply a dataset's corrections to a cast, for what rules cannot know.

Each dataset has a `cast_corrections.tsv`, which is model-labelled. Its columns are `work_id`,
`action`, `names` and `sentences`. Rows apply in order, and `names` are separated by semicolons.
The actions are:

- join: the characters that have these names are one. With a single name, it is a character.
- move: the later names, without their other aliases, go to the first name's character.
- split: these names form a character of their own.
- unsure: these names are hidden, but belong to nobody.
- minor: the characters that have these names are hidden, but not listed.
- thing: they are not people.
- page: on the page, the later names mean the first.

`sentences`, such as 0-3376, limits a move or an unsure to that range of indices, without its end.
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aficionados.annotate.character import Character
from aficionados.annotate.evidence import Usage
from aficionados.annotate.names import Name, parse_name
from aficionados.core.language import ENGLISH, Language
from aficionados.plumbing.errors import unknown
from aficionados.plumbing.progress import notice

ACTIONS = ("join", "move", "split", "unsure", "minor", "thing", "page")
_CATALOGUE = Path(__file__).parent / "data" / "cast_corrections.tsv"


class Correction(NamedTuple):
    """One row of a table of corrections."""

    action: str
    names: list[Name]
    sentences: range = range(sys.maxsize)  # where `move` and `unsure` apply


def read_corrections(
    work_id: int, table: Path = _CATALOGUE, language: Language = ENGLISH
) -> list[Correction]:
    """Read one work's rows of a dataset's table of corrections."""
    corrections = []
    for line in table.read_text(encoding="utf-8").splitlines()[1:]:
        work, action, names, *limits = line.split("\t")
        if action not in ACTIONS:
            raise unknown(f"action in {table.name}", action, ACTIONS)
        if int(work) == work_id:
            ranges = (range(*map(int, limit.split("-"))) for limit in limits if limit)
            parsed = [parse_name(name, language) for name in names.split(";")]
            corrections.append(Correction(action, parsed, *ranges))
    return corrections


def owner(cast: Iterable[Character], name: Name) -> Character | None:
    """Return the character that holds most of a name's spans, if any holds one."""
    holders = [character for character in cast if name in character.spans]
    return max(holders, key=lambda character: len(character.spans[name]), default=None)


def correct(
    cast: list[Character],
    persons: set[Name],
    usages: dict[Name, Usage],
    corrections: Iterable[Correction],
) -> None:
    """Apply corrections in order, changing `cast` and `persons` in place."""

    def give(name: Name, target: Character | None, sentences: range = range(sys.maxsize)) -> None:
        persons.add(name)
        for character in cast:
            character.remove(name, sentences)
        spans = [span for span in usages[name].spans if span.sentence in sentences]
        if target is not None and spans:
            target.add(name, spans)

    for action, wanted, sentences in corrections:
        if action == "page":
            continue
        for name in (name for name in wanted if name not in usages):
            notice(f"A correction names {' '.join((name.title, *name.words))!r}, which is absent.")
        names = [name for name in wanted if name in usages]
        if action == "unsure":
            for name in names:
                give(name, None, sentences)
        elif action in ("minor", "thing"):
            for name in names:
                dropped = owner(cast, name) or Character({name: []})
                if action == "thing":
                    persons.difference_update(dropped.spans)
                dropped.spans = {}
        elif names:
            target = owner(cast, names[0]) if action != "split" else None
            if target is None:
                cast.append(target := Character())
                give(names[0], target)
            target.confirmed = True
            for name in names[1:]:
                holder = owner(cast, name) if action == "join" else None
                if holder is None:
                    give(name, target, sentences)
                elif holder is not target:
                    target.absorb(holder)

"""Build `austen_alike` from the repository's files and the frozen annotation."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from aficionados.annotate import Book
from aficionados.annotate.corrections import read_corrections
from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.core.selection import Selector
from aficionados.dataset import frozen
from aficionados.dataset.austen_alike import critics, repository, schema
from aficionados.dataset.austen_alike.links import (
    CharacterLink,
    names_in_test,
    read_links,
    spellings,
)
from aficionados.dataset.austen_alike.paper import paper_means, read_paper_scores
from aficionados.dataset.novels import write_novels
from aficionados.dataset.tables import claim_dataset_folder
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import OutputFolder, read_text

NAME, VERSION = "austen_alike", "1"
ANNOTATION = repository.TABLES / f"{NAME}-{VERSION}.zip"
# As many contexts as the Doppelgänger test shows of a character's two halves.
SHOWN = Protocol.named("standard", contexts=40)
_SOURCES = (
    repository.LICENCE,
    repository.ALIASES,
    repository.PAIR_COUNTS,
    repository.PAPER_RESULTS,
    repository.ROLES,
    repository.SOCIAL_FACTS,
)


def books(mirror: str | Path | None = None) -> list[Book]:
    """Give the six novels as the annotator takes them, with their corrections."""
    table = repository.TABLES / "cast_corrections.tsv"
    return [
        Book(*texts, corrections=tuple(read_corrections(texts.info.work_id, table)))
        for texts in repository.novel_texts(mirror)
    ]


def write(folder: Path, mirror: str | Path | None = None) -> None:
    """Build the dataset, fetching the files that are not cached."""
    output = claim_dataset_folder(folder)
    works = [frozen.thaw(ANNOTATION, *texts) for texts in repository.novel_texts(mirror)]
    sources = {path: repository.fetched(path, mirror) for path in _SOURCES}
    write_linked(output, works, read_links(), sources)


def write_linked(
    folder: Path | OutputFolder,
    works: Sequence[Work],
    links: Sequence[CharacterLink],
    sources: Mapping[str, Path],
) -> None:
    """Write the novels with the critics' tables, joined through `links`.

    `sources` gives the local file for each of the repository's paths.
    """
    names = spellings(links)
    characters = list(_character_rows(works, links, sources))
    scores = read_paper_scores(sources[repository.PAPER_RESULTS], names)
    rows = {
        schema.CHARACTERS: characters,
        schema.PAIR_COUNTS: critics.read_pair_counts(sources[repository.PAIR_COUNTS], names),
        schema.CHARACTER_CONTEXTS: [row for w in works for row in _context_rows(w, characters)],
        schema.PAPER_RESULTS: paper_means(scores),
    }
    write_novels(
        folder,
        works,
        NAME,
        VERSION,
        extra_files={"LICENSE-AustenAlike.txt": read_text(sources[repository.LICENCE])},
        note=_describe_links(works, links),
        extra_tables={config: {"test": config.table(some)} for config, some in rows.items()},
    )


def _character_rows(
    works: Sequence[Work], links: Sequence[CharacterLink], sources: Mapping[str, Path]
) -> Iterator[dict[str, Any]]:
    names, tested_as = spellings(links), names_in_test(links)
    roles = critics.read_roles(sources[repository.ROLES], names)
    aliases = critics.read_aliases(sources[repository.ALIASES], names)
    facts = critics.read_social_facts(sources[repository.SOCIAL_FACTS], names)
    mentions = {
        (work.info.work_id, entity.label): entity.mentions
        for work in works
        for entity in work.entities
        if entity.category == "proper"
    }
    for link in links:
        if link.label and (link.work_id, link.label) not in mentions:
            raise AficionadosError(
                f"{link.character} is linked to {link.label}, which is no character of work "
                f"{link.work_id}. Make links.tsv agree with the frozen annotation."
            )
        yield {
            "character": link.character,
            "work_id": link.work_id,
            "label": link.label or None,
            "tested_as": tested_as.get(link.character),
            "mentions": mentions.get((link.work_id, link.label)),
            "note": link.note,
            "roles": roles.get(link.character, []),
            "aliases": aliases.get(link.character, []),
            **facts.get(link.character, {}),
        }


def _context_rows(work: Work, characters: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    selector = Selector(work)
    sentences = selector.mentions("novel", SHOWN)
    for row in characters:
        if row["work_id"] == work.info.work_id and row["tested_as"] == row["character"]:
            key = ("proper", row["label"])
            for context in selector.contexts(key, sentences[key], SHOWN):
                yield {
                    "character": row["character"],
                    "work_id": row["work_id"],
                    "text": context.text,
                    "start": context.start,
                    "end": context.end,
                }


def _describe_links(works: Sequence[Work], links: Sequence[CharacterLink]) -> str:
    """Describe the links for the card, so that the card cannot disagree with the table."""
    titles = {work.info.work_id: work.info.title for work in works}
    tested_as = names_in_test(links)
    lines = [
        f"Of the critics' {len(links)} names, {len(tested_as)} are linked, to "
        f"{len(set(tested_as.values()))} characters. These are unlinked, or need a note:",
        "",
        "| Name | Novel | Linked | Note |",
        "|---|---|---|---|",
    ]
    lines += [
        f"| {link.character} | *{titles[link.work_id]}* | {'yes' if link.label else 'no'} "
        f"| {link.note} |"
        for link in sorted(links, key=lambda link: bool(link.label))
        if link.note
    ]
    return "\n".join(lines)

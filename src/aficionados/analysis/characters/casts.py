"""Reads each book's characters with their sentences, and embeds them with a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.running.planning import novels_folder
from aficionados.benchmark.tasks import task_names
from aficionados.benchmark.vectors import Matrix, lengths, narrow, stack
from aficionados.core.context import Context
from aficionados.core.protocols import Protocol
from aficionados.core.records import Entity, Work, WorkInfo
from aficionados.core.selection import Selector, pick
from aficionados.dataset.novels import read_infos, read_works
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import notice, progress

Folders = str | Path | Sequence[str | Path] | None


@dataclass(frozen=True)
class EmbeddedCharacter:
    """One character, with sentences from all through its book."""

    entity: Entity
    sentences: list[str]
    contexts: list[Context]  # the same, with its name masked and other names hidden


@dataclass(frozen=True)
class BookCast:
    """One book's characters. `dataset` tells its dataset from the others that were read."""

    dataset: str
    info: WorkInfo
    characters: list[EmbeddedCharacter]


def read_casts(data: Folders, works: Sequence[int] | None, contexts: int | str) -> list[BookCast]:
    """Read the characters of each book in one or more datasets.

    Args:
        data: The datasets, or None for the one that `build` made.
        works: The ids of the works to read. None reads all but second editions and works that claim
            copyright.
        contexts: How many sentences to take for each character, or "all".
    """
    protocol = Protocol.named("standard", contexts)
    named = [data] if isinstance(data, str | Path) else data or ()
    given = list(map(novels_folder, named)) or [novels_folder(None)]
    folders = list({folder.resolve(): folder for folder in given}.values())
    names = {folder: folder.resolve().name for folder in folders}
    if len(set(names.values())) < len(names):
        names = {folder: folder.as_posix() for folder in folders}
    infos = {folder: read_infos(folder) for folder in folders}
    known = [info.work_id for some in infos.values() for info in some]
    for work in works or ():
        if work not in known:
            raise unknown("work", work, known)
    casts = []
    for folder, some in infos.items():
        chosen = [i for i in some if (i.work_id in works if works else protocol.uses(i))]
        for book in progress(read_works(folder, chosen), "Reading", len(chosen), "work"):
            if characters := list(_characters(book, protocol)):
                casts.append(BookCast(names[folder], book.info, characters))
    if not casts:
        raise AficionadosError("These books have no listed character.")
    return casts


def _characters(work: Work, protocol: Protocol) -> Iterator[EmbeddedCharacter]:
    selector = Selector(work)
    mentions = selector.mentions("novel", protocol)
    for entity in work.entities:
        key = (entity.category, entity.label)
        if entity.category == "proper" and len(mentions.get(key, ())):
            sentences = [work.novel[n].text for n in pick(mentions[key].tolist(), protocol)]
            yield EmbeddedCharacter(
                entity, sentences, selector.contexts(key, mentions[key], protocol)
            )


def character_encoder(model: object, cache: bool) -> Encoder:
    """Load a model for embedding characters, and refuse one that cannot do that."""
    loaded = load_model(model)
    if not set(loaded.tasks) & set(task_names(masked=True)):
        raise AficionadosError(f"{loaded.info.name} takes phrases only, and not characters.")
    return Encoder(loaded, cache=cache)


def embed_casts(
    encoder: Encoder, casts: Sequence[BookCast], centred: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Embed every character, and if `centred`, centre the vectors within each book.

    Returns:
        A matrix with a row for each character, and the model's dimension behind each of its
        columns. A sparse model loses the dimensions that no character uses.
    """
    name, was_stale = encoder.model.info.name, encoder.stale
    blocks: list[Matrix] = []
    for cast in progress(casts, name, unit="work"):
        blocks += encoder.encode([[character.contexts for character in cast.characters]])
        if encoder.stale and not was_stale:  # what the cache gave before is suspect too
            return embed_casts(encoder, casts, centred)
    joined = stack(blocks).astype(np.float32)
    if isinstance(joined, np.ndarray):
        rows, columns = joined, np.arange(joined.shape[1])
    else:
        narrowed, columns = narrow(joined)
        rows = narrowed.toarray()
    if centred:
        for block in np.split(rows, np.cumsum([len(cast.characters) for cast in casts])[:-1]):
            _centre(block)
    if empty := int((~rows.any(axis=1)).sum()):
        notice(
            f"{empty} of {len(rows)} characters have a vector of zeros: {name} knew none of their "
            "words, or they are no different from the mean of their book."
        )
    return rows, columns


def _centre(rows: np.ndarray) -> None:
    """Scale rows to unit length and subtract their mean, in place. Rows of zeros stay so."""
    sizes = lengths(rows)
    if (known := sizes > 0).any():
        units = rows[known] / sizes[known, None]
        units -= units.mean(axis=0)
        rows[known] = units * (lengths(units) > 1e-6)[:, None]  # less is only rounding

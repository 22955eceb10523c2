"""Each book's characters, with what a model is shown of them and the vectors that it gives."""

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
class Portrayal:
    """One character, in sentences from all through its book."""

    entity: Entity
    sentences: list[str]
    contexts: list[Context]  # the same, with its name masked and other names hidden


@dataclass(frozen=True)
class BookCast:
    dataset: str
    info: WorkInfo
    characters: list[Portrayal]


def read_casts(data: Folders, works: Sequence[int] | None, contexts: int | str) -> list[BookCast]:
    """Unless `works` names them, second editions and works that claim copyright are left out."""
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
            if characters := list(_portrayals(book, protocol)):
                casts.append(BookCast(names[folder], book.info, characters))
    if not casts:
        raise AficionadosError("These books have no listed character.")
    return casts


def _portrayals(work: Work, protocol: Protocol) -> Iterator[Portrayal]:
    selector = Selector(work)
    mentions = selector.mentions("novel", protocol)
    for entity in work.entities:
        key = (entity.category, entity.label)
        if entity.category == "proper" and len(mentions.get(key, ())):
            sentences = [work.novel[n].text for n in pick(mentions[key].tolist(), protocol)]
            yield Portrayal(entity, sentences, selector.contexts(key, mentions[key], protocol))


def character_encoder(model: object, cache: bool) -> Encoder:
    loaded = load_model(model)
    if not set(loaded.tasks) & set(task_names(masked=True)):
        raise AficionadosError(f"{loaded.info.name} takes phrases only, and not characters.")
    return Encoder(loaded, cache=cache)


def embed_casts(
    encoder: Encoder, casts: Sequence[BookCast], centred: bool
) -> tuple[np.ndarray, np.ndarray]:
    """A row for each character, and which of the model's columns they keep.

    A sparse model loses the columns that no character uses.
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
    """In place, as the harness centres: unit length, less the mean. Zeros stay as they are."""
    sizes = lengths(rows)
    if (known := sizes > 0).any():
        units = rows[known] / sizes[known, None]
        units -= units.mean(axis=0)
        rows[known] = units * (lengths(units) > 1e-6)[:, None]  # less is only rounding

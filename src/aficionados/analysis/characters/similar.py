"""Finds the characters of other books that are most like a given one."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from aficionados.analysis.characters.casts import (
    BookCast,
    EmbeddedCharacter,
    Folders,
    character_encoder,
    embed_casts,
    read_casts,
)
from aficionados.analysis.characters.vectors import describe
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.vectors import cosines, dense
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import notice


class Member(NamedTuple):
    """A character, with the cast that it belongs to."""

    cast: BookCast
    character: EmbeddedCharacter


def similar_characters(
    model: object,
    character: str,
    *,
    work: int | None = None,
    data: Folders = None,
    top: int = 10,
    sentences: int = 2,
    centred: bool = True,
    contexts: int | str = 40,
    cache: bool = True,
) -> pd.DataFrame:
    """Find the characters of other books whose vectors are nearest to one character's.

    Args:
        model: A model that gives vectors, as for `load_model`.
        character: The character's label, such as "mr_darcy", or one of its aliases.
        work: The id of its work, if several books have that name. Where datasets share the id, the
            first that has the character is meant.
        data: A dataset of novels, or several. The default is the one that `build` made.
        top: How many matches to return.
        sentences: How many sentences to return from each side of a match.
        centred: Scale each vector to unit length, and subtract the mean of its book's vectors.
        contexts: How many of a character's sentences the model is shown, or "all".
        cache: Keep vectors on disk, if the model states its revision.

    Returns:
        A row for each match, best first, with `dataset`, `work_id`, `title`, `label`, `mentions`
        and the cosine as `similarity`. `sentences` holds the match's sentences that are nearest to
        the given character, and `query_sentences` the given character's that are nearest to the
        match.

    Raises:
        AficionadosError: The character is unknown or ambiguous, or there is no other book.
    """
    if top < 1 or sentences < 0:
        raise AficionadosError("Ask for at least one match, and for no sentences or more.")
    casts = read_casts(data, None, contexts)
    members = [Member(cast, each) for cast in casts for each in cast.characters]
    query = _find(members, character, work)
    if len(casts) < 2:
        raise AficionadosError("There is no other book to look in. Name a second dataset too.")
    encoder = character_encoder(model, cache)
    rows, columns = embed_casts(encoder, casts, centred)
    if not rows[query].any():
        raise AficionadosError(f"{character} has a vector of zeros, which is like no other.")
    lengths = np.linalg.norm(rows, axis=1)
    others = np.flatnonzero(
        [cast is not members[query].cast for cast, _ in members] & (lengths > 0)
    )
    similarity = (rows @ rows[query])[others] / lengths[others] / lengths[query]
    order = np.argsort(-similarity, kind="stable")[:top]
    best = others[order]

    def nearest(owner: int, compared: Sequence[int]) -> list[list[str]]:
        if not sentences or not compared:
            return [[] for _ in compared]
        closeness = cosines(rows[compared], _by_sentence(encoder, members[owner], columns))
        texts = members[owner].character.sentences
        ranked = np.argsort(-closeness, kind="stable")
        return [list(dict.fromkeys(texts[n] for n in row))[:sentences] for row in ranked]

    table = describe(casts).iloc[best].reset_index(drop=True)
    return table.assign(
        similarity=similarity[order].astype(float),
        sentences=[nearest(match, [query])[0] for match in best],
        query_sentences=nearest(query, best.tolist()),
    )


def _find(members: Sequence[Member], name: str, work: int | None) -> int:
    """Return the index of the member that a name means. A label wins over an alias."""

    def plain(text: str) -> str:
        return "_".join(normalize("NFC", text).casefold().replace(".", " ").split())

    several_datasets = len({cast.dataset for cast, _ in members}) > 1

    def place(number: int) -> str:
        cast, character = members[number]
        dataset = f" of {cast.dataset}" if several_datasets else ""
        return f"{character.entity.label} in work {cast.info.work_id}{dataset}"

    within = {n: m for n, m in enumerate(members) if work in (None, m.cast.info.work_id)}
    if not within:
        raise unknown("work", work, dict.fromkeys(cast.info.work_id for cast, _ in members))
    labels = {n: character.entity.label for n, (_, character) in within.items()}
    found = [n for n in within if labels[n] == plain(name)] or [
        n for n in within if plain(name) in map(plain, within[n].character.entity.aliases)
    ]
    if not found and work is None:
        raise AficionadosError(f"No book has a character {name!r}. Name a work to list its cast.")
    if not found:
        raise unknown("character", name, labels.values())
    if work is not None:
        found = [n for n in found if within[n].cast is within[found[0]].cast]
    if len(found) > 1:
        choices = ", or ".join(map(place, found))
        raise AficionadosError(
            f"{name} may be {choices}. Give a label and its work. "
            "If two datasets have that work, name first the one that you mean."
        )
    if several_datasets:
        notice(f"Characters like {place(found[0])}:")
    return found[0]


def _by_sentence(encoder: Encoder, member: Member, columns: np.ndarray) -> np.ndarray:
    """Embed each of a character's sentences.

    A model that embeds a whole cast at once is shown the other characters' sentences too.
    """
    cast, character = member
    company = [c for c in cast.characters if encoder.model.grouped and c is not character]
    shown = [context for each in (character, *company) for context in each.contexts]
    return dense(encoder.embed(shown)[: len(character.contexts)][:, columns])

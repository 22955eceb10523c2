"""The characters of other books that are most like a given one."""

from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
import pandas as pd

from aficionados.analysis.characters.casts import (
    BookCast,
    Folders,
    Portrayal,
    character_encoder,
    embed_casts,
    read_casts,
)
from aficionados.analysis.characters.vectors import describe
from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.vectors import cosines
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import notice

Member = tuple[BookCast, Portrayal]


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
    """The `top` matches, best first, with their cosine as `similarity`.

    `character` is a label or an alias, and `work` says whose it is if several books have one.
    A match's `sentences` are those of its own that are nearest to the given character's vector,
    and `query_sentences` are the given character's that are nearest to the match's. The other
    arguments and columns are those of `character_vectors`.
    """
    if top < 1 or sentences < 0:
        raise AficionadosError("Ask for at least one match, and for no sentences or more.")
    casts = read_casts(data, None, contexts)
    members = [(cast, portrayal) for cast in casts for portrayal in cast.characters]
    query = _find(members, character, work)
    if len(casts) < 2:
        raise AficionadosError("There is no other book to look in. Name a second dataset too.")
    encoder = character_encoder(model, cache)
    rows, columns = embed_casts(encoder, casts, centred)
    if not rows[query].any():
        raise AficionadosError(f"{character} has a vector of zeros, which is like no other.")
    lengths = np.linalg.norm(rows, axis=1)
    others = np.flatnonzero([cast is not members[query][0] for cast, _ in members] & (lengths > 0))
    similarity = (rows @ rows[query])[others] / lengths[others] / lengths[query]
    order = np.argsort(-similarity, kind="stable")[:top]
    best = others[order]

    def nearest(speaker: int, listeners: Sequence[int]) -> list[list[str]]:
        if not sentences or not listeners:
            return [[] for _ in listeners]
        closeness = cosines(rows[listeners], _by_sentence(encoder, members[speaker], columns))
        texts = members[speaker][1].sentences
        ranked = np.argsort(-closeness, kind="stable")
        return [list(dict.fromkeys(texts[n] for n in row))[:sentences] for row in ranked]

    table = describe(casts).iloc[best].reset_index(drop=True)
    return table.assign(
        similarity=similarity[order].astype(float),
        sentences=[nearest(match, [query])[0] for match in best],
        query_sentences=nearest(query, best.tolist()),
    )


def _find(members: Sequence[Member], name: str, work: int | None) -> int:
    """A label wins over an alias. Of datasets that share a work's number, the first wins."""

    def plain(text: str) -> str:
        return "_".join(normalize("NFC", text).casefold().replace(".", " ").split())

    several_datasets = len({cast.dataset for cast, _ in members}) > 1

    def place(number: int) -> str:
        cast, portrayal = members[number]
        dataset = f" of {cast.dataset}" if several_datasets else ""
        return f"{portrayal.entity.label} in work {cast.info.work_id}{dataset}"

    within = {n: m for n, m in enumerate(members) if work in (None, m[0].info.work_id)}
    if not within:
        raise unknown("work", work, dict.fromkeys(cast.info.work_id for cast, _ in members))
    labels = {n: portrayal.entity.label for n, (_, portrayal) in within.items()}
    found = [n for n in within if labels[n] == plain(name)] or [
        n for n in within if plain(name) in map(plain, within[n][1].entity.aliases)
    ]
    if not found and work is None:
        raise AficionadosError(f"No book has a character {name!r}. Name a work to list its cast.")
    if not found:
        raise unknown("character", name, labels.values())
    if work is not None:
        found = [n for n in found if within[n][0] is within[found[0]][0]]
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
    """A model that sees a whole cast at once gets the others' sentences too."""
    cast, portrayal = member
    company = [c for c in cast.characters if encoder.model.grouped and c is not portrayal]
    shown = [context for each in (portrayal, *company) for context in each.contexts]
    rows = encoder.embed(shown)[: len(portrayal.contexts)][:, columns]
    return rows if isinstance(rows, np.ndarray) else rows.toarray()

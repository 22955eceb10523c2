"""The novels that the items point into: ELTeC's, and those of `novel_aficionados`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aficionados.core.protocols import Protocol
from aficionados.dataset import eltec
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.covert_event_2.items import RivalledEvent
from aficionados.dataset.declaration import RemoteFile
from aficionados.dataset.eltec.novels import story
from aficionados.dataset.metonymy.covert_items import checksum
from aficionados.dataset.sources import fetch
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.plumbing.progress import progress
from aficionados.text import sentence_text


def files() -> list[RemoteFile]:
    """List the raw files of every novel that an item may quote."""
    return [*eltec.files(), *_plain_files().values()]


def titles() -> dict[int, str]:
    """Give the title of each of those novels, by work id."""
    infos = [entry.info for entry in read_catalog()] + [n.info for n in eltec.read_catalog()]
    return {info.work_id: info.title for info in infos}


def with_sentences(
    items: Sequence[RivalledEvent], mirror: str | Path | None = None
) -> Iterator[tuple[RivalledEvent, str]]:
    """Yield each item with its sentence, reading one work at a time."""
    plain, tei = _plain_files(), {novel.info.work_id: novel for novel in eltec.read_catalog()}
    for work in progress(sorted({item.work_id for item in items}), "Reading", unit="work"):
        source = story(tei[work], mirror) if work in tei else read_text(fetch(plain[work], mirror))
        for item in (item for item in items if item.work_id == work):
            sentence = sentence_text(source, item.source_start, item.source_end)
            if checksum(sentence) != item.checksum:
                raise AficionadosError(
                    f"Work {work} lacks the sentence of covert event {item.item_id}. "
                    "Reinstall the package."
                )
            yield item, sentence


def _plain_files() -> dict[int, RemoteFile]:
    return {e.info.work_id: e.files["novel"] for e in read_catalog() if Protocol().uses(e.info)}

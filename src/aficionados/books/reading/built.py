"""Reading pages for a dataset that is already written."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from aficionados.books.reading import page
from aficionados.books.reading.outline import outline
from aficionados.core.records import Work, WorkInfo
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.sources import fetch, sample_sources
from aficionados.dataset.tables import read_manifest
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.files import cache_dir, read_text, write_text
from aficionados.plumbing.progress import notice, progress
from aficionados.text import sentence_text
from aficionados.text.formats.edition import Edition
from aficionados.text.formats.tei import read_tei

_LONGEST_FILE_NAME = 60


def write_pages(dataset: Path, output: Path, work_ids: Sequence[int] = ()) -> list[Path]:
    """Write `ID-TITLE.html` in the folder `output` for the given works, or for all."""
    manifest = read_manifest(dataset)
    if output.resolve().is_relative_to(dataset.resolve()):
        raise AficionadosError(f"{output} is part of the dataset. Choose a folder outside it.")
    if output.is_file():
        raise AficionadosError(f"{output} is a file. Choose a folder.")
    infos = {info.work_id: info for info in read_infos(dataset)}
    if missing := [work_id for work_id in work_ids if work_id not in infos]:
        raise unknown("work", missing[0], infos)
    chosen = [infos[work_id] for work_id in dict.fromkeys(work_ids) or infos]
    written = []
    for info in progress(chosen, "Writing pages", unit="work"):
        # The page that `annotate` stored had the user's file to hand, which we have not.
        stored = (dataset / name for name in manifest.files if _is_page_of(name, info))
        if own := next(filter(Path.is_file, stored), None):
            text = read_text(own)
        else:
            (work,) = read_works(dataset, [info])
            text = _render(work, manifest.name)
        title = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", info.title).lower()))
        written.append(output / f"{info.work_id}-{title[:_LONGEST_FILE_NAME]}.html")
        write_text(written[-1], text)
    return written


def _is_page_of(name: str, info: WorkInfo) -> bool:
    in_own_folder = name.startswith(f"{info.work_id}-") and name.endswith(f"/{page.FILE}")
    return name == page.FILE or in_own_folder


def _render(work: Work, dataset: str) -> str:
    remark = "The text that this work was taken from is not known, or its sentences are not in it."
    try:
        for edition in _editions(work.info, dataset):
            ends = work.novel[:1] + work.novel[-1:]
            if all(sentence_text(edition.text, s.start, s.end) == s.text for s in ends):
                return page.render(work, outline(work.novel, edition))
    except AficionadosError as error:
        notice(str(error))
        remark = "The text that this work was taken from could not be fetched."
    notice(f"The page of {work.info.title} cannot show what was left out. {remark}")
    return page.render(work, outline(work.novel, None), remark=remark)


def _editions(info: WorkInfo, dataset: str) -> Iterator[Edition]:
    """The raw file that has the work's hash. `build` leaves those of every dataset in the cache."""
    if (cached := cache_dir() / "raw" / f"{info.sha256}.txt").is_file():
        text = read_text(cached)
        yield read_tei(cached) if text.startswith("<?xml") else Edition(text, story_only=False)
    for entry in read_catalog():
        if entry.files["novel"].sha256 == info.sha256:
            yield Edition(read_text(fetch(entry.files["novel"])), story_only=False)
    for source in sample_sources() if dataset == "sample" else ():
        if source.info.sha256 == info.sha256:
            yield Edition(source.novel, story_only=False)

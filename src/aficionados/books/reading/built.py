"""Reading pages for a dataset that is already written."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from aficionados.books.reading import page
from aficionados.books.reading.outline import outline
from aficionados.core.records import Work, WorkInfo
from aficionados.dataset import dataset_names, get_dataset
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.sources import fetch, sample_sources
from aficionados.dataset.tables import read_manifest
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.files import cache_dir, claim_file, read_text
from aficionados.plumbing.progress import notice, progress
from aficionados.text import sentence_text
from aficionados.text.formats.edition import Edition
from aficionados.text.formats.tei import read_tei

_LONGEST_FILE_NAME = 60


def write_pages(dataset: Path, output: Path, work_ids: Sequence[int] = ()) -> list[Path]:
    """Write a reading page, named `ID-TITLE.html`, for works of a dataset.

    Args:
        dataset: The folder of a dataset of novels.
        output: The folder to write in. Only earlier pages are replaced there.
        work_ids: The works to show. By default, all.

    Returns:
        The pages' paths.
    """
    manifest = read_manifest(dataset)
    if output.resolve().is_relative_to(dataset.resolve()):
        raise AficionadosError(f"{output} is part of the dataset. Choose a folder outside it.")
    if output.is_file():
        raise AficionadosError(f"{output} is a file. Choose a folder.")
    infos = {info.work_id: info for info in read_infos(dataset)}
    if missing := [work_id for work_id in work_ids if work_id not in infos]:
        raise unknown("work", missing[0], infos)
    chosen = [infos[work_id] for work_id in dict.fromkeys(work_ids) or infos]
    claims = [claim_file(output / _file_name(i), "a reading page", page.is_page) for i in chosen]
    for info, claim in progress(
        list(zip(chosen, claims, strict=True)), "Writing pages", unit="work"
    ):
        # The page that `annotate` stored had the user's file to hand, which we have not.
        stored = (dataset / name for name in manifest.files if _is_page_of(name, info))
        if own := next(filter(Path.is_file, stored), None):
            claim.write_text(read_text(own))
        else:
            (work,) = read_works(dataset, [info])
            claim.write_text(_render(work, manifest.name))
    return [output / _file_name(info) for info in chosen]


def _file_name(info: WorkInfo) -> str:
    title = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", info.title).lower()))
    return f"{info.work_id}-{title[:_LONGEST_FILE_NAME]}.html"


def _is_page_of(name: str, info: WorkInfo) -> bool:
    in_own_folder = name.startswith(f"{info.work_id}-") and name.endswith(f"/{page.FILE}")
    return name == page.FILE or in_own_folder


def _render(work: Work, dataset: str) -> str:
    """Make a work's page, with what was left out if its source text can be had."""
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
    """Yield the text of each raw file that has the work's hash, from the cache or fetched."""
    cached = cache_dir() / "raw" / f"{info.sha256}.txt"
    files = get_dataset(dataset).files() if dataset in dataset_names() else ()
    remote = next((file for file in files if file.sha256 == info.sha256), None)
    if remote or cached.is_file():
        path = fetch(remote) if remote else cached
        text = read_text(path)
        yield read_tei(path) if text.lstrip().startswith("<") else Edition(text, story_only=False)
    for source in sample_sources() if dataset == "sample" else ():
        if source.info.sha256 == info.sha256:
            yield Edition(source.novel, story_only=False)

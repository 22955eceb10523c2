"""The four tables of a novel dataset, written from works and read back as works."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, fields
from itertools import pairwise
from pathlib import Path
from typing import Any

import pyarrow as pa

from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.core.protocols import Protocol
from aficionados.core.records import Entity, Mention, Sentence, Work, WorkInfo
from aficionados.core.selection import PARTS, Selector
from aficionados.dataset.schema import CONTEXTS, ENTITIES, SENTENCES, WORKS, WORKS_WITH_LANGUAGE
from aficionados.dataset.tables import (
    Config,
    Manifest,
    claim_dataset_folder,
    read_manifest,
    read_table,
    write_dataset,
)
from aficionados.plumbing.files import OutputFolder
from aficionados.plumbing.progress import progress

Rows = list[dict[str, Any]]

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_POSSESSIVE = re.compile(r"^['’][sS]\b")
_MARKERS = {"proper": "$", "common": "#"}


def write_novels(
    folder: Path | OutputFolder,
    works: Iterable[Work],
    name: str,
    version: str | None = None,
    card: str | None = None,
    extra_files: Mapping[str, str] | None = None,
    note: str = "",
    extra_tables: Mapping[Config, Mapping[str, pa.Table]] | None = None,
) -> None:
    """Write works as a dataset. `card` names the template, by default the dataset's name."""
    output = claim_dataset_folder(folder)
    paper = Protocol.named("paper")
    protocol = paper if name == paper.dataset else Protocol()
    configs = (SENTENCES, WORKS_WITH_LANGUAGE, ENTITIES, CONTEXTS)
    chunks = {config: [config.table([])] for config in configs}
    statistics: Counter[str] = Counter()
    languages = set()
    for work in works:
        languages.add(work.info.language)
        rows = work_rows(work, context_rows(Selector(work), protocol))
        for config in configs:
            chunks[config].append(config.table(rows[config.name]))
        statistics.update(work_statistics(work, rows))
    tables = {}
    for config in configs:
        table = pa.concat_tables(chunks[config])
        if config is WORKS_WITH_LANGUAGE and languages <= {DEFAULT_LANGUAGE}:
            config, table = WORKS, table.drop_columns("language")
        tables[config] = {"test": table}
    write_dataset(
        output,
        Manifest(name=name, kind="novels", version=version, statistics=dict(statistics)),
        {**tables, **(extra_tables or {})},
        card or name,
        extra_files,
        note,
        {"languages": sorted(languages)},
    )


def write_public_novels(source: Path, folder: Path) -> None:
    """Copy a built dataset of novels, without the works whose headers claim copyright."""
    manifest, infos = read_manifest(source), read_infos(source)
    free = [info for info in infos if not info.copyrighted]
    note = ""
    if left_out := [f"*{info.title}* ({info.work_id})" for info in infos if info.copyrighted]:
        note = (
            f"**This copy leaves out {' and '.join(left_out)}**, whose Project Gutenberg headers "
            "claim copyright. Only the `paper` protocol uses them, and it is ranked only with "
            "every work. To build the whole dataset locally, install the Aficionados package and "
            f"run `aficionados build {manifest.name}`."
        )
    works = progress(read_works(source, free), f"Preparing {manifest.name}", len(free), "work")
    write_novels(folder, works, manifest.name, manifest.version, note=note)


def work_rows(work: Work, contexts: Rows) -> dict[str, Rows]:
    """Make one work's rows for each of the four configs, by the config's name."""
    words = sum(len(sentence.text.split()) for sentence in work.novel)
    return {
        SENTENCES.name: _sentence_rows(work),
        WORKS.name: [{**asdict(work.info), "words": words}],
        ENTITIES.name: [_entity_row(work, entity) for entity in work.entities],
        CONTEXTS.name: contexts,
    }


def work_statistics(work: Work, rows: Mapping[str, Rows]) -> dict[str, int]:
    """Count one work's words, sentences, entities, mentions and contexts."""
    listed = Counter(entity.category for entity in work.entities)
    marked = Counter(m.category for sentence in work.novel for m in sentence.mentions)
    return {
        "works": 1,
        "words": rows[WORKS.name][0]["words"],
        "novel_sentences": len(work.novel),
        "wikipedia_sentences": len(work.wikipedia),
        "characters": listed["proper"],
        "character_mentions": marked["proper"],
        "other_name_mentions": marked["person"],
        "nouns": listed["common"],
        "noun_mentions": marked["common"],
        "contexts": len(rows[CONTEXTS.name]),
    }


def marked_text(sentence: Sentence) -> str:
    """Give a sentence in the paper's form: lower case, no punctuation, `$darcy$` and `#hound#`."""
    if sentence.marked is not None:
        return sentence.marked

    def plain(start: int, end: int | None) -> list[str]:
        between = _POSSESSIVE.sub("", sentence.text[start:end], count=1)
        return [word.lower().replace("'", "").replace("’", "") for word in _WORD.findall(between)]

    words, done = [], 0
    for mention in sentence.mentions:
        if marker := _MARKERS.get(mention.category):
            words += [*plain(done, mention.start), f"{marker}{mention.label}{marker}"]
            done = mention.end
    return " ".join(words + plain(done, None))


def read_infos(folder: Path, split: str | None = None) -> list[WorkInfo]:
    """Read the facts about the works of one split, or of all."""
    return [info for info, its in _splits(folder).items() if split in (None, its)]


def _splits(folder: Path) -> dict[WorkInfo, str]:
    # English datasets have no `language` column, and so take the field's default.
    names = [field.name for field in fields(WorkInfo)]
    return {
        WorkInfo(**{name: row[name] for name in names if name in row}): split
        for split in read_manifest(folder).splits.get("works", ["test"])
        for row in read_table(folder, "works", split).to_pylist()
    }


def read_works(folder: Path, infos: Iterable[WorkInfo] | None = None) -> Iterator[Work]:
    """Yield the given works, or all, holding one in memory at a time."""
    splits = {info.work_id: split for info, split in _splits(folder).items()}
    for info in read_infos(folder) if infos is None else infos:
        split = splits[info.work_id]
        entities = [
            Entity(
                row["label"],
                row["category"],
                dict(zip(row["aliases"], row["alias_counts"], strict=True)),
                row["mentions"],
                row["frequency_matched"],
            )
            for row in read_table(folder, "entities", split, work_id=info.work_id).to_pylist()
        ]
        table = read_table(folder, "sentences", split, work_id=info.work_id)
        sentences = _sentences(table)
        in_novel = table["source"].to_pylist().count("novel")
        yield Work(info, entities, sentences[:in_novel], sentences[in_novel:])


def _sentences(table: pa.Table) -> list[Sentence]:
    # Column by column is several times as fast as `table.to_pylist()`.
    lists = table["mentions"].combine_chunks()
    columns = (column.to_numpy(zero_copy_only=False).tolist() for column in lists.values.flatten())
    mentions = list(map(Mention, *columns))
    spans = [tuple(mentions[a:b]) for a, b in pairwise(lists.offsets.to_pylist())]
    text, start, end, marked = (
        table[name].to_numpy().tolist() for name in ("text", "start", "end", "marked")
    )
    return list(map(Sentence, text, start, end, spans, marked))


def _sentence_rows(work: Work) -> Rows:
    return [
        {
            **sentence._asdict(),
            "work_id": work.info.work_id,
            "source": source,
            "index": index,
            "marked": marked_text(sentence),
        }
        for source, sentences in (("novel", work.novel), ("wikipedia", work.wikipedia))
        for index, sentence in enumerate(sentences)
    ]


def _entity_row(work: Work, entity: Entity) -> dict[str, Any]:
    return {
        **asdict(entity),
        "work_id": work.info.work_id,
        "aliases": list(entity.aliases),
        "alias_counts": list(entity.aliases.values()),
    }


def context_rows(selector: Selector, protocol: Protocol) -> Rows:
    """Make a row for each context that a protocol shows of the selector's work."""
    rows: dict[tuple[str, str, str, int], dict[str, Any]] = {}
    for test in selector.matchings(protocol):
        for part, groups in zip(PARTS[test.task], (test.a, test.b), strict=True):
            for label, group in zip(test.labels, groups, strict=True):
                for index, context in enumerate(group):
                    row: dict[str, Any] = {
                        "work_id": test.work_id,
                        "category": test.category,
                        "label": label,
                        "part": part,
                        "tasks": [],
                        "text": context.text,
                        "start": context.start,
                        "end": context.end,
                    }
                    rows.setdefault((test.category, label, part, index), row)["tasks"].append(
                        test.task
                    )
    return list(rows.values())

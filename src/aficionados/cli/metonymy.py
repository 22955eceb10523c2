"""`aficionados paraphrase`, `mine`, `export-sheet` and `import-sheet`."""

import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from aficionados.cli.evaluate import ModelOptions, parse_options
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.progress import notice

if TYPE_CHECKING:
    from aficionados.paraphrasing.records import Target

MINED = Path("dataset/mined")
MinedOption = Annotated[Path, Option(help="The folder that `mine` wrote.")]
ModelOption = Annotated[str, Option(help="Ranks the candidates: any MODEL that `evaluate` takes.")]


def paraphrase(
    sentence: Annotated[str, Argument(help='Such as "She finished the whisky."')],
    as_json: Annotated[bool, Option("--json", help="Print paraphrases and scores alone.")] = False,
    mined: Annotated[
        Path | None,
        Option(help="The folder that `mine` wrote.", show_default=f"{MINED}, if it exists"),
    ] = None,
    model: Annotated[
        str | None,
        Option(
            help="Ranks the events: any MODEL that `evaluate` takes, such as masked-lm.",
            show_default="event-cues",
        ),
    ] = None,
    option: ModelOptions = None,
) -> None:
    """Say what event a sentence leaves unsaid, with quotations from any mined corpus."""
    with _quick_start(), redirect_stdout(sys.stderr):
        from aficionados.paraphrasing import paraphrase as method

        corpus, targets, notes = method.paraphrase(sentence, mined, model, parse_options(option))
    if as_json:
        rows = [{"paraphrase": c.phrase, "score": c.score} for t in targets for c in t.candidates]
        print(json.dumps(rows, indent=2))
    else:
        for target in (target for target in targets if target.candidates):
            _print_target(target, corpus)
    for note in notes:
        (notice if as_json else print)(note)


@contextmanager
def _quick_start() -> Iterator[None]:
    """Most of the wait is imports, which make many objects and no garbage."""
    gc.disable()
    if "torch" not in sys.modules:
        # spaCy imports torch wherever it is installed, though the small model never uses it.
        sys.modules["torch"] = None  # type: ignore[assignment]
        with suppress(ImportError):
            import spacy  # noqa: F401
        del sys.modules["torch"]
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _print_target(target: "Target", corpus: str | None) -> None:
    print(f"{target.phrase}, by {corpus}" if corpus else target.phrase)
    for candidate in target.candidates:
        score = "     " if candidate.score is None else f"{candidate.score:.3f}"
        seen = f", seen {candidate.count}×" if corpus else ""
        print(f"  {score}  {candidate.phrase} ({candidate.verdict}{seen})")
        for example in candidate.evidence:
            print(f"           {example.source}: …{example.text}…")
    if target.synonyms:
        print(f"  Set aside as synonyms: {', '.join(target.synonyms)}")


def mine(
    bnc: Annotated[
        Path | None, Option(help="A BNC or BNC Baby, zip or folder.", show_default="open text")
    ] = None,
    data: Annotated[
        Path | None, Option(help="The novels of the open text.", show_default="./dataset")
    ] = None,
    verb: Annotated[
        list[str] | None, Option(help="Repeatable.", show_default="begin, enjoy, finish")
    ] = None,
    parser: Annotated[str, Option(help="spacy or stanza.")] = "spacy",
    model: ModelOption = "skipgram",
    option: ModelOptions = None,
    output: Annotated[Path, Option(help="The folder to write in.")] = MINED,
) -> None:
    """Find the metonymies of a corpus, rank their paraphrases, and print the counts."""
    from pydantic import ValidationError

    from aficionados import Protocol, load_model
    from aficionados.benchmark.running.planning import task_folder
    from aficionados.paraphrasing import pipeline
    from aficionados.paraphrasing.records import RANKED
    from aficionados.paraphrasing.settings import Mining, Ranking

    try:
        verbs = {"verbs": [word.lower() for word in verb]} if verb else {}
        mining = Mining.model_validate({"bnc": bnc, "parser": parser, **verbs})
    except ValidationError as error:
        raise invalid("The command", error) from error
    ranked = pipeline.claim_mined(output / RANKED)
    ranking = Ranking(model=model, options=parse_options(option))
    with redirect_stdout(sys.stderr):
        novels = None if bnc else task_folder("doppelganger", Protocol(), data)
        load_model(ranking.model, ranking.options)  # fail now rather than after the parsing
        counts = pipeline.mine(output, mining, novels) | pipeline.rank(output, ranking, ranked)
    print(json.dumps(counts, indent=2))


def export_sheet(
    output: Annotated[Path, Argument(metavar="SHEET", help="A new CSV file.")],
    targets: Annotated[
        int | None, Option(min=1, help="Only so many, drawn at random.", show_default="all")
    ] = None,
    mined: MinedOption = MINED,
) -> None:
    """Write mined paraphrases, without their scores, to a sheet for people to judge."""
    from aficionados.paraphrasing import judging

    written = judging.export_sheet(mined, output, targets)
    rows = sum(len(target.candidates) for target in written.targets)
    print(f"{output}: {rows} candidates for {len(written.targets)} targets.")
    notice("Write yes or no under valid on each row, and under metonymy once for each target.")
    if written.corpus.startswith("BNC"):
        notice("The sheet quotes the BNC. Share it only as your licence allows.")


def import_sheet(
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="One for each judge.")],
    judge: Annotated[list[str], Option(help="A name for each sheet, in the same order.")],
    output: Annotated[Path, Option(help="The dataset to write.")],
) -> None:
    """Make a dataset for `evaluate --data` from judged sheets, and print the agreement."""
    from aficionados.paraphrasing import judging

    names = [name.strip() for name in judge]
    if len(names) != len(sheets) or len(set(names) - {""}) != len(names):
        raise AficionadosError("Give --judge once for each sheet, each with a different name.")
    if len({sheet.resolve() for sheet in sheets}) != len(sheets):
        raise AficionadosError("One sheet is given twice, which would count its judge twice.")
    imported = judging.import_sheets(dict(zip(names, sheets, strict=True)), output)
    print("\n".join(judging.describe(imported)))

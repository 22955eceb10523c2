"""`aficionados export`."""

from pathlib import Path
from shlex import quote
from typing import Annotated

from typer import Argument, Option

from aficionados.cli.evaluate import parse_options
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import notice

FORMATS = ("jsonl", "openai-batch", "sheet", "lm-eval")
NO_MODEL = "MODEL"  # stands in a batch's requests until the user names a model


def export(
    task: Annotated[str, Argument(help="A task made of questions, such as lineup.")],
    output: Annotated[Path, Option(help="The file to write; for lm-eval, a folder.")],
    form: Annotated[str, Option("--format", help=f"{', '.join(FORMATS)}.")] = "jsonl",
    data: Annotated[
        Path | None,
        Option(help="A dataset, a folder of them, or hf:OWNER.", show_default="./dataset"),
    ] = None,
    split: Annotated[str, Option(help="test, or train or development to tune on.")] = "test",
    work: Annotated[list[int] | None, Option(help="Only this work. Repeatable.")] = None,
    language: Annotated[str | None, Option(help="Only this language, such as fr.")] = None,
    sample: Annotated[
        int | None,
        Option(min=1, metavar="N", help="The fixed sample of N questions of each clue size."),
    ] = None,
    option: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=VALUE",
            help="A field of each request of openai-batch, such as model=NAME. Repeatable.",
        ),
    ] = None,
) -> None:
    """Write a task's questions for a batch service, a person or another harness to answer."""
    from aficionados.benchmark.running.questions import posed_questions
    from aficionados.interop import export as writers
    from aficionados.interop import lm_eval_tasks
    from aficionados.interop.subsets import read_subsets

    if form not in FORMATS:
        raise unknown("format", form, FORMATS)
    if option and form != "openai-batch":
        raise AficionadosError(
            "--option sets fields of requests, so it needs --format openai-batch."
        )
    if form == "lm-eval":
        subsets = read_subsets(task, data, split, work, sample, language)
        names = lm_eval_tasks.write_tasks(task, subsets, output)
        print(f"{output}: the tasks {', '.join(names)}")
        notice(f"Run one with lm_eval --include_path {quote(str(output))} --tasks {names[0]}")
        return

    questions = posed_questions(task, data, split, work, sample, language)
    if form == "jsonl":
        writers.write_jsonl(questions, output)
    elif form == "sheet":
        writers.write_sheet(questions, output)
        notice("Under answer, write the letter of the candidate that fits each clue best.")
    else:
        fields = {"model": NO_MODEL} | parse_options(option)
        writers.write_openai_batch(questions, output, fields)
        if fields["model"] == NO_MODEL:
            notice(f"The requests ask for the model {NO_MODEL}. Name yours: --option model=NAME.")
    print(f"{output}: {len(questions):,} questions")

    flags = [("--task", task), ("--data", data), ("--language", language), ("--sample", sample)]
    flags += [("--work", each) for each in work or ()]
    if split != "test":
        flags.append(("--split", split))
    same = " ".join(f"{flag} {quote(str(value))}" for flag, value in flags if value is not None)
    notice(f"To score the answers: aficionados evaluate answers:FILE {same}")

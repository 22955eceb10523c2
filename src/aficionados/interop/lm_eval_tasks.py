"""Writes a task as a folder that lm-evaluation-harness runs with `--include_path`."""

import glob
import re
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from aficionados.interop.subsets import Solved, Subsets
from aficionados.models.chat import prompt
from aficionados.plumbing.files import claim_folder, files_in, read_text

HEADER = "# Written by `aficionados export`.\n"
# The end of a task's name, and the column that it takes its prompts from. The first is for a model
# with no chat template, and the second for `--apply_chat_template`. `chat:NAME` asks in both ways.
VARIANTS = {"": "plain_prompt", "_chat": "prompt"}


def write_tasks(task: str, subsets: Subsets, folder: Path) -> list[str]:
    """Write a Parquet file for each subset of a task, with a YAML file for each variant.

    The YAML files name the Parquet files by their absolute paths, as lm-eval needs.

    Returns:
        The names of the lm-eval tasks.
    """
    output = claim_folder(folder, "lm-eval's tasks", _earlier_files(folder))
    names = []
    with output.replace() as scratch:
        for subset, questions in subsets.items():
            stem = re.sub(r"\W", "_", f"aficionados {task} {subset}".strip())
            pq.write_table(
                pa.Table.from_pylist(list(map(_row, questions))), scratch / f"{stem}.parquet"
            )
            for ending, column in VARIANTS.items():
                names.append(name := stem + ending)
                config = _config(name, output.path / f"{stem}.parquet", column)
                text = HEADER + yaml.safe_dump(config, sort_keys=False)
                (scratch / f"{name}.yaml").write_text(text, encoding="utf-8")
    return names


def _row(solved: Solved) -> dict[str, Any]:
    message = prompt.question_prompt(solved.question)
    return {
        "question_id": solved.question_id,
        "prompt": message,
        "plain_prompt": f"{message}\nAnswer:",
        "choices": list(prompt.letters(solved.question)),
        "answer": solved.answer,
    }


def _config(name: str, data_file: Path, prompt_column: str) -> dict[str, Any]:
    return {
        "task": name,
        "dataset_path": "parquet",
        "dataset_kwargs": {"data_files": {"test": glob.escape(data_file.as_posix())}},
        "test_split": "test",
        "output_type": "multiple_choice",
        # Bare column names, so that no text of a book is ever read as a template.
        "doc_to_text": prompt_column,
        "doc_to_choice": "choices",
        "doc_to_target": "answer",
        "num_fewshot": 0,  # examples would come from the test questions, with their answers
        "metric_list": [{"metric": "acc", "aggregation": "mean", "higher_is_better": True}],
        "metadata": {"version": prompt.VERSION},
    }


def _earlier_files(folder: Path) -> list[str]:
    """List the files of an earlier export: the YAML files with our header, and their data."""
    configs = [Path(name) for name in files_in(folder) if name.endswith(".yaml")]
    ours = [name for name in configs if read_text(folder / name).startswith(HEADER)]
    return [name.with_suffix(end).as_posix() for name in ours for end in (".yaml", ".parquet")]

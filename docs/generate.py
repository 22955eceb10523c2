"""Write the parts of the manual that come from the code: `python docs/generate.py`."""

import inspect
import re
from pathlib import Path

from typer.main import get_command

import aficionados
from aficionados.cli import app
from aficionados.dataset import dataset_names, get_dataset

DOCS = Path(__file__).parent
NOTICE = "`python docs/generate.py` writes this page from {}."


def pages() -> dict[Path, str]:
    """Give the text that each generated page should have."""
    datasets = DOCS / "datasets.md"
    marked = r"(?s)(?<=<!-- datasets -->\n).*(?=<!-- /datasets -->)"
    return {
        DOCS / "python.md": python_reference(),
        DOCS / "commands.md": command_reference(),
        datasets: re.sub(marked, lambda _: f"\n{dataset_table()}\n\n", datasets.read_text("utf-8")),
    }


def dataset_table() -> str:
    """List every dataset, with a link to its card's template."""
    rows = ["| Dataset | Version | What it holds | Size | Terms |", "|---|---|---|---|---|"]
    for dataset in map(get_dataset, dataset_names()):
        card = f"../src/aficionados/dataset/{dataset.card or dataset.name}/card.md"
        cells = (dataset.version, dataset.about, dataset.size, dataset.terms)
        rows.append(f"| [`{dataset.name}`]({card}) | {' | '.join(cells)} |")
    return "\n".join(rows)


def python_reference() -> str:
    """Describe every public name, and the public methods of each class."""
    names = sorted(aficionados.__all__, key=str.lower)
    parts = [
        "# Python reference",
        "Import every name from `aficionados` itself. Bad input raises `AficionadosError`. "
        + NOTICE.format("the docstrings"),
        ", ".join(f"[`{name}`](#{name.lower()})" for name in names),
    ]
    for name in names:
        value = getattr(aficionados, name)
        parts.append(f"## `{name}`")
        if isinstance(value, str):
            parts.append(f"The text `{value}`.")
        elif inspect.isclass(value):
            parts.append(_markdown(value))
            for method_name, member in vars(value).items():
                method = getattr(member, "__func__", member)
                if inspect.isfunction(method) and not method_name.startswith(("_", "model_")):
                    parts += [f"### `{name}.{method_name}`", _call(method), _markdown(method)]
        else:
            parts += [_call(value), _markdown(value)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _call(function: object) -> str:
    """Show how a function is called, with its defaults but not its types."""
    signature = inspect.signature(function)
    parameters = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name not in ("self", "cls")
    ]
    bare = signature.replace(parameters=parameters, return_annotation=signature.empty)
    return f"`{function.__name__}{bare}`".replace("PosixPath", "Path")


def _markdown(value: object) -> str:
    """Turn a Google-style docstring into Markdown."""
    lines, in_section = [], False
    for line in inspect.cleandoc(value.__doc__ or "").splitlines():
        if re.fullmatch(r"(Args|Attributes|Returns|Yields|Raises):", line):
            lines += [f"**{line.replace('Args', 'Arguments')[:-1]}**", ""]
            in_section = True
        elif in_section and (entry := re.match(r"    (\**\w+): (.*)", line)):
            lines.append(f"- `{entry[1]}`: {entry[2]}")
        else:
            in_section = in_section and (not line or line.startswith(" "))
            lines.append(
                line.replace("        ", "  ").removeprefix("    ") if in_section else line
            )
    return "\n".join(lines)


def command_reference() -> str:
    """Describe every command, with its arguments and options."""
    commands = {name: each for name, each in get_command(app).commands.items() if not each.hidden}
    parts = [
        "# Command reference",
        "`aficionados COMMAND --help` prints the same. " + NOTICE.format("the commands' help"),
        ", ".join(f"[`{name}`](#{name})" for name in commands),
    ]
    for name, command in commands.items():
        rows = ["| Argument or option | Meaning | Default |", "|---|---|---|"]
        for each in (each for each in command.params if not getattr(each, "hidden", False)):
            is_option = each.opts[0].startswith("-")
            written = each.opts + each.secondary_opts if is_option else [each.metavar or each.name]
            flags = ", ".join(f"`{word if is_option else word.upper()}`" for word in written)
            shown = each.default is not None and not isinstance(each.default, bool | list | tuple)
            default = "required" if each.required else f"`{each.default}`" if shown else ""
            meaning = (each.help or "").replace("|", "\\|")
            rows.append(f"| {flags} | {meaning} | {default} |")
        parts += [f"## `{name}`", inspect.cleandoc(command.help)]
        if command.params:
            parts.append("\n".join(rows))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")

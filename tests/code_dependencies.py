"""Which of the package's files a stage imports, directly or not."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
# It imports every section's settings only to check them, and DVC tracks parameters by value.
PARAMETERS = "stages.params"


def file_of(module):
    base = SOURCE.joinpath(*module.split("."))
    return next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)


def imported_by(*modules):
    seen, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        name = module.removeprefix("aficionados.")
        if name != module and name != PARAMETERS and (path := file_of(module)) not in seen:
            seen.add(path)
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.ImportFrom):
                    inner = [f"{node.module}.{alias.name}" for alias in node.names]
                    waiting += [each if file_of(each) else node.module for each in inner]
    return {path.relative_to(ROOT) for path in seen}

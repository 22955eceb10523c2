"""The files that a model's code is made of, found by reading its imports."""

import ast
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).parents[2]


def source_files(module: ModuleType | None) -> set[Path]:
    """A module's file, and those of its own project that it imports, directly or not."""
    file = getattr(module, "__file__", None)
    if not isinstance(file, str) or not Path(file).is_file():
        return set()
    first = Path(file)
    root = next(folder for folder in first.parents if not (folder / "__init__.py").is_file())
    if first.is_relative_to(_PACKAGE):
        project = first.parent  # a baseline, whose cache should outlive edits to the harness
    elif root.name in ("site-packages", "dist-packages"):
        project = root / first.relative_to(root).parts[0]
    else:
        project = root
    seen, waiting = {first}, [first]
    while waiting:
        for path in _imports(waiting.pop(), {root, first.parent}):
            if path not in seen and path.is_relative_to(project) and path.is_file():
                seen.add(path)
                waiting.append(path)
    return seen


def _imports(file: Path, roots: set[Path]) -> Iterator[Path]:
    """Every path that one of the file's import statements could mean."""
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # compiled code, or a module that is never reached
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
            for alias in node.names:
                for path in file.parents[level - 1 : level] if level else roots:
                    for name in filter(None, f"{package}.{alias.name}".split(".")):
                        path /= name
                        yield from (path.with_name(f"{name}.py"), path / "__init__.py")

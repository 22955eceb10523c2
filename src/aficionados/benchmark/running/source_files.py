"""Finding and hashing the source code of a model, without running any of it."""

import ast
import hashlib
import inspect
import sys
import textwrap
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]

_PARSING = threading.Lock()


def source_hash(file: Path | None) -> str | None:
    """Hash a module's file with those of its own project that it imports.

    The hash does not depend on where the files lie, or on the line ends that git gave them.
    """
    texts = (path.read_bytes().replace(b"\r\n", b"\n") for path in source_files(file))
    return _hash(sorted(_hash([text]).encode() for text in texts)) if file else None


def definition_hash(instance: object) -> str | None:
    """Hash the definition of a user's function, or of an object's class.

    Returns:
        None for this package's models and other installed ones, and where Python has no source.
    """
    defined = instance if inspect.isroutine(instance) else type(instance)
    file = module_file(inspect.getmodule(defined))
    if file and (is_ours(file) or {"site-packages", "dist-packages"} & set(file.parts)):
        return None
    try:
        node = _parse(textwrap.dedent(inspect.getsource(defined))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    return _hash_definition(node) if isinstance(node, ast.FunctionDef | ast.ClassDef) else None


def definition_hashes(file: Path) -> set[str]:
    """Give the `definition_hash` of every function and class in a model's source files."""
    nodes = (node for path in source_files(file) for node in _nodes(path))
    return {_hash_definition(n) for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}


def module_file(module: object) -> Path | None:
    """Give the file of an imported module, if it has one."""
    file = getattr(module, "__file__", None)
    return Path(file) if isinstance(file, str) and Path(file).is_file() else None


def find_source(source: str) -> Path | None:
    """Find the file that `file.py` or `package.module` names, without importing it."""
    if source.endswith(".py"):
        return Path(source).resolve() if Path(source).is_file() else None
    stems = (Path(folder, *source.split(".")).absolute() for folder in (*sys.path, "."))
    files = (file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py")))
    return next(filter(Path.is_file, files), None)


def is_ours(file: Path | None) -> bool:
    """Tell whether a file is part of this package."""
    return file is not None and file.is_relative_to(_PACKAGE)


def source_files(file: Path | None) -> set[Path]:
    """Give a module's file, and those of its own project that it imports, directly or not."""
    if file is None:
        return set()
    root = next(folder for folder in file.parents if not (folder / "__init__.py").is_file())
    if is_ours(file):
        project = file.parent  # a baseline, whose cache should outlive edits to the harness
    elif root.name in ("site-packages", "dist-packages"):
        project = root / file.relative_to(root).parts[0]
    else:
        project = root
    seen, waiting = {file}, [file]
    while waiting:
        for path in _imports(waiting.pop(), {root, file.parent}):
            if path not in seen and path.is_relative_to(project) and path.is_file():
                seen.add(path)
                waiting.append(path)
    return seen


def _imports(file: Path, roots: set[Path]) -> Iterator[Path]:
    """Yield every path that one of the file's import statements could mean."""
    for node in _nodes(file):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
            for alias in node.names:
                for path in file.parents[level - 1 : level] if level else roots:
                    for name in filter(None, f"{package}.{alias.name}".split(".")):
                        path /= name
                        yield from (path.with_name(f"{name}.py"), path / "__init__.py")


def _nodes(file: Path) -> Iterable[ast.AST]:
    try:
        return ast.walk(_parse(file.read_bytes()))
    except (SyntaxError, ValueError):  # compiled code, or a module that is never reached
        return ()


def _hash_definition(node: ast.AST) -> str:
    """Comments and layout have no part in it."""
    return _hash([b"definition", *ast.unparse(node).encode().split()])


def _hash(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b" ".join(parts)).hexdigest()


def _parse(source: str | bytes) -> ast.Module:
    """Parse code in one thread at a time, since Python 3.11's parser can fail in two at once."""
    with _PARSING:
        return ast.parse(source)

"""A hash of the code that a module or a dbt model depends on. Comments and layout do not count."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path

from gnorms import sql
from gnorms.files import file_hash, fingerprint
from gnorms.resources import PACKAGE, project_folder

_LIBRARIES = (
    "gnorms", "prefect", "dbt-core", "duckdb", "great-expectations", "torch", "gensim",
    "scikit-learn", "linearmodels", "numpy", "pandas", "faker", "mimesis", "simplemma",
)  # fmt: skip
_SUFFIXES = {".py", ".sql", ".yml", ".toml", ".txt", ".html", ".css", ".tex"}
# These say when and where work is done, or hold settings, whose values are hashed themselves.
_PLUMBING = re.compile(
    r"gnorms\.(errors|progress|settings|store|quality|warehouse\.dbt_project|flows\.(stage|tasks))\b"
)
_SQL_COMMENT = re.compile(r"\{#.*?#\}|^[ \t]*--[^\n]*", re.DOTALL | re.MULTILINE)


@cache
def library_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}


@cache
def product_version() -> str:
    """Of every source file, comments and all."""
    folders = [PACKAGE, *map(project_folder, ("flows", "dbt", "expectations"))]
    files = sorted(file for one in folders for file in one.rglob("*") if file.suffix in _SUFFIXES)
    return fingerprint([file_hash(file) for file in files])


@cache
def module_version(module: str) -> str:
    """Of the module, all that it imports from gnorms, and the SQL macros that any of them names."""
    code: dict[str, str] = {}
    waiting, strings = [module], set[str]()
    while waiting:
        if (name := waiting.pop()) not in code:
            code[name], imported, own_strings = _parsed(name)
            waiting += imported
            strings |= own_strings
    return fingerprint(code, _macros_reached(strings))


def plain_sql(text: str) -> str:
    return " ".join(_SQL_COMMENT.sub("", text).split())


def _file_of(module: str) -> Path | None:
    _, *parts = module.split(".")
    in_flows = parts[:1] == ["flows"]
    path = project_folder("flows").joinpath(*parts[1:]) if in_flows else PACKAGE.joinpath(*parts)
    return next(filter(Path.is_file, (path / "__init__.py", path.with_suffix(".py"))), None)


@cache
def _parsed(module: str) -> tuple[str, list[str], set[str]]:
    """A module's code without its docstrings, the modules that it imports, and its strings."""
    file = _file_of(module)
    assert file, module
    tree, imported, strings = ast.parse(file.read_bytes()), list[str](), set()
    package = module if file.name == "__init__.py" else module.rpartition(".")[0]
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node, clean=False) is not None :]
        elif isinstance(node, ast.ImportFrom):
            imported += _modules_in(node, package)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.add(node.value)
    return ast.dump(tree), [name for name in imported if not _PLUMBING.match(name)], strings


def _modules_in(statement: ast.ImportFrom, package: str) -> Iterator[str]:
    source = resolve_name("." * statement.level + (statement.module or ""), package)
    for alias in statement.names if source.partition(".")[0] == "gnorms" else ():
        inner = f"{source}.{alias.name}"
        yield inner if alias.name.islower() and _file_of(inner) else source


def _macros_reached(names: Iterable[str]) -> dict[str, str]:
    macros, reached, waiting = _macros(), {}, list(names)
    while waiting:
        if (name := waiting.pop()) in macros and name not in reached:
            reached[name] = macros[name]
            waiting += re.findall(r"(\w+)\(", macros[name])
    return reached


@cache
def _macros() -> dict[str, str]:
    return dict(re.findall(r"\{%-? macro (\w+)(.*?) endmacro", plain_sql(sql.macro_source())))

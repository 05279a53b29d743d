"""Runs the dbt project's macros on DuckDB without a dbt run."""

from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import jinja2

from gnorms.resources import project_folder


def connect(
    database: Path | str = ":memory:", spill_to: Path | None = None
) -> duckdb.DuckDBPyConnection:
    config: dict[str, Any] = {"autoinstall_known_extensions": False}
    if spill_to is not None:
        config["temp_directory"] = str(spill_to)
    connection = duckdb.connect(database, config=config)
    connection.execute("set timezone = 'UTC'; set enable_progress_bar = false")
    return connection


def macro(name: str, *arguments: object) -> str:
    """Render a macro. Arguments become SQL, so a user's text must be a bound parameter instead."""
    return str(getattr(_macros(), name)(*arguments))


@cache
def _macros() -> object:
    files = sorted((project_folder("dbt") / "macros").glob("*.sql"))
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return jinja2.Template(source, undefined=jinja2.StrictUndefined).module

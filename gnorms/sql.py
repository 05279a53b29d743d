"""Runs the dbt project's macros on DuckDB without a dbt run."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import jinja2
import psutil

from gnorms.resources import project_folder

if TYPE_CHECKING:
    import pyarrow as pa

_ROWS_PER_THREAD = 8_192


def connect(
    database: Path | str = ":memory:", spill_to: Path | None = None, memory: int | None = None
) -> duckdb.DuckDBPyConnection:
    config: dict[str, Any] = {"autoinstall_known_extensions": False}
    if spill_to is not None:
        config["temp_directory"] = str(spill_to)
        config["memory_limit"] = memory_limit(memory)
    connection = duckdb.connect(database, config=config)
    connection.execute("set timezone = 'UTC'")
    # In a notebook without widgets the bar is off, and even turning it off is an error.
    if connection.execute("select current_setting('enable_progress_bar')").fetchall() == [(True,)]:
        connection.execute("set enable_progress_bar = false")
    return connection


def for_threads(table: "pa.Table") -> "pa.Table":
    """In small batches, as DuckDB gives each to one thread."""
    return table.from_batches(table.to_batches(_ROWS_PER_THREAD), table.schema)


def memory_limit(memory: int | None) -> str:
    """By default 250 MB for each core and at least 3 GB, but no more than half of the machine's."""
    usual = min(
        max(3 * 10**9, 250_000_000 * (os.cpu_count() or 1)), psutil.virtual_memory().total // 2
    )
    return f"{memory or usual}B"


def macro(name: str, *arguments: object) -> str:
    """Render a macro. Arguments become SQL, so a user's text must be a bound parameter instead."""
    return str(getattr(_macros(), name)(*arguments))


@cache
def _macros() -> object:
    files = sorted((project_folder("dbt") / "macros").glob("*.sql"))
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return jinja2.Template(source, undefined=jinja2.StrictUndefined).module

"""Streaming a file of any format into DuckDB's `records` table, with every field as text."""

from pathlib import Path

import duckdb

from gnorms import sql
from gnorms.errors import InputError
from gnorms.ingest.columns import Wanted
from gnorms.ingest.delimited import read_delimited
from gnorms.ingest.fields import STORED
from gnorms.ingest.json_lines import read_json_lines
from gnorms.ingest.parquet import read_parquet
from gnorms.ingest.sources import format_of

_READERS = {"delimited": read_delimited, "json_lines": read_json_lines, "parquet": read_parquet}


def stage_records(
    connection: duckdb.DuckDBPyConnection, file: Path, wanted: Wanted, encoding: str | None = None
) -> int:
    """Return the number of records, damaged ones included."""
    connection.execute(sql.macro("create_records", dict.fromkeys([*STORED, *wanted.fields])))
    records = 0
    for batch in _READERS[format_of(file)](file, wanted, encoding):
        records += len(batch)
        connection.register("batch", batch)
        connection.execute("insert into records by name from batch")
    return records


def prepare_times(
    connection: duckdb.DuckDBPyConnection,
    file: Path,
    timezone: str,
    day_first: bool | None,
    remedy: str,
) -> bool:
    """Set the zone of times that carry none, and return whether dates have the day first."""
    connection.execute("set timezone = ?", [timezone])
    if day_first is not None:
        return day_first
    [evidence] = connection.execute(sql.macro("date_order_evidence")).fetchall()
    seen_day_first, seen_month_first, place, example = evidence
    if example is not None and seen_day_first == seen_month_first:
        raise InputError(
            f"{file}, {place_name(file)} {place}: `{example}` could have the day or the month "
            f"first. {remedy}"
        )
    return bool(seen_day_first)


def place_name(file: Path) -> str:
    return "row" if format_of(file) == "parquet" else "line"

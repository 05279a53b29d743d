"""Streaming a file of any format through DuckDB's `records` view, with every field as text."""

from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

import duckdb
import numpy as np
import pyarrow as pa

from gnorms import sql
from gnorms.errors import InputError
from gnorms.files import File
from gnorms.ingest.columns import ColumnSpec
from gnorms.ingest.containers import members, syntax_of
from gnorms.ingest.delimited import read_delimited
from gnorms.ingest.fields import STORED
from gnorms.ingest.json_values import read_json
from gnorms.ingest.parquet import read_parquet
from gnorms.ingest.records import Batch, Request
from gnorms.ingest.summary import Summary

# Each is also the name of other zones, so it means the study's zone, if that zone uses it.
AMBIGUOUS_ZONES = ("AST", "CST", "IST")


@dataclass(frozen=True)
class Clock:
    timezone: str = "UTC"
    day_first: bool | None = None
    remedy: str = "Set day_first = true or day_first = false under [input]."

    def own_abbreviations(self) -> dict[str, str]:
        seasons = (datetime(2020, month, 1, tzinfo=ZoneInfo(self.timezone)) for month in (1, 7))
        own = {f"{time:%Z}": f"{time:%z}" for time in seasons if time.tzname() in AMBIGUOUS_ZONES}
        return ({"CST": "-0600"} if self.timezone.startswith(("America/", "US/")) else {}) | own


@dataclass(frozen=True)
class Staged:
    """One batch, while it is in `records`."""

    connection: duckdb.DuckDBPyConnection
    member: File
    unit: str
    day_first: bool


def stage_records(
    file: File, wanted: ColumnSpec, encoding: str | None, clock: Clock, summary: Summary
) -> Iterator[Staged]:
    with sql.connect() as connection:
        connection.execute("set timezone = ?", [clock.timezone])
        for member in members(file):
            request = Request(member, wanted, encoding, summary)
            order = _DayOrder(request, clock)
            with closing(_read_ahead(request)) as batches:
                for batch in batches:
                    _register(connection, batch.table, wanted, summary.records)
                    summary.records += len(batch.table)
                    yield Staged(connection, member, batch.unit, order.of(connection, batch.unit))


def first_records(
    file: File, wanted: ColumnSpec, encoding: str | None
) -> list[Mapping[str, object]]:
    """With all their columns."""
    records: list[Mapping[str, object]] = []
    with closing(members(file)) as inside:
        next(_read(Request(next(inside), wanted, encoding, Summary(), records)), None)
    return records


def _read(request: Request) -> Iterator[Batch]:
    syntax = syntax_of(request.file)
    if syntax == "workbook":
        from gnorms.ingest.workbook import read_workbook  # openpyxl is slow to import

        return read_workbook(request)
    readers = {"delimited": read_delimited, "json": read_json, "parquet": read_parquet}
    return readers[syntax](request)


def _read_ahead(request: Request) -> Generator[Batch, None, None]:
    """Python parses the next batch while DuckDB works on this one."""
    batches = _read(request)
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, batches, None)
        while batch := coming.result():
            coming = pool.submit(next, batches, None)
            yield batch


def _register(
    connection: duckdb.DuckDBPyConnection, table: pa.Table, wanted: ColumnSpec, first: int = 0
) -> None:
    numbered = table.append_column("number", pa.array(np.arange(first, first + len(table))))
    connection.register("batch", sql.for_threads(numbered))
    fields = dict.fromkeys(["damage", *STORED, *wanted.fields])
    connection.execute(sql.macro("create_records", fields, table.column_names))


class _DayOrder:
    """Whether a file writes 03/04/2017 with the day first. Any one date may settle that."""

    def __init__(self, request: Request, clock: Clock) -> None:
        self._request, self._clock = request, clock
        self._seen: set[bool] = set()
        self._doubt = ""

    def of(self, connection: duckdb.DuckDBPyConnection, unit: str) -> bool:
        if self._clock.day_first is not None or "time" not in self._request.wanted.fields:
            return bool(self._clock.day_first)
        self._look(connection, unit)
        if self._doubt and not self._seen:
            self._look_ahead()
        if self._doubt and len(self._seen) != 1:
            raise InputError(
                f"{self._request.file}, {self._doubt} could have the day or the month first. "
                f"{self._clock.remedy}"
            )
        return True in self._seen

    def _look(self, connection: duckdb.DuckDBPyConnection, unit: str) -> None:
        [(day_first, month_first, place, example)] = connection.execute(
            sql.macro("date_order_evidence")
        ).fetchall()
        self._seen |= {order for order, seen in ((True, day_first), (False, month_first)) if seen}
        if example and not self._doubt:
            self._doubt = f"{unit} {place}: `{example}`"

    def _look_ahead(self) -> None:
        with sql.connect() as connection:
            for batch in _read(replace(self._request, summary=Summary())):
                _register(connection, batch.table, self._request.wanted)
                self._look(connection, batch.unit)
                if self._seen:
                    return

"""What every reader yields: batches of raw fields, each record with its place in the file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO

import pyarrow as pa

from gnorms.errors import InputError
from gnorms.files import File
from gnorms.ingest.columns import ColumnSpec
from gnorms.ingest.summary import Summary

BATCH_ROWS, BATCH_CHARACTERS = 50_000, 2**24
MAX_RECORD_CHARACTERS = 64 * 2**20
MAX_TEXT_CHARACTERS = 100_000
MAX_DEPTH = 100
_EXCERPT, _PREVIEW_ROWS = 1_000, 300
# A place, any damage, then each field. The first, the text, shows what is damaged.
Row = tuple[int | str | None, ...]


@dataclass(frozen=True)
class Request:
    file: File
    wanted: ColumnSpec
    encoding: str | None
    summary: Summary
    # If given, the reader adds each record to it with all its columns, and yields small batches.
    preview: list[Mapping[str, object]] | None = None

    @property
    def batch_rows(self) -> int:
        return BATCH_ROWS if self.preview is None else _PREVIEW_ROWS


@dataclass(frozen=True)
class Batch:
    unit: str  # what a place counts: "line", "item", or "sheet Posts, row"
    table: pa.Table  # place, perhaps damage, and fields


def damaged(place: int, reason: str, excerpt: str, fields: Sequence[str]) -> Row:
    return place, reason, as_text(excerpt[:_EXCERPT]), *[None] * (len(fields) - 1)


def batched(
    request: Request, unit: str, fields: Sequence[str], rows: Iterable[Row]
) -> Iterator[Batch]:
    schema = pa.schema(
        [("place", pa.int64()), *((name, pa.large_string()) for name in ("damage", *fields))]
    )
    waiting: list[Row] = []
    characters, most = 0, request.batch_rows
    for row in rows:
        waiting.append(row)
        characters += len(row[2] or "")  # type: ignore[arg-type]
        if len(waiting) == most or characters > BATCH_CHARACTERS:
            yield Batch(unit, _table(waiting, schema))
            waiting, characters = [], 0
    if waiting:
        yield Batch(unit, _table(waiting, schema))


def _table(rows: list[Row], schema: pa.Schema) -> pa.Table:
    return pa.table([[row[n] for row in rows] for n in range(len(schema))], schema)


def as_text(value: object) -> str | None:
    if value is None:
        return None
    text = str(value)
    # Half an emoji, left by a cut, becomes U+FFFD.
    return (
        text
        if text.isascii()
        else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def bounded_lines(stream: IO[str], file: File) -> Iterator[str]:
    for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD_CHARACTERS + 2), ""), 1):
        if len(line) > MAX_RECORD_CHARACTERS:
            raise too_large(file, f"line {number}")
        yield line


def too_large(file: File, place: str) -> InputError:
    return InputError(
        f"{file}, {place}: the record is over {MAX_RECORD_CHARACTERS >> 20} MB, or never ends. "
        "Save the file with one post on each line."
    )

"""CSV and its relatives, with any common delimiter, and perhaps a title above the header."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path

import pyarrow as pa

from gnorms.errors import InputError
from gnorms.files import open_text
from gnorms.ingest.columns import Wanted
from gnorms.ingest.records import BATCH_ROWS, MAX_RECORD_CHARACTERS, damaged, record_batch

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 30


def read_delimited(path: Path, wanted: Wanted, encoding: str | None) -> Iterator[pa.Table]:
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    with open_text(path, encoding) as stream:
        head = list(islice(stream, _LINES_ABOVE_HEADER))
        if not "".join(head).strip():
            raise InputError(f"{path} is empty. Remove it, or leave it out of `paths`.")
        above, delimiter, header = (
            _fit_header(head, wanted.header) if wanted.header else _find_header(head, wanted)
        )
        positions = wanted.require(path, header)
        # The spare position keeps a single field in a tuple.
        pick, width = itemgetter(*positions.values(), 0), len(header)
        # A lenient parser lets one stray quote swallow the posts after it without a word.
        reader = csv.reader(
            chain(head[above:], stream), delimiter=delimiter, strict=True, skipinitialspace=True
        )
        rows: list[tuple[str, ...]] = []
        lines: list[int] = []
        read = 0
        while True:
            first = above + read + 1
            try:
                row = next(reader, None)
            except csv.Error:
                row = []
                yield damaged(range(first, above + reader.line_num + 1), "broken_quotes")
            read = reader.line_num
            if row is None or len(rows) == BATCH_ROWS:
                yield record_batch(list(positions), rows, lines)
                rows, lines = [], []
            if row is None:
                return
            if not any(row) or row == header:
                continue
            if len(row) != width:
                if any(cell.strip() for cell in row[width:]):
                    yield damaged([first], "too_many_fields")
                    continue
                row += [""] * (width - len(row))  # spreadsheets leave out empty last cells
            rows.append(pick(row))
            lines.append(first)


def _fit_header(head: list[str], header: Sequence[str]) -> tuple[int, str, list[str]]:
    """For a file without a header: the delimiter that most often gives as many cells."""

    def fitting_rows(delimiter: str) -> int:
        return sum(len(row) == len(header) for row in csv.reader(head, delimiter=delimiter))

    return 0, max(_DELIMITERS, key=fitting_rows), list(header)


def _find_header(head: list[str], wanted: Wanted) -> tuple[int, str, list[str]]:
    """The lines above the header, the delimiter, and the header's cells."""
    readings = [
        (number, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for number, line in enumerate(head)
        for delimiter in _DELIMITERS
        if line.strip() and not line.lower().startswith("sep=")
    ]

    def unfitness(reading: tuple[int, str, list[str]]) -> tuple[int, bool, int]:
        number, _, cells = reading
        return len(wanted.missing(cells)), sum(map(bool, cells)) < 2, number

    return min(readings, key=unfitness, default=(0, ",", []))

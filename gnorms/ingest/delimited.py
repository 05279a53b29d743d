"""CSV and its relatives, with any common delimiter, and perhaps a title above the header."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice

from gnorms.errors import InputError
from gnorms.files import open_text
from gnorms.ingest.columns import ColumnSpec
from gnorms.ingest.records import MAX_RECORD_CHARACTERS, Batch, Request, bounded_lines, too_large
from gnorms.ingest.tables import ROWS_ABOVE_HEADER, Cells, table_batches, unfitness

_DELIMITERS = ",;\t|"
_LONGEST_HEADER = 200_000


def read_delimited(request: Request) -> Iterator[Batch]:
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    file, wanted = request.file, request.wanted
    with open_text(file, request.encoding) as stream:
        head = [
            line[:_LONGEST_HEADER]
            for line in islice(bounded_lines(stream, file), ROWS_ABOVE_HEADER)
        ]
    if not "".join(head).strip():
        raise InputError(f"{file} is empty. Remove it, or leave it out.")
    above, delimiter, header = (
        _fit_header(head, wanted.header) if wanted.header else _find_header(head, wanted)
    )

    def rows(lines: Iterator[str]) -> Iterator[Cells]:
        # A lenient parser lets one stray quote swallow the posts after it without a word.
        reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
        first = above + 1
        while True:
            try:
                for cells in reader:
                    yield first, cells
                    first = above + reader.line_num + 1
                return
            except csv.Error as error:
                if "field limit" in str(error):
                    raise too_large(file, f"line {first}") from error
                lost = range(first, first := above + reader.line_num + 1)
                yield from ((line, "broken_quotes") for line in lost)

    with open_text(file, request.encoding) as stream:
        lines = islice(bounded_lines(stream, file), above, None)
        yield from table_batches(request, "CSV", "line", header, rows(lines))


def _fit_header(head: list[str], header: Sequence[str]) -> tuple[int, str, list[str]]:
    """For a file without a header: the delimiter that most often gives as many cells."""

    def fitting_rows(delimiter: str) -> int:
        return sum(len(row) == len(header) for row in csv.reader(head, delimiter=delimiter))

    return 0, max(_DELIMITERS, key=fitting_rows), list(header)


def _find_header(head: list[str], wanted: ColumnSpec) -> tuple[int, str, list[str]]:
    """The lines above the header, the delimiter, and the header's cells."""
    readings = [
        (number, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for number, line in enumerate(head)
        for delimiter in _DELIMITERS
        if line.strip() and not line.lower().startswith("sep=")
    ]
    return min(readings, key=lambda reading: unfitness(reading[2], wanted), default=(0, ",", []))

"""Excel workbooks. Every sheet that has the columns is read."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from openpyxl.utils.escape import unescape

from gnorms.errors import InputError
from gnorms.files import open_bytes
from gnorms.ingest.records import Batch, Request
from gnorms.ingest.tables import ROWS_ABOVE_HEADER, table_batches, unfitness

_EXACT_DIGITS = 15


def read_workbook(request: Request) -> Iterator[Batch]:
    try:
        with open_bytes(request.file) as stream:
            with warnings.catch_warnings(action="ignore"):  # of styles that it does not know
                book = openpyxl.load_workbook(
                    stream, read_only=True, data_only=True, keep_links=False
                )
            yield from _read_sheets(request, book.worksheets)
    except (KeyError, ParseError, ValueError) as error:
        raise InputError(
            f"{request.file} is not a whole xlsx workbook ({error}). Save it again."
        ) from error


def _read_sheets(request: Request, sheets: list[Any]) -> Iterator[Batch]:
    wanted, unfit = request.wanted, []
    for number, sheet in enumerate(sheets, 1):
        sheet.reset_dimensions()  # some programs write them wrong, and rows would be lost
        rows = enumerate(([*map(_cell_text, row)] for row in sheet.iter_rows(values_only=True)), 1)
        head = list(islice(rows, ROWS_ABOVE_HEADER))
        place, header = min(head, key=lambda row: unfitness(row[1], wanted), default=(0, []))
        if wanted.header:
            place, header = 0, list(wanted.header)
        if unfitness(header, wanted)[0]:
            unfit.append((number, header))
            continue
        yield from table_batches(
            request, "xlsx", f"sheet {sheet.title}, row", header, chain(head[place:], rows)
        )
    if len(unfit) == len(sheets):
        wanted.require(request.file, max((header for _, header in unfit), key=len, default=[]))
    # Notices are published, and a sheet may be named after an account.
    for number in (number for number, header in unfit if any(header)):
        request.summary.note(f"Sheet {number} lacks the columns, and is left out.")


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return unescape(value) if "_x" in value else value
    if isinstance(value, int | float) and abs(value) >= 10**_EXACT_DIGITS:
        return f"{value:E}"  # as a spreadsheet shows a number whose last digits it has lost
    return "" if value is None else str(value)

"""Rows of cells under a header, from a CSV file or a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from gnorms.ingest.columns import ColumnSpec
from gnorms.ingest.objects import object_rows
from gnorms.ingest.platforms import flat_platform
from gnorms.ingest.records import Batch, Request, Row, batched, damaged

ROWS_ABOVE_HEADER = 30
# A row's place and its cells or, if it is damaged, the reason.
Cells = tuple[int, list[str] | str]


def unfitness(header: Sequence[str], wanted: ColumnSpec) -> tuple[int, bool]:
    """The least unfit of a table's first rows is its header."""
    missing = 0 if flat_platform(header) else len(wanted.missing(header))
    return missing, sum(map(bool, header)) < 2


def table_batches(
    request: Request, name: str, unit: str, header: list[str], rows: Iterable[Cells]
) -> Iterator[Batch]:
    whole = _whole_rows(header, rows)
    if flat_platform(header):
        objects = (
            (
                place,
                (cells, "") if isinstance(cells, str) else dict(zip(header, cells, strict=True)),
            )
            for place, cells in whole
        )
        return batched(request, unit, request.wanted.fields, object_rows(request, name, objects))
    positions = request.wanted.require(request.file, header)
    request.summary.saw(name)
    request.summary.columns |= {field: header[position] for field, position in positions.items()}
    fields, pick = list(positions), itemgetter(*positions.values(), 0)

    preview = request.preview

    def picked() -> Iterator[Row]:
        for place, cells in whole:
            if preview is not None and not isinstance(cells, str):
                preview.append(dict(zip(header, cells, strict=True)))
            # The spare position keeps a single field in a tuple, and is dropped with the batch.
            yield (
                damaged(place, cells, "", fields)
                if isinstance(cells, str)
                else (place, None, *pick(cells))
            )

    return batched(request, unit, fields, picked())


def _whole_rows(header: list[str], rows: Iterable[Cells]) -> Iterator[Cells]:
    width = len(header)
    for place, cells in rows:
        if isinstance(cells, str):
            yield place, cells
        elif not any(cells) or cells == header:
            continue
        elif len(cells) == width:
            yield place, cells
        elif any(cell.strip() for cell in cells[width:]):
            yield place, "too_many_fields"
        else:  # spreadsheets leave out empty last cells
            yield place, (cells + [""] * width)[:width]

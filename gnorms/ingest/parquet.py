"""Parquet tables."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from gnorms.errors import InputError
from gnorms.files import open_bytes
from gnorms.ingest.objects import object_rows
from gnorms.ingest.platforms import flat_platform
from gnorms.ingest.records import Batch, Request, batched

_OBJECTS_AT_ONCE = 5_000


def read_parquet(request: Request) -> Iterator[Batch]:
    try:
        with open_bytes(request.file) as stream:
            file = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
            if flat_platform(file.schema_arrow.names):
                objects = (
                    row
                    for batch in file.iter_batches(_OBJECTS_AT_ONCE)
                    for row in batch.to_pylist()
                )
                yield from batched(
                    request,
                    "row",
                    request.wanted.fields,
                    object_rows(request, "Parquet", enumerate(objects, 1)),
                )
            else:
                yield from _columns(request, file)
    except pa.ArrowException as error:
        raise InputError(
            f"{request.file} is not a whole Parquet file ({error}). Copy it again."
        ) from error


def _columns(request: Request, file: pq.ParquetFile) -> Iterator[Batch]:
    names = file.schema_arrow.empty_table().flatten().column_names
    columns = {
        field: names[position]
        for field, position in request.wanted.require(request.file, names).items()
    }
    request.summary.saw("Parquet")
    request.summary.columns |= columns
    if request.preview is not None:
        for batch in islice(file.iter_batches(request.batch_rows), 1):
            request.preview.extend(pa.table(batch).flatten().to_pylist())
    first = 1
    for batch in file.iter_batches(request.batch_rows, columns=list(set(columns.values()))):
        table = pa.table(batch).flatten()
        fields = {field: table[name] for field, name in columns.items()}
        yield Batch("row", pa.table({"place": np.arange(first, first + len(table)), **fields}))
        first += len(table)

"""Parquet tables."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from gnorms.errors import InputError
from gnorms.ingest.columns import Wanted


def read_parquet(path: Path, wanted: Wanted, encoding: str | None) -> Iterator[pa.Table]:
    try:
        with pq.ParquetFile(path) as file:
            names = file.schema_arrow.empty_table().flatten().column_names
            found = wanted.require(path, names)
            columns = {field: names[position] for field, position in found.items()}
            first = 1
            for batch in file.iter_batches(columns=list(set(columns.values()))):
                table = pa.table(batch).flatten()
                fields = {field: table[name] for field, name in columns.items()}
                yield pa.table({"place": np.arange(first, first + len(table)), **fields})
                first += len(table)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is not a whole Parquet file ({error}). Copy it again.") from error

"""The tables that dbt starts from. Settings go in as data, so a user's text never becomes SQL."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa

from gnorms import sql
from gnorms.ingest import manifest
from gnorms.ingest.manifest import Source
from gnorms.store.study import StudyFolder
from gnorms.warehouse.connection import opened

_PARTS = pa.schema(
    {"part": pa.string(), "role": pa.string(), "files": pa.int64(), "records": pa.int64(),
     "rejected": pa.int64(), "checked": pa.bool_()}
)  # fmt: skip
_REJECTIONS = pa.schema({"role": pa.string(), "reason": pa.string(), "records": pa.int64()})


def load_parts(
    connection: duckdb.DuckDBPyConnection,
    folder: StudyFolder,
    sources: Sequence[Source],
    checked: Collection[str] = (),
) -> None:
    files = Counter(source.part for source in sources)
    parts, rejections = [], []
    for source in {source.part: source for source in sources}.values():
        summary, copies = manifest.summary(folder, source), files[source.part]
        counts = (copies, summary.records, summary.records - summary.posts, source.part in checked)
        parts.append(dict(zip(_PARTS.names, (source.part, source.role, *counts), strict=True)))
        rejections += [
            {"role": source.role, "reason": why, "records": n * copies}
            for why, n in summary.rejected.items()
        ]
    tables = {
        "raw_parts": pa.Table.from_pylist(parts, _PARTS),
        "raw_rejections": pa.Table.from_pylist(rejections, _REJECTIONS),
    }
    _create(connection, tables, {"raw_posts": [folder.part(part) for part in files]})


def load(
    folder: StudyFolder,
    tables: Mapping[str, pa.Table],
    views: Mapping[str, list[Path]] | None = None,
) -> None:
    with opened(folder) as connection:
        _create(connection, tables, views or {})


def _create(
    connection: duckdb.DuckDBPyConnection,
    tables: Mapping[str, pa.Table],
    views: Mapping[str, list[Path]],
) -> None:
    for name, table in tables.items():
        connection.execute(f"drop table if exists {name}")
        connection.from_arrow(table).create(name)
    for name, paths in views.items():
        sql.parquet_files(connection, paths).create_view(name)

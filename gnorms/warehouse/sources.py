"""The tables that dbt starts from. Settings go in as data, so a user's text never becomes SQL."""

import glob
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from gnorms.ingest import manifest
from gnorms.ingest.manifest import Source
from gnorms.store.study import StudyFolder
from gnorms.warehouse.connection import opened


def load_parts(folder: StudyFolder, sources: list[Source]) -> None:
    files = Counter(source.part for source in sources)
    roles = {source.part: source.role for source in sources}
    summaries = {source.part: manifest.summary(folder, source) for source in sources}
    parts = [
        {
            "part": part,
            "role": roles[part],
            "files": files[part],
            "records": one.records,
            "rejected": one.records - one.posts,
        }
        for part, one in summaries.items()
    ]
    rejections: Counter[tuple[str, str]] = Counter()
    for source in sources:
        for reason, records in summaries[source.part].rejected.items():
            rejections[source.role, reason] += records
    reasons = {
        "role": pa.array([role for role, _ in rejections], pa.string()),
        "reason": pa.array([reason for _, reason in rejections], pa.string()),
        "records": pa.array(rejections.values(), pa.int64()),
    }
    load(
        folder,
        tables={"raw_parts": pa.Table.from_pylist(parts), "raw_rejections": pa.table(reasons)},
        views={"raw_posts": [folder.part(part) for part in files]},
    )


def load(
    folder: StudyFolder,
    tables: Mapping[str, pa.Table],
    views: Mapping[str, list[Path]] | None = None,
) -> None:
    with opened(folder) as connection:
        for name, table in tables.items():
            connection.execute(f"drop table if exists {name}")
            connection.from_arrow(table).create(name)
        for name, paths in (views or {}).items():
            files = [glob.escape(str(path)) for path in paths]
            connection.read_parquet(files, hive_partitioning=False).create_view(name)

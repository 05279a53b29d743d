"""Any export as one table of posts."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from gnorms import sql
from gnorms.ingest.columns import ColumnSpec, Field
from gnorms.ingest.fields import dated_posts
from gnorms.ingest.reading import Reading
from gnorms.ingest.sources import files_named
from gnorms.ingest.staging import Clock
from gnorms.settings.common import check_zone
from gnorms.settings.norms import Columns, Input

Location = str | os.PathLike[str]
_TEXT = pa.string()
_SCHEMA = {
    "id": _TEXT, "author": _TEXT, "time": pa.timestamp("us", "UTC"), "text": _TEXT,
    "repost": pa.bool_(), "language": _TEXT, "reply_to": _TEXT,
}  # fmt: skip


@dataclass(frozen=True)
class Posts:
    posts: pa.Table
    rejected: dict[str, int]  # by reason
    skipped: int  # likes, deletions and other events that are not posts
    notices: list[str]


def read_posts(
    paths: Location | Iterable[Location],
    timezone: str = "UTC",
    columns: Mapping[str, str] | None = None,
    *,
    day_first: bool | None = None,
    encoding: str | None = None,
    max_rejected: float = 0.01,
) -> Posts:
    """Read files, folders or globs as a study does, with reposts and duplicates left in.

    `columns` names fields where they are not obvious. Any other key adds that column, as text.
    """
    files = files_named([paths] if isinstance(paths, str | os.PathLike) else paths)
    own = {
        name: column for name, column in (columns or {}).items() if name not in Columns.model_fields
    }
    given = {
        "paths": ["."],
        "columns": {name: column for name, column in (columns or {}).items() if name not in own},
        **{"day_first": day_first, "encoding": encoding, "max_rejected": max_rejected},
    }
    options = Input.checked(given, Path("read_posts"))
    kept = {
        f"kept_{n}": Field("", column, True, "Correct `columns`.")
        for n, column in enumerate(own.values())
    }
    wanted, schema = (
        ColumnSpec(dated_posts(options.columns) | kept),
        pa.schema(_SCHEMA | dict.fromkeys(own, _TEXT)),
    )
    clock = Clock(
        check_zone(timezone), options.day_first, "Pass day_first=True or day_first=False."
    )
    tables, rejected, skipped, notices = [schema.empty_table()], Counter[str](), 0, []
    for file in files:
        reading = Reading(file, "timeline", wanted, options.encoding, clock)
        for staged in reading.batches():
            table = staged.connection.sql(sql.macro("post_rows", kept)).to_arrow_table()
            tables.append(table.rename_columns(schema.names).cast(schema))
        summary = reading.summary
        summary.require_few_rejected(
            file, options.max_rejected, "Mend the file or `columns`, or raise `max_rejected`."
        )
        rejected.update(summary.rejected)
        skipped += summary.skipped
        notices += [f"{file}: {notice}" for notice in summary.notices]
    return Posts(pa.concat_tables(tables), dict(rejected), skipped, notices)

"""What every reader yields: batches of raw fields, each with its place in the file."""

from collections.abc import Iterable, Sequence

import pyarrow as pa

BATCH_ROWS = 20_000
MAX_RECORD_CHARACTERS = 64 * 2**20
MAX_TEXT_CHARACTERS = 100_000
REJECTIONS = {
    "not_a_json_object": "Rejected: not a JSON object",
    "broken_quotes": "Rejected: broken quotes",
    "too_many_fields": "Rejected: too many fields",
    "no_id": "Rejected: no id",
    "no_time": "Rejected: no time",
    "unreadable_time": "Rejected: unreadable time",
    "unreadable_repost_flag": "Rejected: unreadable repost flag",
    "text_too_long": "Rejected: text too long",
}


def record_batch(
    fields: Sequence[str], rows: Sequence[Sequence[str | None]], places: Sequence[int]
) -> pa.Table:
    columns = {
        field: pa.array([row[position] for row in rows], pa.large_string())
        for position, field in enumerate(fields)
    }
    return pa.table({"place": pa.array(places, pa.int64()), **columns})


def damaged(places: Iterable[int], reason: str) -> pa.Table:
    column = pa.array(places, pa.int64())
    return pa.table({"place": column, "damage": pa.repeat(reason, len(column))})

"""Removing one person from a study, for good."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import reduce
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gnorms import sql
from gnorms.errors import InputError
from gnorms.files import read_json, replacing, write_json
from gnorms.ingest.summary import Summary
from gnorms.store.publish import check_out_is_ours, remove
from gnorms.store.study import StudyFolder

_KEYS = ["author_key", "handle_key", "addressee_key"]
_DERIVED = (
    "out", ".gnorms/editions", ".gnorms/out-before-*", ".gnorms/stages", ".gnorms/spill",
    ".gnorms/warehouse.duckdb*", ".gnorms/dbt", ".gnorms/monitor/model", "private/rejected",
    "private/scores.parquet", "private/table_[23].*", "private/ranked_replies.*",
    "private/.*.partial",
)  # fmt: skip


def erased_keys(folder: StudyFolder) -> list[int]:
    path = folder.store / "erased.json"
    return read_json(path) if path.exists() else []


def without(rows: pa.Table, keys: list[int]) -> pa.Table:
    return rows.filter(pc.invert(_involves(rows, keys))) if keys else rows


def _involves(rows: pa.Table, keys: list[int]) -> pa.ChunkedArray:
    return reduce(pc.or_, (pc.is_in(rows[name], pa.array(keys, pa.uint64())) for name in _KEYS))


def _keys_in(part: Path) -> Iterator[pa.Table]:
    return map(pa.table, pq.ParquetFile(part, pre_buffer=False).iter_batches(columns=_KEYS))


def erase_author(folder: StudyFolder, author: str) -> int:
    """`author` is an id or a handle. Returns the number of records removed."""
    if not author.strip(" @"):
        raise InputError("Name the author's id or handle.")
    check_out_is_ours(folder)
    with folder.locked(), folder.lock("manifest"):
        with sql.connect() as connection:
            values = {"key": folder.key(), "author": author}
            [named] = connection.execute(sql.macro("keys_of_author"), values).fetchall()
        keys, records = set(named), 0
        for rows in chain.from_iterable(map(_keys_in, folder.parts.glob("*.parquet"))):
            records += pc.sum(_involves(rows, list(named)), min_count=0).as_py()
            # Their other records may have only the id, or an earlier handle.
            own = rows.filter(pc.is_in(rows["handle_key"], pa.array(named, pa.uint64())))
            keys |= set(own["author_key"].drop_null().to_pylist())
        if records:
            _unfinished(folder).touch()
        write_json(folder.store / "erased.json", sorted({*erased_keys(folder), *keys}))
        for listed in (folder.private / "rejected").glob("*.jsonl"):
            if author.strip(" @").lower() in listed.read_text("utf-8").lower():
                listed.unlink()
        return finish_erasure(folder)


def _unfinished(folder: StudyFolder) -> Path:
    return folder.store / "erasing"


def is_unfinished(folder: StudyFolder) -> bool:
    return _unfinished(folder).exists()


def finish_erasure(folder: StudyFolder) -> int:
    """Safe to repeat, so whoever next holds every lock ends an erasure that was stopped."""
    if not is_unfinished(folder):
        return 0
    for pattern in _DERIVED:
        place, _, name = pattern.rpartition("/")
        for path in list((folder.root / place).glob("*")):
            if path.match(name):
                remove(path)
    keys, removed = erased_keys(folder), 0
    for file in sorted(folder.parts.iterdir()):
        if file.suffix == ".parquet":
            removed += _rewrite(file, keys)
        elif file.suffix != ".json":
            remove(file)
    _unfinished(folder).unlink()
    return removed


def _rewrite(part: Path, keys: list[int]) -> int:
    old = pq.ParquetFile(part, pre_buffer=False)
    left = sum(len(without(rows, keys)) for rows in _keys_in(part))
    if left < old.metadata.num_rows:
        with (
            replacing(part) as path,
            pq.ParquetWriter(path, old.schema_arrow, compression="zstd") as new,
        ):
            for batch in old.iter_batches():
                new.write_table(without(pa.table(batch), keys))
    if (path := part.with_suffix(".json")).exists():
        summary = Summary(**read_json(path))
        write_json(path, asdict(replace(summary, records=left + sum(summary.rejected.values()))))
    return old.metadata.num_rows - left

"""One JSON object on each line. A nested field is named with dots, as `user.id`."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from gnorms.errors import InputError
from gnorms.files import open_text
from gnorms.ingest.columns import Wanted
from gnorms.ingest.records import BATCH_ROWS, damaged, record_batch


def read_json_lines(path: Path, wanted: Wanted, encoding: str | None) -> Iterator[pa.Table]:
    seen: dict[str, None] = {}

    @lru_cache(maxsize=4096)
    def keys_of_fields(keys: tuple[str, ...]) -> list[str | None]:
        seen.update(dict.fromkeys(keys))
        found = wanted.match(keys)
        return [keys[found[field]] if field in found else None for field in wanted.fields]

    with open_text(path, encoding) as stream:
        numbered = ((number, line) for number, line in enumerate(stream, 1) if line.strip())
        while batch := list(islice(numbered, BATCH_ROWS)):
            if not seen and batch[0][1].lstrip().startswith("["):
                raise InputError(f"{path} is a JSON array. Save it with one object on each line.")
            rows, lines, broken = [], [], []
            for number, line in batch:
                record = _flat_object(line)
                if record is None:
                    broken.append(number)
                    continue
                keys = keys_of_fields(tuple(record))
                rows.append([key and _as_text(record[key]) for key in keys])
                lines.append(number)
            yield record_batch(wanted.fields, rows, lines)
            yield damaged(broken, "not_a_json_object")
    if not seen:
        raise InputError(f"{path} has no line that is a JSON object. Save one post on each line.")
    wanted.require(path, list(seen))


def _flat_object(line: str) -> dict[str, Any] | None:
    try:
        record = json.loads(line)
        return _flatten(record, "", {}) if isinstance(record, dict) else None
    except (ValueError, RecursionError):
        return None


def _flatten(record: dict[str, Any], prefix: str, flat: dict[str, Any]) -> dict[str, Any]:
    for key, value in record.items():
        if isinstance(value, dict):
            _flatten(value, f"{prefix}{key}.", flat)
        elif not isinstance(value, list):
            flat[prefix + key] = value
    return flat


def _as_text(value: object) -> str | None:
    if value is None:
        return None
    text = str(value)
    # Half an emoji, left by a cut, becomes U+FFFD.
    return (
        text
        if text.isascii()
        else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )

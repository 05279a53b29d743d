"""From objects with named fields to rows: by their platform's mapping, or else by their names."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from gnorms.errors import InputError
from gnorms.ingest.platforms import platform_of
from gnorms.ingest.records import Request, Row, as_text, damaged

Object = dict[str, Any]
# A place, with its object or else the damage and what was written.
Numbered = tuple[int, Object | tuple[str, str]]
_MOST_NAMES = 10_000


def object_rows(
    request: Request,
    syntax: str,
    objects: Iterable[Numbered],
    defaults: Mapping[str, str] | None = None,
) -> Iterator[Row]:
    mapper, fields = _Mapper(request, syntax, defaults or {}), request.wanted.fields
    for place, given in objects:
        if isinstance(given, tuple):
            yield damaged(place, *given, fields)
            continue
        try:
            yield from mapper.rows(place, given)
        except (AttributeError, IndexError, KeyError, TypeError):
            yield damaged(place, "unexpected_shape", str(given), fields)
    mapper.require_columns()


class _Mapper:
    def __init__(self, request: Request, syntax: str, defaults: Mapping[str, str]) -> None:
        self._request, self._syntax, self._defaults = request, syntax, defaults
        self._wanted, self._fields = request.wanted, request.wanted.fields
        named = {name: field for name, field in self._wanted.by_name.items() if field.named}
        # Flattening a platform's record is slow, and a key at its top needs none.
        self._at_top = {
            name: key
            for name, one in named.items()
            if one.seen and "." not in (key := one.named or "")
        }
        self._named = [name for name in named if name not in self._at_top]
        self._names_seen: dict[str, None] = {}
        self._saw_platform = False
        self._keys_of_fields = lru_cache(maxsize=4096)(self._match)

    def rows(self, place: int, given: Object, wrapped: bool = False) -> Iterator[Row]:
        summary = self._request.summary
        if platform := platform_of(given):
            self._saw_platform, posts = True, list(platform.posts(given))
            summary.saw(platform.name, platform.notice)
            summary.skipped += not posts
            for post in posts:
                post |= self._defaults
                record = post.get("record", given)
                for name, key in self._at_top.items():
                    post[name] = record.get(key)
                if self._request.preview is not None:
                    self._preview({k: v for k, v in record.items() if isinstance(v, str)})
                if self._named:
                    own = self._by_name(record)
                    post |= {name: own.get(name) for name in self._named}
                yield place, None, *map(as_text, map(post.get, self._fields))
            return
        found = self._by_name(given)
        inside = [] if wrapped or self._fields[0] in found else _unwrap(given)
        # A post that is only a picture may also hold a list of objects.
        if any(
            platform_of(record) or self._fields[0] in self._by_name(record) for record in inside
        ):
            for record in inside:
                yield from self.rows(place, record, wrapped=True)
        elif not found:
            yield damaged(place, "no_text", str(given), self._fields)
        else:
            summary.saw(self._syntax)
            self._preview(given)
            yield place, None, *map(as_text, map(found.get, self._fields))

    def require_columns(self) -> None:
        file, names = self._request.file, list(self._names_seen)
        if not self._saw_platform:
            if not names:
                raise InputError(f"{file} holds no JSON object. Save one post on each line.")
            found = self._wanted.require(file, names)
            self._request.summary.columns |= {field: names[at] for field, at in found.items()}
        elif names:
            self._wanted.only(self._named).require(file, names)

    def _preview(self, record: Object) -> None:
        if self._request.preview is not None:
            self._request.preview.append(_flatten(record, "", {}))

    def _by_name(self, record: Object) -> Object:
        flat = _flatten(record, "", {})
        return {field: flat[key] for field, key in self._keys_of_fields(tuple(flat))}

    def _match(self, keys: tuple[str, ...]) -> list[tuple[str, str]]:
        found = [(field, keys[position]) for field, position in self._wanted.match(keys).items()]
        self._names_seen |= dict.fromkeys(keys[: max(_MOST_NAMES - len(self._names_seen), 0)])
        self._names_seen |= dict.fromkeys(key for _, key in found)
        return found


def _flatten(record: Object, prefix: str, flat: Object) -> Object:
    """A nested field is named with dots, as `user.id`."""
    for key, value in record.items():
        if isinstance(value, dict):
            _flatten(value, f"{prefix}{key}.", flat)
        elif not isinstance(value, list):
            flat[f"{prefix}{key}"] = value
    return flat


def _unwrap(given: Object) -> list[Object]:
    """The records of a whole table in one object, as APIs and pandas write it."""
    if {"columns", "data"} <= given.keys():
        return [dict(zip(given["columns"], row, strict=False)) for row in given["data"]]
    lists = [value for value in given.values() if isinstance(value, list)]
    if tables := [rows for rows in lists if rows and all(isinstance(row, dict) for row in rows)]:
        return [row for rows in tables for row in rows]
    if len(given) > 1 and len(lists) == len(given) and len({*map(len, lists)}) == 1:
        return [dict(zip(given, row, strict=True)) for row in zip(*lists, strict=True)]
    if not given or not all(isinstance(value, dict) for value in given.values()):
        return []
    first = next(iter(given.values()))
    if first and all(key.isdigit() for key in first):
        return [{name: column.get(key) for name, column in given.items()} for key in first]
    return list(given.values())

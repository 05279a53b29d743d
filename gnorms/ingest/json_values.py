"""JSON as a stream of values: one on each line, or the items of an array."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

import msgspec

from gnorms.errors import InputError
from gnorms.files import File, open_text
from gnorms.ingest.objects import Numbered, object_rows
from gnorms.ingest.records import (
    MAX_DEPTH,
    MAX_RECORD_CHARACTERS,
    Batch,
    Request,
    batched,
    bounded_lines,
    too_large,
)
from gnorms.ingest.x_archive import archive_owner

_CHUNK = 2**20
_ASSIGNMENT = re.compile(r"\s*window\.YTD\.[\w.]+\s*=")
# An array, or an object whose first line leaves it open.
_SPANS_LINES = re.compile(r"\s*(\[|\{([^\r\n]*[,{\[])?[ \t]*[\r\n]+(?![\r\n{]))")
_BETWEEN_VALUES = re.compile(r"[\s,;]*")


def read_json(request: Request) -> Iterator[Batch]:
    file, fields = request.file, request.wanted.fields
    with open_text(file, request.encoding) as stream:
        head = stream.read(_CHUNK)
        if not head.strip():
            raise InputError(f"{file} is empty. Remove it, or leave it out.")
        assignment = _ASSIGNMENT.match(head)
        if assignment or _SPANS_LINES.match(head):
            items = _items(head[assignment.end() if assignment else 0 :], stream, file)
            owner = archive_owner(file) if assignment else {}
            yield from batched(request, "item", fields, object_rows(request, "JSON", items, owner))
            return
    with open_text(file, request.encoding) as stream:
        yield from batched(
            request, "line", fields, object_rows(request, "JSON Lines", _lines(stream, file))
        )


def _lines(stream: IO[str], file: File) -> Iterator[Numbered]:
    decode = msgspec.json.Decoder().decode
    for number, line in enumerate(bounded_lines(stream, file), 1):
        try:
            try:
                value = decode(line)
            except msgspec.MsgspecError:
                # Python and JavaScript write NaN and halves of emoji, which strict JSON forbids.
                value = json.loads(line.lstrip("\ufeff").rstrip().removesuffix(","), strict=False)
        except ValueError:
            if line.strip():
                yield number, ("not_a_json_object", line)
        except RecursionError:
            yield number, ("nested_too_deep", line)
        else:
            yield number, _checked(value, line)


def _items(text: str, stream: IO[str], file: File) -> Iterator[Numbered]:
    """Nothing after damage can be trusted here, so damage is an error."""
    decoder, at, number, in_array = json.JSONDecoder(strict=False), 0, 1, False
    while True:
        at = _BETWEEN_VALUES.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]" if in_array else "[", at):
            at, in_array = at + 1, not in_array
            continue
        try:
            value, end = decoder.raw_decode(text, at)
        except RecursionError:
            raise InputError(
                f"{file}, item {number}: it is nested over {MAX_DEPTH} deep."
            ) from None
        except ValueError as error:
            unread = len(text) - at
            if unread > MAX_RECORD_CHARACTERS:
                raise too_large(file, f"item {number}") from error
            if more := stream.read(min(max(unread, _CHUNK), MAX_RECORD_CHARACTERS + 1 - unread)):
                text, at = text[at:] + more, 0
                continue
            if unread or in_array:
                raise InputError(
                    f"{file} is cut short or damaged, at item {number}. Copy it again."
                ) from error
            return
        yield number, _checked(value, text[at:end])
        at, number = end, number + 1


def _checked(value: Any, written: str) -> dict[str, Any] | tuple[str, str]:
    if not isinstance(value, dict):
        return "not_a_json_object", written
    if written.count("{") + written.count("[") > MAX_DEPTH and _is_too_deep(value):
        return "nested_too_deep", written
    return value


def _is_too_deep(value: dict[str, Any]) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        children = (outer.values() if type(outer) is dict else outer for outer in level)
        level = [inner for own in children for inner in own if type(inner) in (dict, list)]
        if not level:
            return False
    return True

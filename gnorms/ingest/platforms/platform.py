"""A platform's format is a way to know its records, and a mapping from one to its posts."""

import html
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

Record = dict[str, Any]
# Any of: id, author, handle, time, text, repost, language, reply_to and name. Also `record`, if
# the user's own columns are to be looked for inside the record that was given.
Post = dict[str, Any]


@dataclass(frozen=True)
class Platform:
    name: str
    knows: Callable[[Record], bool]
    posts: Callable[[Record], Iterable[Post]]  # none, for an event that is not a post
    flat: bool = False  # whether its records are also met as rows of a table
    notice: str = ""


def has(*keys: str) -> Callable[[Record], bool]:
    needed = frozenset(keys)
    return lambda record: record.keys() >= needed


def joined(*paragraphs: str | None) -> str:
    return "\n\n".join(
        text for text in paragraphs if text and text not in ("[deleted]", "[removed]")
    )


def without_markup(markup: str) -> str:
    return html.unescape(
        re.sub(r"<[^<>]*>", "", re.sub(r"<br\s*/?>|</(?:p|li|blockquote)>", "\n", markup))
    )

"""Which of a file's columns holds which field."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gnorms.errors import InputError


class MissingColumnError(InputError):
    """The file may still be a table of another kind."""


def plain_name(name: str) -> str:
    """A heading without the case, spaces and punctuation that matching ignores."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())


@dataclass(frozen=True)
class Field:
    obvious: str = ""  # its usual names, most specific first
    named: str | None = None  # the user's name for it
    required: bool = False
    remedy: str = ""  # for when it is missing
    seen: bool = False  # whether `named` is spelled as in the file itself


@dataclass(frozen=True)
class ColumnSpec:
    """The fields to read from a file."""

    by_name: Mapping[str, Field]
    header: Sequence[str] | None = None  # for a CSV file that has none

    @property
    def fields(self) -> list[str]:
        return [*sorted(self.by_name, key=lambda name: name != "text"), "date"]

    def only(self, names: Sequence[str]) -> "ColumnSpec":
        return ColumnSpec({name: self.by_name[name] for name in names})

    def match(self, names: Sequence[str]) -> dict[str, int]:
        """Each field's position among `names`, for the fields that are there."""
        plain = [plain_name(name) for name in names]
        found: dict[str, int] = {}
        for field in self.fields[:-1]:
            spec = self.by_name[field]
            named = spec.named
            if named in names:
                found[field] = names.index(named)
                continue
            candidates = map(plain_name, [named] if named else spec.obvious.split())
            position = next((plain.index(name) for name in candidates if name in plain), None)
            if position is not None:
                found[field] = position
        # Some exports give the date and the time of day in a column each.
        if "time" in found and plain[found["time"]] == "time" and "date" in plain:
            found["date"] = plain.index("date")
        return found

    def missing(self, names: Sequence[str]) -> list[str]:
        found = self.match(names)
        return [
            name for name, field in self.by_name.items() if field.required and name not in found
        ]

    def require(self, path: object, names: Sequence[str]) -> dict[str, int]:
        for field in self.missing(names):
            named = self.by_name[field].named
            problem = f"no column `{named}`" if named else f"no obvious {field} column"
            shown = ", ".join(name[:40] for name in names[:30]) or "none"
            remedy = self.by_name[field].remedy
            raise MissingColumnError(f"{path} has {problem}. Its columns are: {shown}. {remedy}")
        return self.match(names)

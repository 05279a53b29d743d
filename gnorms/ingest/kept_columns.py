"""Which of a file's other columns are stored, so that a later question need not read it again.

Those with few distinct values are, unless they name people. So is any that the settings name.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from gnorms.files import fingerprint
from gnorms.ingest.columns import ColumnSpec, Field, plain_name
from gnorms.text.pack import table_words

MOST_VALUES, _MOST_COLUMNS = 1_000, 40
_FEWEST_TO_TELL = 10  # different values, before they can be seen to be one for each row or author
# A handle or an address, a link, a long number, or more than a label.
_PERSONAL = r"@|://|www\.|\d{7}|(?s:.){81}"
_FULL_NAME = re.compile(r"(?:[^\W\d_][\w'’.-]*,? ){1,3}[^\W\d_][\w'’-]+")
_CATEGORICAL_FIELDS = {"language", "gender", "repost"}


def stored_name(column: str) -> str:
    return f"kept_{fingerprint(plain_name(column))[:8]}"


@dataclass
class KeptColumns:
    fields: dict[str, Field]  # by their names in the part
    asked: set[str]  # those of them that the settings name
    headings: set[str]  # all that the file's first records have
    _values: dict[str, set[str]] = field(default_factory=dict)
    unfit: set[str] = field(default_factory=set)  # as later records have shown

    @classmethod
    def choose(
        cls, records: Sequence[Mapping[str, object]], spec: ColumnSpec, asked: Sequence[str]
    ) -> "KeptColumns":
        """`records` are the first of the file."""
        headings = list(dict.fromkeys(name for record in records for name in record))
        matched = {name: headings[at] for name, at in spec.match(headings).items()}
        taken = {heading for name, heading in matched.items() if name not in _CATEGORICAL_FIELDS}
        authors = [str(record.get(matched.get("author", "")) or "") for record in records]
        fields: dict[str, Field] = {}
        for heading in headings:
            values = [record.get(heading) for record in records]
            is_free = heading not in taken and len(fields) < _MOST_COLUMNS
            if is_free and plain_name(heading) and _is_category(heading, values, authors):
                fields.setdefault(stored_name(heading), Field(named=heading, seen=True))
        fields |= {stored_name(name): Field(named=name, seen=name in headings) for name in asked}
        return cls(fields, set(map(stored_name, asked)), set(map(plain_name, headings)))

    def watch(self, rows: pa.Table) -> None:
        for name in self.fields.keys() - self.asked - self.unfit:
            new = rows[name].unique().drop_null()
            values = self._values.setdefault(name, set())
            values.update(new[: MOST_VALUES + 1].to_pylist())
            if (
                len(values) > MOST_VALUES
                or pc.any(pc.match_substring_regex(new, _PERSONAL)).as_py()
            ):
                self.unfit.add(name)

    def stored(self, filled: Sequence[str]) -> dict[str, str | None]:
        """By plain heading, the part's column, or None if the file has no value in it."""
        return {
            plain_name(one.named or ""): name if name in filled else None
            for name, one in self.fields.items()
            if name not in self.unfit
        }


def _is_category(heading: str, values: Sequence[object], authors: Sequence[str]) -> bool:
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())
    if words and {words[-1], words[-1].removesuffix("s")} & {*table_words("person_headings")}:
        return False
    pairs = {(str(value), who) for value, who in zip(values, authors, strict=True) if value}
    distinct = {value for value, _ in pairs}
    is_one_each = len(pairs) == len(distinct) == len({who for _, who in pairs})
    if len(distinct) >= _FEWEST_TO_TELL and (is_one_each or len(distinct) > len(values) / 2):
        return False
    names = [one for one in distinct if one.istitle() and _FULL_NAME.fullmatch(one)]
    handles = {one.lower() for one in distinct} & {who.lower() for who in authors}
    return 2 * len(names) <= len(distinct) and not any(map(str.isalpha, "".join(handles)))

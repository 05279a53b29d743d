"""Reading a file as typed records, a batch at a time, with the bad ones counted."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gnorms import sql
from gnorms.files import File
from gnorms.ingest.columns import ColumnSpec
from gnorms.ingest.records import MAX_TEXT_CHARACTERS
from gnorms.ingest.staging import AMBIGUOUS_ZONES, Clock, Staged, stage_records
from gnorms.ingest.summary import Summary
from gnorms.settings.common import Role
from gnorms.text.pack import table_words

_ROUNDED_IDS = (
    "A spreadsheet has rounded some ids, as in 9.20175E+17. Such posts are told apart by author, "
    "time and text; such authors are unknown; and replies cannot be linked by them."
)


@dataclass(frozen=True)
class Reading:
    file: File
    role: Role
    wanted: ColumnSpec
    encoding: str | None = None
    clock: Clock = field(default_factory=Clock)
    summary: Summary = field(default_factory=Summary)

    def batches(self) -> Iterator[Staged]:
        """Each while it is in the table `parsed`. After the last, the summary is whole."""
        kept = [name for name in self.wanted.fields if name.startswith("kept_")]
        flags = [table_words(kind) for kind in ("yes", "no")]
        zones = self.clock.own_abbreviations()
        for staged in stage_records(
            self.file, self.wanted, self.encoding, self.clock, self.summary
        ):
            query = sql.macro(
                "parse_records",
                self.role,
                kept,
                *flags,
                staged.day_first,
                zones,
                MAX_TEXT_CHARACTERS,
            )
            parsed = staged.connection.sql(query).to_arrow_table()
            staged.connection.register("parsed", sql.for_threads(parsed))
            self._count(staged)
            yield staged

    def _count(self, staged: Staged) -> None:
        summary, connection = self.summary, staged.connection
        [(filled, rounded)] = connection.execute(
            sql.macro("describe_records", self.wanted.fields)
        ).fetchall()
        summary.filled = sorted({*summary.filled, *filled})
        summary.note(_ROUNDED_IDS if rounded else "")
        inside = "" if staged.member is self.file else f" of {staged.member.name}"
        for reason, count, place, value in connection.execute(
            sql.macro("count_rejections")
        ).fetchall():
            summary.rejected[reason] = summary.rejected.get(reason, 0) + count
            shown = f" (`{value[:40]}`)" if value else ""
            if value and value.endswith(AMBIGUOUS_ZONES):
                shown += ", whose zone only `timezone` can settle"
            summary.first_rejected.setdefault(reason, f"{staged.unit} {place}{inside}{shown}")

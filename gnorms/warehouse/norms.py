"""The questions that a norms study puts in the warehouse, and their dates and counts."""

import unicodedata
from collections.abc import Sequence
from datetime import timedelta

import pyarrow as pa

from gnorms.ingest.manifest import Source
from gnorms.norms.counts import Counts
from gnorms.norms.window import Window
from gnorms.settings import NormsSettings
from gnorms.store.study import Study, StudyFolder
from gnorms.warehouse.connection import opened, read_model
from gnorms.warehouse.sources import TEXTS, load, load_cells, position_of, settings_row

_DAY = pa.date32()
_EVENTS = pa.schema(
    {"event": pa.int32(), "event_day": _DAY, "first_day": _DAY, "last_day": _DAY, "hashtags": TEXTS}
)


def load_questions(study: Study[NormsSettings], sources: Sequence[Source]) -> None:
    settings, compared = study.settings, study.settings.group
    gaps = {
        first + timedelta(n)
        for first, last in settings.gaps
        for n in range((last - first).days + 1)
    }
    by = [position_of(settings, column) for column in settings.by_columns]
    row = {
        "declared_gaps": (sorted(gaps), pa.list_(_DAY)),
        "detect_gaps": (settings.detect_gaps, pa.bool_()),
        "by_positions": (by, pa.list_(pa.int64())),
        "cohort_position": (compared and position_of(settings, compared.column), pa.int64()),
        "treated": (compared and compared.treated, TEXTS),
        "control": (compared and compared.control, TEXTS),
    }
    questions = pa.table(settings_row(row) | load_cells(study.folder, settings, sources))
    load(study.folder, {"raw_questions": questions, "raw_events": _events(settings)})


def _events(settings: NormsSettings) -> pa.Table:
    events = settings.all_events
    every_hashtag = [*settings.hashtags, *(tag for event in events for tag in event.hashtags)]
    listed = [
        (None, None if events else settings.window, every_hashtag),
        *((event.date, event.window, event.hashtags) for event in events),
    ]
    rows = (
        (number, day, *(window or (None, None)), sorted({*map(_plain_hashtag, hashtags)}))
        for number, (day, window, hashtags) in enumerate(listed)
    )
    return pa.table([*zip(*rows, strict=True)], _EVENTS)


def _plain_hashtag(hashtag: str) -> str:
    return unicodedata.normalize("NFC", hashtag).lower().lstrip("#")


def read_windows(folder: StudyFolder) -> list[Window]:
    """By event. The first, number 0, is the whole corpus."""
    with opened(folder) as connection:
        rows = connection.table("norms_windows").order("event").fetchall()
    return [Window(*row[1:]) for row in rows]


def read_counts(folder: StudyFolder, event: int | None = None) -> Counts:
    """By default the first event's, or the whole corpus's if there is none."""
    flow = read_model(folder, "norms_flow")
    chosen = min(flow["event"].max(), 1) if event is None else event
    return Counts(flow[flow["event"] == chosen])

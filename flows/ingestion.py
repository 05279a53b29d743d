"""The stage from the user's files to parts. It needs no warehouse, so it can overlap a run."""

import time
from dataclasses import dataclass

from gnorms import sql
from gnorms.errors import InputError
from gnorms.ingest import intake, manifest, overwrites, parts
from gnorms.ingest.erasure import finish_erasure
from gnorms.ingest.manifest import Source
from gnorms.keys import ingest_key, stage_keys
from gnorms.progress import progress_bar
from gnorms.store import stages
from gnorms.store.study import Study
from gnorms.warehouse.sources import load_parts

from .spreading import spread
from .stage import Run, Work, named_step, step

_SECONDS_TO_ARRIVE = 600


class StillArrivingError(InputError):
    """The only files that cannot be read have only just been written to."""


@dataclass(frozen=True)
class Unread:
    message: str
    is_fresh: bool


@step
def read_file(study: Study, source: Source) -> Source | Unread:
    try:
        return intake.ingest_source(study, source)
    except InputError as error:
        file = study.folder.root / source.path
        return Unread(
            str(error), file.exists() and time.time() - file.stat().st_mtime < _SECONDS_TO_ARRIVE
        )


@named_step
def ingest(study: Study, alone: bool = True) -> Run:
    """Write a Parquet part for each new or changed file, and pin the sources.

    Only when `alone`, with the warehouse's lock held, are superseded parts deleted.
    """
    folder = study.folder
    with folder.lock("manifest"):
        if alone:
            finish_erasure(folder)
        sources, stored = manifest.current_sources(study), manifest.stored_sources(folder)
        known = {(one.role, one.path): one for one in stored if not one.is_earlier}
        new = [
            one
            for one in sources
            if not one.is_earlier
            and (known.get((one.role, one.path)) != one or not manifest.has_part(folder, one))
        ]
        record = None if new else stages.finished(folder, "ingest", ingest_key(study, sources))
        if not record:
            with progress_bar("ingest") as advance, stages.running(folder, "ingest", "") as record:
                sources = _take_in(Work(Run(study, sources, {}), record, advance), new)
                record.key = ingest_key(study, sources)
        if alone:
            finish_erasure(folder)  # a new file may have tied an erased id to a handle
            parts.sweep(folder)
    run = Run(study, sources, stage_keys(study, sources))
    run.records.append(record)
    return run


def _take_in(work: Work, new: list[Source]) -> list[Source]:
    """One bad file keeps no other out, but it does stop the run."""
    run, study = work.run, work.run.study
    outcomes = spread(study, read_file, new, work.advance)
    read = [one for one in outcomes if isinstance(one, Source)]
    unread = [one for one in outcomes if isinstance(one, Unread)]
    changed = {(one.role, one.path) for one in new}
    earlier = [one for one in run.sources if (one.role, one.path) not in changed]
    for one in earlier:
        intake.ingest_source(study, one)  # `max_rejected` may have been lowered
    run.sources = earlier + read
    if run.sources:
        with sql.connect(spill_to=work.output, memory=run.folder.memory_limit) as connection:
            load_parts(connection, run.folder, read or earlier[:1])
            work.check(connection.sql(sql.macro("profile_ingest")).df())
    if not unread:
        intake.require_named_columns(study, run.sources)
    run.sources = earlier + overwrites.take_in(study, read)
    if unread:
        first = min(unread, key=lambda one: one.is_fresh)
        more = f" {len(unread) - 1} more files cannot be read." if len(unread) > 1 else ""
        raise (StillArrivingError if first.is_fresh else InputError)(first.message + more)
    return sorted(run.sources, key=lambda one: (one.role, one.path))

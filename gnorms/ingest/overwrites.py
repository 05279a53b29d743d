"""A file that has changed is either a correction, or another export saved under the same name.

A correction replaces what the file held. Another export replaces only the dates that it covers,
and the other posts stay, in a part of their own.
"""

from collections.abc import Sequence
from dataclasses import replace

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from gnorms import sql
from gnorms.files import fingerprint
from gnorms.ingest import manifest
from gnorms.ingest.manifest import Source, copy_part
from gnorms.store.study import Study, StudyFolder


def take_in(study: Study, read: Sequence[Source]) -> list[Source]:
    """Enter these files in the manifest, with what must stay of their earlier versions."""
    folder, keeps_earlier = study.folder, study.settings.input.overwritten == "keep"
    stored, entries = manifest.stored_sources(folder), []
    contents = {(source.role, source.sha256) for source in read}
    for source in read:
        versions = [one for one in stored if (one.role, one.path) == (source.role, source.path)]
        earlier = [one for one in versions if one.is_earlier]
        last = next((one for one in versions if not one.is_earlier), None)
        if last and last.sha256 == source.sha256:
            source = replace(source, change=last.change)
        # A version that has only been renamed is read under its new name.
        elif last and (last.role, last.sha256) not in contents:
            is_listing = source.role == "addressees"  # whoever has left it is no longer studied
            if keeps_earlier and not is_listing and manifest.has_part(folder, last):
                source, earlier = _compare(folder, source, last, earlier)
        entries += [source, *earlier]
    manifest.commit(folder, entries)
    return [entry for entry in entries if keeps_earlier or not entry.is_earlier]


def _compare(
    folder: StudyFolder, new: Source, last: Source, earlier: list[Source]
) -> tuple[Source, list[Source]]:
    with sql.connect(spill_to=folder.spill / "overwrites", memory=folder.memory_limit) as database:
        kept, lost = _what_stays(database, folder, last, new, has_moved_on=bool(earlier))
        if new.role == "timeline" and _reaches_back(database):
            stays = (_what_stays(database, folder, one, new, True)[0] for one in earlier)
            earlier = [one for one in stays if one]
    staying = manifest.summary(folder, kept).posts if kept else 0
    if kept:
        change = f"It was overwritten with another export. Earlier records kept: {staying:,}."
        change += f" Replaced: {lost - staying:,}." if lost > staying else ""
    else:
        change = f"It was corrected. Earlier records replaced: {lost:,}." if lost else ""
    return replace(new, change=change), [*earlier, *filter(None, [kept])]


def _reaches_back(database: duckdb.DuckDBPyConnection) -> bool:
    query = "select (select min(posted_at) from new) < (select min(posted_at) from old)"
    return bool(database.sql(query).fetchall()[0][0])


def _what_stays(
    database: duckdb.DuckDBPyConnection,
    folder: StudyFolder,
    old: Source,
    new: Source,
    has_moved_on: bool,
) -> tuple[Source | None, int]:
    """What stays of `old`, and how many of its records `new` lacks."""
    for name, source in (("old", old), ("new", new)):
        sql.parquet_files(database, [folder.part(source.part)]).create_view(name)
    for table in ("lost", "fresh", "uncovered"):
        database.execute(f"drop table if exists {table}")
    database.execute(sql.macro("compare_versions"))
    dated, lost = new.role == "timeline", database.table("lost")
    # An empty export, or one that is still being written, corrects nothing.
    if not (manifest.summary(folder, new).posts and new.stat):
        places = lost.select("place")
    else:
        database.sql(sql.macro("uncovered_posts" if dated else "uncovered_records")).create(
            "uncovered"
        )
        [(is_another,)] = database.sql(sql.macro("is_another_export", dated)).fetchall()
        places = database.table("uncovered").limit(2**62 if is_another or has_moved_on else 0)
    staying = places.to_arrow_table()["place"].combine_chunks()
    if not len(staying):
        return None, len(lost)

    def stays(rows: pa.Table) -> pa.Table:
        return rows.filter(pc.is_in(rows["place"], staying))

    part = old.part
    if not (old.is_earlier and len(staying) == manifest.summary(folder, old).posts):
        part = fingerprint(old.part, new.part)
        summary = replace(manifest.summary(folder, old), rejected={}, first_rejected={}, skipped=0)
        copy_part(folder, old.part, part, stays, summary)
    return replace(old, part=part, stat=[], is_earlier=True, change=""), len(lost)

"""Writing one source file's posts to a Parquet part, and setting its bad records aside."""

from dataclasses import asdict
from pathlib import Path

from gnorms import sql
from gnorms.errors import InputError
from gnorms.files import replacing, write_json
from gnorms.ingest import manifest
from gnorms.ingest.fields import wanted_from
from gnorms.ingest.manifest import PartSummary, Source
from gnorms.ingest.records import MAX_TEXT_CHARACTERS
from gnorms.ingest.staging import place_name, prepare_times, stage_records
from gnorms.store.study import Study, StudyFolder


def ingest_source(study: Study, source: Source) -> None:
    """Write the source's part unless it exists, and refuse a file with too many bad records."""
    folder = study.folder
    summarised = manifest.summary_path(folder, source.part).exists()
    if not (summarised and folder.part(source.part).exists()):
        _write_part(study, source)
    summary = manifest.summary(folder, source)
    rejected = summary.records - summary.posts
    if rejected > max(1, study.settings.input.max_rejected * summary.records):
        raise InputError(
            f"{folder.root / source.path}: {rejected:,} of {summary.records:,} records cannot be "
            f"read. {summary.commonest_problem} All are listed in "
            f"{_rejected_path(folder, source)}. "
            "Mend the file or `columns`, or raise `max_rejected` under [input]."
        )


def require_named_columns(study: Study, sources: list[Source]) -> None:
    """A column that any one of several tables may hold must be in one of them."""
    filled = {
        field for source in sources for field in manifest.summary(study.folder, source).filled
    }
    for source in sources:
        for name, field in wanted_from(study.settings, source.role).by_name.items():
            if field.named and not field.required and name not in filled:
                raise InputError(
                    f"No file of {study.folder.root / 'study.toml'} has values in a column "
                    f"`{field.named}`. {field.remedy}"
                )


def commit_sources(folder: StudyFolder, sources: list[Source]) -> None:
    """Make `sources` the manifest, then delete the parts that they supersede."""
    superseded = {(source.role, source.path): source for source in manifest.stored_sources(folder)}
    manifest.store_sources(folder, sources)
    live = {source.part for source in sources}
    for source in sources:
        old = superseded.get((source.role, source.path))
        if old and old.part not in live:
            manifest.summary_path(folder, old.part).unlink(missing_ok=True)
            folder.part(old.part).unlink(missing_ok=True)
            _rejected_path(folder, old).unlink(missing_ok=True)


def _rejected_path(folder: StudyFolder, source: Source) -> Path:
    return folder.private / "rejected" / f"{source.part}.jsonl"


def _write_part(study: Study, source: Source) -> None:
    folder, options = study.folder, study.settings.input
    file = folder.root / source.path
    with sql.connect(spill_to=folder.spill) as connection:
        wanted = wanted_from(study.settings, source.role)
        records = stage_records(connection, file, wanted, options.encoding)
        remedy = "Set day_first = true or day_first = false under [input]."
        day_first = prepare_times(
            connection, file, study.settings.timezone, options.day_first, remedy
        )
        [(filled,)] = connection.execute(sql.macro("filled_fields", wanted.fields)).fetchall()
        traits = [field for field in wanted.fields if field.startswith("trait_")]
        connection.execute(
            sql.macro("parse_records", source.role, traits, day_first, MAX_TEXT_CHARACTERS)
        )
        rejections = connection.execute(sql.macro("count_rejections")).fetchall()
        if rejections:
            with replacing(_rejected_path(folder, source)) as path:
                values = {"file": source.path, "path": str(path)}
                connection.execute(sql.macro("write_rejected"), values)
        with replacing(folder.part(source.part)) as path:
            values = {"part": source.part, "key": folder.key(), "path": str(path)}
            [(posts,)] = connection.execute(sql.macro("write_part", source.role), values).fetchall()
    rejected = {reason: count for reason, count, *_ in rejections}
    summary = PartSummary(records, posts, rejected, _describe(file, rejections), filled)
    write_json(manifest.summary_path(folder, source.part), asdict(summary))


def _describe(file: Path, rejections: list[tuple[str, int, int, str | None]]) -> str:
    if not rejections:
        return ""
    reason, _, place, value = rejections[0]
    shown = f" (`{value[:40]}`)" if value else ""
    return (
        f"The commonest cause is {reason.replace('_', ' ')}, first on {place_name(file)} "
        f"{place}{shown}."
    )

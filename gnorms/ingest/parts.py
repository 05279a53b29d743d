"""Writing one source file's posts to a Parquet part, and setting its bad records aside."""

import json
from dataclasses import asdict
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gnorms import sql
from gnorms.errors import InputError
from gnorms.files import replacing, write_json
from gnorms.ingest import manifest
from gnorms.ingest.fields import wanted_from
from gnorms.ingest.manifest import Source
from gnorms.ingest.reading import Reading
from gnorms.ingest.staging import Clock
from gnorms.store.study import Study, StudyFolder

_KEY, _TEXT = pa.uint64(), pa.string()
SCHEMA = pa.schema(
    {
        "part": _TEXT, "role": _TEXT, "place": pa.int64(),
        "post_key": _KEY, "author_key": _KEY, "handle_key": _KEY,
        "content_hash": _KEY, "tie_break": _KEY,
        "posted_at": pa.timestamp("us"), "day": pa.date32(), "text": _TEXT, "repost": pa.bool_(),
        "stratum": _TEXT, "cohort": _TEXT,
        "id_key": _KEY, "reply_to_key": _KEY, "addressee_key": _KEY,
        "gender": _TEXT, "names": _TEXT, "traits": pa.list_(_TEXT), "language": _TEXT,
    }
)  # fmt: skip


def ingest_source(study: Study, source: Source) -> None:
    """Write the source's part unless it exists, and refuse a file with too many bad records."""
    folder = study.folder
    summarised = manifest.summary_path(folder, source.part).exists()
    if not (summarised and folder.part(source.part).exists()):
        _write_part(study, source)
    manifest.summary(folder, source).require_few_rejected(
        folder.root / source.path,
        study.settings.input.max_rejected,
        f"All are listed in {_rejected_path(folder, source)}. Mend the file or `columns`, or raise "
        "`max_rejected` under [input].",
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
    folder, settings, options = study.folder, study.settings, study.settings.input
    file, clock = folder.root / source.path, Clock(settings.timezone, options.day_first)
    reading = Reading(
        file, source.role, wanted_from(settings, source.role), options.encoding, clock
    )
    query, values = sql.macro("part_rows", source.role), {"part": source.part, "key": folder.key()}
    with (
        replacing(_rejected_path(folder, source)) as rejected_path,
        replacing(folder.part(source.part)) as part_path,
        rejected_path.open("w", encoding="utf-8") as rejected,
        pq.ParquetWriter(part_path, SCHEMA, compression="zstd", compression_level=1) as part,
    ):
        for staged in reading.batches():
            rows = staged.connection.sql(query, params=values).to_arrow_table()
            part.write_table(rows.cast(SCHEMA))
            place = {
                "file": source.path + str(staged.member).removeprefix(str(file)),
                "unit": staged.unit,
            }
            for row in (
                staged.connection.sql(sql.macro("rejected_rows")).to_arrow_table().to_pylist()
            ):
                print(json.dumps(place | row, ensure_ascii=False), file=rejected)
    if not reading.summary.rejected:
        _rejected_path(folder, source).unlink()
    write_json(manifest.summary_path(folder, source.part), asdict(reading.summary))

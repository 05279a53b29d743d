"""Writing one source file's posts to a Parquet part, and setting its bad records aside."""

import json
import mmap
import os
import shutil
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

from gnorms import sql
from gnorms.errors import InputError
from gnorms.files import file_hash, replacing, write_json
from gnorms.ingest import manifest, remote
from gnorms.ingest.containers import SYNTAXES
from gnorms.ingest.erasure import erased_keys, without
from gnorms.ingest.fields import wanted_from
from gnorms.ingest.manifest import Source
from gnorms.ingest.reading import Reading
from gnorms.ingest.staging import Clock
from gnorms.store.publish import remove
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
_REPETITIVE = ["part", "role", "author_key", "handle_key", "day", "stratum", "cohort", "language"]


def ingest_source(study: Study, source: Source) -> Source:
    """Write the source's part unless it exists, and refuse a file with too many bad records."""
    folder = study.folder
    if not manifest.has_part(folder, source):
        source = _read(study, source)
    manifest.summary(folder, source).require_few_rejected(
        source.path if remote.is_url(source.path) else folder.root / source.path,
        study.settings.input.max_rejected,
        f"All are listed in {folder.rejected(source.part)}. Mend the file or `columns`, or raise "
        "`max_rejected` under [input].",
    )
    return source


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


def sweep(folder: StudyFolder) -> None:
    """Delete superseded parts and unfinished files. No run may be using the study."""
    live = {source.part for source in manifest.stored_sources(folder)}
    for file in [*folder.parts.glob("*"), *folder.rejected("").parent.glob("*")]:
        if file.stem not in live:
            remove(file)


def _read(study: Study, source: Source) -> Source:
    file, parts = study.folder.root / source.path, study.folder.parts
    if not remote.is_url(source.path):
        source = source if source.part else source.with_content(file_hash(file))
        with suppress(_StillGrowingError):
            _write_part(study, source, file, source.stat)
            return source
        source = replace(source, stat=[])
    parts.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=parts) as scratch:
        fetch = remote.download if remote.is_url(source.path) else _whole_lines_so_far
        copy = fetch(source.path if remote.is_url(source.path) else str(file), Path(scratch))
        try:
            source = source.with_content(file_hash(copy))
            if not manifest.has_part(study.folder, source):
                _write_part(study, source, copy, manifest.stat_of(copy))
        except InputError as error:
            raise InputError(str(error).replace(str(copy), source.path)) from error
    return source


class _StillGrowingError(Exception):
    """The part would not hold what its name says."""


def _whole_lines_so_far(path: str, folder: Path) -> Path:
    copy = Path(shutil.copy(path, folder))
    if SYNTAXES.get(copy.suffix.lower()) in ("delimited", "json") and copy.stat().st_size:
        with (
            copy.open("rb") as stream,
            mmap.mmap(stream.fileno(), 0, prot=mmap.PROT_READ) as content,
        ):
            end = content.rfind(b"\n") + 1
        os.truncate(copy, end)
    return copy


def _write_part(study: Study, source: Source, file: Path, stat: list[int | str]) -> None:
    folder, settings, options = study.folder, study.settings, study.settings.input
    clock, erased = Clock(settings.timezone, options.day_first), erased_keys(folder)
    if manifest.stat_of(file) != stat:
        raise _StillGrowingError
    reading = Reading(
        file, source.role, wanted_from(settings, source.role), options.encoding, clock
    )
    query, values = sql.macro("part_rows", source.role), {"part": source.part, "key": folder.key()}
    erased_rows = 0
    with (
        replacing(folder.rejected(source.part)) as rejected_path,
        replacing(folder.part(source.part)) as part_path,
        rejected_path.open("w", encoding="utf-8") as rejected,
        pq.ParquetWriter(
            part_path, SCHEMA, compression="zstd", compression_level=1, use_dictionary=_REPETITIVE
        ) as part,
    ):
        for staged in reading.batches():
            rows = staged.connection.sql(query, params=values).to_arrow_table().cast(SCHEMA)
            part.write_table(kept := without(rows, erased))
            erased_rows += len(rows) - len(kept)
            place = {
                "file": source.path + str(staged.member).removeprefix(str(file)),
                "unit": staged.unit,
            }
            # A damaged record may be an erased author's, so then only its place is kept.
            listed = staged.connection.sql(sql.macro("rejected_rows")).to_arrow_table()
            for row in (listed.select(["place", "reason"]) if erased else listed).to_pylist():
                print(json.dumps(place | row, ensure_ascii=False), file=rejected)
        if manifest.stat_of(file) != stat:
            raise _StillGrowingError
    reading.summary.records -= erased_rows
    if not reading.summary.rejected:
        folder.rejected(source.part).unlink()
    write_json(manifest.summary_path(folder, source.part), asdict(reading.summary))

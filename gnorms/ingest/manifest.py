"""The list of a study's source files, and the part that holds each one's posts."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import file_hash, fingerprint, read_json, write_json
from gnorms.ingest.containers import syntax_of
from gnorms.ingest.fields import wanted_from
from gnorms.ingest.sources import files_matching, would_match
from gnorms.ingest.summary import Summary
from gnorms.settings.common import Role
from gnorms.store.stages import code_version
from gnorms.store.study import Study, StudyFolder


@dataclass(frozen=True)
class Source:
    path: str  # relative to the study folder, unless it was named absolutely
    role: Role
    sha256: str
    stat: list[int]  # while this is unchanged, the file is not hashed again
    reader: str  # a hash of the settings that it was read with
    part: str


def stored_sources(folder: StudyFolder) -> list[Source]:
    path = folder.store / "manifest.json"
    return [Source(**entry) for entry in read_json(path)["sources"]] if path.exists() else []


def store_sources(folder: StudyFolder, sources: list[Source]) -> None:
    write_json(folder.store / "manifest.json", {"sources": [asdict(one) for one in sources]})


def summary_path(folder: StudyFolder, part: str) -> Path:
    return folder.part(part).with_suffix(".json")


def summary(folder: StudyFolder, source: Source) -> Summary:
    return Summary(**read_json(summary_path(folder, source.part)))


def current_sources(study: Study) -> list[Source]:
    """What the manifest should list now. A file that has gone keeps its part."""
    patterns = study.settings.input.patterns
    return [source for role in patterns for source in _sources_of(study, role)]


def _sources_of(study: Study, role: Role) -> list[Source]:
    folder, options = study.folder, study.settings.input
    stored = {source.path: source for source in stored_sources(folder) if source.role == role}
    fields = wanted_from(study.settings, role).by_name
    columns = {name: field.named for name, field in fields.items() if field.named}
    columns |= options.columns.model_dump(exclude_none=True)
    reader = fingerprint(
        role, study.settings.timezone, columns, options.encoding, options.day_first
    )
    present: dict[str, Source] = {}
    gone: dict[str, Source] = {}
    for pattern in options.patterns[role]:
        files = files_matching(study, pattern)
        for file in files:
            name = str(file.relative_to(folder.root) if file.is_relative_to(folder.root) else file)
            present[name] = _describe(file, name, role, reader, stored.get(name))
        lost = {
            name: source
            for name, source in stored.items()
            if not (folder.root / name).exists()
            and would_match(study, pattern, Path(os.path.normpath(folder.root / name)))
        }
        if not files and not lost:
            raise InputError(
                f"No file matches `{pattern}` in {folder.root / 'study.toml'}. "
                "Correct it. Paths are relative to that file."
            )
        gone |= lost
    contents = {source.sha256 for source in present.values()}
    kept = [source for source in gone.values() if source.sha256 not in contents]  # not renamed
    for source in kept:
        if source.reader != reader:
            raise InputError(
                f"{source.path} has gone, and was read with another `timezone` or other columns. "
                "Put back the file or those settings, or change [input] to leave it out."
            )
    return sorted([*present.values(), *kept], key=lambda source: source.path)


def _describe(file: Path, name: str, role: Role, reader: str, stored: Source | None) -> Source:
    status = file.stat()
    stat = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
    kind = syntax_of(file)
    sha256 = stored.sha256 if stored and stored.stat == stat else file_hash(file)
    code = code_version(
        "gnorms/ingest", "gnorms/files.py", "dbt/macros/records.sql", "dbt/macros/times.sql"
    )
    return Source(name, role, sha256, stat, reader, fingerprint(sha256, kind, reader, code))

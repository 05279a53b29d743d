"""The list of every file that a study has ingested, and the part that holds each one's posts."""

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import file_hash, fingerprint, read_json, write_json
from gnorms.ingest import remote
from gnorms.ingest.containers import syntax_of
from gnorms.ingest.fields import wanted_from
from gnorms.ingest.sources import files_matching, would_match
from gnorms.ingest.summary import Summary
from gnorms.settings.common import Role
from gnorms.store.stages import code_version
from gnorms.store.study import Study, StudyFolder

_READING_CODE = (
    "gnorms/ingest",
    "gnorms/files.py",
    "dbt/macros/records.sql",
    "dbt/macros/times.sql",
)


class NoFilesError(InputError):
    """Nothing has arrived yet."""


@dataclass(frozen=True)
class Source:
    path: str  # a URL, or relative to the study folder unless it was named absolutely
    role: Role
    stat: list[int | str]  # while this is unchanged, the file is not hashed again
    reader: str  # a hash of the settings that it was read with
    sha256: str = ""  # unknown, for an object that has not been fetched
    part: str = ""

    def with_content(self, sha256: str) -> "Source":
        how = (syntax_of(Path(self.path)), self.reader, code_version(*_READING_CODE))
        return replace(self, sha256=sha256, part=fingerprint(sha256, *how))


def stored_sources(folder: StudyFolder) -> list[Source]:
    path = folder.store / "manifest.json"
    return [Source(**entry) for entry in read_json(path)["sources"]] if path.exists() else []


def commit(folder: StudyFolder, sources: Sequence[Source]) -> None:
    """Each replaces its file's earlier entry. A file that is no longer named keeps its own."""
    contents = {(source.role, source.sha256) for source in sources}

    def was_renamed(old: Source) -> bool:
        is_gone = not (remote.is_url(old.path) or (folder.root / old.path).exists())
        return (old.role, old.sha256) in contents and is_gone

    kept = [old for old in stored_sources(folder) if not was_renamed(old)]
    entries = {(source.role, source.path): source for source in [*kept, *sources]}
    write_json(
        folder.store / "manifest.json", {"sources": [asdict(one) for one in entries.values()]}
    )


def summary_path(folder: StudyFolder, part: str) -> Path:
    return folder.part(part).with_suffix(".json")


def summary(folder: StudyFolder, source: Source) -> Summary:
    return Summary(**read_json(summary_path(folder, source.part)))


def has_part(folder: StudyFolder, source: Source) -> bool:
    return summary_path(folder, source.part).exists() and folder.part(source.part).exists()


def stat_of(file: Path) -> list[int | str]:
    try:
        status = file.stat()
    except FileNotFoundError:
        raise InputError(
            f"{file} has gone, and its posts are not stored. Put it back, or leave it out."
        ) from None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]


def current_sources(study: Study) -> list[Source]:
    """What the settings name now. A file that has gone keeps its part."""
    return [
        source
        for role in sorted(study.settings.input.patterns)
        for source in _sources_of(study, role)
    ]


def _sources_of(study: Study, role: Role) -> list[Source]:
    folder, reader = study.folder, _reader(study, role)
    stored = {source.path: source for source in stored_sources(folder) if source.role == role}
    present: dict[str, Source] = {}
    named: dict[str, Source] = {}
    for pattern in study.settings.input.patterns[role]:
        listed = (
            remote.list_objects(pattern) if remote.is_url(pattern) else _list_files(study, pattern)
        )
        for name, stat in listed.items():
            present[name] = _describe(folder, Source(name, role, stat, reader), stored.get(name))
        known = {
            name: one
            for name, one in stored.items()
            if name in listed or _was_named(study, pattern, name)
        }
        if not listed and not known:
            raise NoFilesError(
                f"No file matches `{pattern}` in {folder.root / 'study.toml'}. "
                "Correct it. Paths are relative to that file."
            )
        named |= known
    contents = {source.sha256 for source in present.values()}  # a renamed file has not gone
    gone = {
        one.sha256: one
        for name, one in named.items()
        if name not in present and one.sha256 not in contents
    }
    for source in gone.values():
        if source.reader != reader:
            raise InputError(
                f"{source.path} has gone, and was read with another `timezone` or other columns. "
                "Put back the file or those settings, or change [input] to leave it out."
            )
    return sorted([*present.values(), *gone.values()], key=lambda source: source.path)


def _reader(study: Study, role: Role) -> str:
    options, fields = study.settings.input, wanted_from(study.settings, role).by_name
    columns = {name: field.named for name, field in fields.items() if field.named}
    columns |= options.columns.model_dump(exclude_none=True)
    return fingerprint(role, study.settings.timezone, columns, options.encoding, options.day_first)


def _list_files(study: Study, pattern: str) -> dict[str, list[int | str]]:
    root = study.folder.root
    return {
        str(file.relative_to(root) if file.is_relative_to(root) else file): stat_of(file)
        for file in files_matching(study, pattern)
    }


def _was_named(study: Study, pattern: str, name: str) -> bool:
    if remote.is_url(pattern) or remote.is_url(name):
        return remote.would_list(pattern, name)
    file = Path(os.path.normpath(study.folder.root / name))
    return not file.exists() and would_match(study, pattern, file)


def _describe(folder: StudyFolder, source: Source, stored: Source | None) -> Source:
    try:
        if stored and stored.stat == source.stat:
            return source.with_content(stored.sha256)
        return (
            source
            if remote.is_url(source.path)
            else source.with_content(file_hash(folder.root / source.path))
        )
    except InputError:
        return source  # reading it will say why, without holding up the other files

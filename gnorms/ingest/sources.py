"""The files that a study's `paths` name."""

import fnmatch
import glob
import os
from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import DECOMPRESSORS
from gnorms.store.study import OWN_NAMES, Study

FORMATS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".txt": "delimited",
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".json": "json_lines",
    ".parquet": "parquet",
    ".pq": "parquet",
}


def format_of(path: Path) -> str:
    plain = path.with_suffix("") if path.suffix.lower() in DECOMPRESSORS else path
    if plain.suffix.lower() not in FORMATS:
        raise InputError(
            f"{path} is not a format that gnorms reads. Save it as CSV, JSON Lines or Parquet "
            "(.csv, .jsonl, .parquet; text may be compressed as .gz, .bz2 or .xz), "
            "or narrow `paths` to leave it out."
        )
    return FORMATS[plain.suffix.lower()]


def files_matching(study: Study, pattern: str) -> list[Path]:
    """Files for one entry of `paths`: a file, a folder or a glob."""
    folder = study.folder
    literal = folder.resolve(pattern)
    if literal.is_file():
        return [Path(os.path.normpath(literal))]
    if literal.is_dir():
        base, wildcard = literal, "**/*"
    else:
        base, wildcard = folder.root, str(Path(pattern.replace("\\", "/")).expanduser())
    matches = glob.glob(wildcard, root_dir=base, recursive=True)  # noqa: PTH207
    own = [folder.root / name for name in OWN_NAMES]
    paths = sorted(Path(os.path.normpath(base / match)) for match in matches)
    return [path for path in paths if path.is_file() and not any(map(path.is_relative_to, own))]


def would_match(study: Study, pattern: str, path: Path) -> bool:
    """Whether `pattern` would name `path`, were it still there."""
    literal = os.path.normpath(study.folder.resolve(pattern))
    wildcard = literal.replace(str(study.folder.root), glob.escape(str(study.folder.root)), 1)
    return path.is_relative_to(literal) or fnmatch.fnmatch(str(path), wildcard.replace("**/", "*"))

"""Which files in a folder or a zip archive hold records, and in what syntax."""

import re
import zipfile
from collections.abc import Generator, Sequence
from pathlib import PurePosixPath
from typing import TypeVar

from gnorms.errors import InputError
from gnorms.files import DECOMPRESSORS, File, folder_of, open_bytes

SYNTAXES = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt"), "delimited"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".js"), "json"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".xlsx", ".xlsm"), "workbook"),
    ".zip": "zip",
}
# Notes, pictures, scripts, and what other programs leave while they write.
_NOT_DATA = re.compile(
    r"(^|/)(__macosx/.*|(\.|~\$|readme|licen[cs]e)[^/]*|thumbs\.db|desktop\.ini)$|\.(md|pdf|docx?|html?|css|"
    r"png|jpe?g|gif|webp|svg|mp4|webm|py|r|ipynb|toml|log|lock|tmp|part|partial|crdownload)$"
)
_CONVOKIT_EXTRAS = {
    "conversations.json",
    "corpus.json",
    "index.json",
    "speakers.json",
    "users.json",
}
_ARCHIVED_TWEETS = re.compile(r"tweets?(-part\d+)?\.js")
Listed = TypeVar("Listed", bound=File)


def syntax_of(file: File) -> str:
    name = PurePosixPath(file.name.lower())
    if name.suffix in DECOMPRESSORS:
        name = name.with_suffix("")
        if not name.suffix:  # as Reddit's dumps are named: RC_2017-10.zst
            return "json"
    if name.suffix not in SYNTAXES:
        raise InputError(
            f"{file} is not a format that gnorms reads. Save it as CSV, JSON, Parquet or xlsx, "
            "perhaps in a .zip, .gz, .bz2, .xz or .zst file, or leave it out."
        )
    return SYNTAXES[name.suffix]


def holding_records(found: Sequence[Listed]) -> list[Listed]:
    """Leave out what lies beside the data in a folder, an X archive or a ConvoKit corpus."""
    archives = [folder_of(file) for file in found if _ARCHIVED_TWEETS.fullmatch(file.name)]
    roots = tuple(
        str(folder_of(folder) if folder.name == "data" else folder).rstrip("/") + "/"
        for folder in archives
    )
    corpora = {str(folder_of(file)) for file in found if file.name.startswith("utterances.json")}

    def holds_records(file: File) -> bool:
        if str(file).startswith(roots) and re.search(
            r"\.js$|/(assets|\w+_media)/|readme", str(file).lower()
        ):
            return bool(_ARCHIVED_TWEETS.fullmatch(file.name))
        is_extra = file.name in _CONVOKIT_EXTRAS and str(folder_of(file)) in corpora
        return not is_extra and not _NOT_DATA.search(str(file).lower())

    return [file for file in found if holds_records(file)]


def members(file: File) -> Generator[File, None, None]:
    """The file itself, or those inside it."""
    if syntax_of(file) != "zip":
        yield file
        return
    with open_bytes(file) as stream, zipfile.ZipFile(stream) as archive:
        archive.filename = str(file)
        if any(entry.flag_bits & 1 for entry in archive.infolist()):
            raise InputError(f"{file} has a password. Unpack it first.")
        names = sorted(entry.filename for entry in archive.infolist() if not entry.is_dir())
        root = zipfile.Path(archive)
        inside = holding_records([root / name for name in names])
        if not inside or any(syntax_of(member) == "zip" for member in inside):
            raise InputError(f"{file} holds no table, or another zip file. Unpack it first.")
        yield from inside

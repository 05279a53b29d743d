"""Reading text however it was saved, and writing files whole or not at all."""

import bz2
import codecs
import gzip
import hashlib
import json
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import chardet

from gnorms.errors import InputError

DECOMPRESSORS: dict[str, Callable[..., IO[Any]]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_ENCODING_SAMPLE = 200_000


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[IO[str]]:
    """Stream a plain or compressed file as text, with line ends left as they are."""
    opener = DECOMPRESSORS.get(path.suffix.lower(), open)
    try:
        if encoding is None:
            with opener(path, "rb") as raw:
                sample = raw.read(_ENCODING_SAMPLE)
            guess = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
            encoding = guess["encoding"] or "utf-8"
        # A file that starts in ASCII is UTF-8 until it proves otherwise, which is an error.
        encoding = "utf-8" if codecs.lookup(encoding).name in ("ascii", "utf-8") else encoding
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        with opener(path, "rt", encoding=codec, newline="") as stream:
            yield stream
    except UnicodeError as error:
        raise InputError(
            f"{path} is not valid {encoding} text. Save it as UTF-8 or, for a file of posts, "
            'name its encoding under [input], such as encoding = "cp1252".'
        ) from error
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is cut short or damaged ({error}). Copy it again.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` once it is safely on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.partial")
    try:
        yield temporary
        with temporary.open("rb") as written:
            os.fsync(written.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_json(path: Path, content: object) -> None:
    with replacing(path) as temporary:
        text = json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False, default=str)
        temporary.write_text(text + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def file_hash(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def fingerprint(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:24]

"""A study: its settings and the layout of its folder."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Generic, Literal, TypeVar

import filelock
import psutil

from gnorms.errors import GnormsError, InputError
from gnorms.files import read_json, replacing, write_json
from gnorms.settings import Settings, read_settings

FORMAT = 1
OWN_NAMES = (
    "study.toml",
    "masks.txt",
    "quality.html",
    "out",
    "private",
    "validation",
    "monitor",
    "data-docs",
    "bundle.zip",
)
Kind = TypeVar("Kind", bound=Settings, covariant=True)


@dataclass(frozen=True)
class StudyFolder:
    root: Path
    memory: int | None = field(default=None, compare=False)  # bytes, for DuckDB

    @classmethod
    def at(cls, location: str | os.PathLike[str]) -> "StudyFolder":
        """`location` is the folder or its `study.toml`."""
        path = Path(location).expanduser().absolute()
        if path.is_file() and path.name != "study.toml":
            raise InputError(f"{path} is not a study. Name a study.toml, or the folder with one.")
        root = path.parent if path.name == "study.toml" else path
        if not (root / "study.toml").is_file():
            raise InputError(f"There is no study.toml in {root}. Name the folder that holds one.")
        folder = cls(root.resolve())
        folder._check_format()
        return folder

    @property
    def out(self) -> Path:
        return self.root / "out"

    @property
    def private(self) -> Path:
        return self.root / "private"

    @property
    def masks(self) -> Path:
        return self.root / "masks.txt"

    @property
    def store(self) -> Path:
        return self.root / ".gnorms"

    @property
    def warehouse(self) -> Path:
        return self.store / "warehouse.duckdb"

    @property
    def spill(self) -> Path:
        return self.store / "spill"

    @property
    def parts(self) -> Path:
        return self.store / "parts"

    @property
    def memory_limit(self) -> int:
        """DuckDB fills what it is given with cached pages, so the default follows the corpus."""
        if self.memory:
            return self.memory
        stored = 0
        for part in self.parts.glob("*.parquet"):
            with suppress(FileNotFoundError):  # an ingestion may be at work
                stored += part.stat().st_size
        wanted = max(10**9, min(stored * 3 // 2, 3 * 10**9), 250_000_000 * (os.cpu_count() or 1))
        return min(wanted, psutil.virtual_memory().total // 2)

    def part(self, key: str) -> Path:
        return self.parts / f"{key}.parquet"

    def rejected(self, part: str) -> Path:
        return self.private / "rejected" / f"{part}.jsonl"

    def stage(self, name: str) -> Path:
        return self.store / "stages" / name

    def resolve(self, path: str) -> Path:
        """A path from the settings, which may have been typed on Windows."""
        return self.root / Path(path.replace("\\", "/")).expanduser()

    def key(self) -> str:
        """The secret that author and post ids are hashed with."""
        return (self.store / "key").read_text()

    def create(self) -> None:
        """Make the folder's own parts, if they are not there yet."""
        if (self.store / "format.json").exists() and self.private.is_dir():
            return
        try:
            for folder in (self.store, self.private):
                folder.mkdir(mode=0o700, exist_ok=True)
                (folder / ".gitignore").write_text("*\n")
        except PermissionError as error:
            raise InputError(f"Cannot write in {self.root}: {error.strerror}.") from error
        with filelock.FileLock(self.store / "create.lock"):
            if not (self.store / "key").exists():
                with replacing(self.store / "key") as temporary:
                    temporary.touch(0o600)
                    temporary.write_text(secrets.token_hex(16))
            write_json(self.store / "format.json", {"format": FORMAT})

    def lock(self, name: Literal["run", "warehouse", "manifest"]) -> filelock.BaseFileLock:
        """Whoever needs several takes them in that order."""
        self.create()
        return filelock.FileLock(self.store / f"{name}.lock")

    @contextmanager
    def locked(self, wait: bool = False) -> Iterator[None]:
        """Hold the study against other runs. An ingestion is always waited for."""
        try:
            run = self.lock("run").acquire(blocking=wait)
        except filelock.Timeout:
            raise GnormsError(f"Another run is using {self.root}. Wait for it to end.") from None
        with run, self.lock("warehouse"):
            yield

    def _check_format(self) -> None:
        marker = self.store / "format.json"
        if marker.exists() and read_json(marker)["format"] > FORMAT:
            raise InputError(f"{self.root} was written by a newer gnorms. Upgrade to open it.")


@dataclass(frozen=True)
class Study(Generic[Kind]):
    folder: StudyFolder
    settings: Kind

    @staticmethod
    def open(location: str | os.PathLike[str]) -> "Study[Settings]":
        folder = StudyFolder.at(location)
        settings = read_settings(folder.root / "study.toml")
        return Study(replace(folder, memory=settings.memory), settings)

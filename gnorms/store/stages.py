"""Which stages are done, so that unchanged ones are skipped."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil

from gnorms.files import file_hash, fingerprint, read_json, write_json
from gnorms.resources import PACKAGE, project_folder
from gnorms.store.study import StudyFolder

LIBRARIES = (
    "gnorms", "prefect", "dbt-core", "duckdb", "great-expectations", "torch", "gensim",
    "scikit-learn", "linearmodels", "numpy", "pandas", "faker", "mimesis", "simplemma",
)  # fmt: skip
_CODE_SUFFIXES = {".py", ".sql", ".yml", ".toml", ".txt", ".html", ".css", ".tex"}


@dataclass
class StageRecord:
    name: str
    key: str
    seconds: float = 0.0
    peak_memory_mb: int = 0
    checks: list[dict[str, Any]] = field(default_factory=list)


def finished(folder: StudyFolder, name: str, key: str) -> StageRecord | None:
    marker = folder.stage(name) / "done.json"
    record = StageRecord(**read_json(marker)) if marker.exists() else None
    return record if record and record.key == key else None


def forget(folder: StudyFolder, name: str) -> None:
    # The marker goes first, so that a half-deleted stage never counts as done.
    (folder.stage(name) / "done.json").unlink(missing_ok=True)
    shutil.rmtree(folder.stage(name), ignore_errors=True)


@contextmanager
def running(folder: StudyFolder, name: str, key: str) -> Iterator[StageRecord]:
    """Give the stage an empty folder, measure it, and mark it done only if it ends well."""
    forget(folder, name)
    folder.stage(name).mkdir(parents=True)
    record = StageRecord(name, key)
    with _measured(record):
        yield record
    write_json(folder.stage(name) / "done.json", asdict(record))


@contextmanager
def _measured(record: StageRecord) -> Iterator[None]:
    process, over = psutil.Process(), threading.Event()

    def watch() -> None:
        while True:
            record.peak_memory_mb = max(record.peak_memory_mb, process.memory_info().rss >> 20)
            if over.wait(0.05):
                return

    watcher = threading.Thread(target=watch, daemon=True)
    started = time.perf_counter()
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()
        record.seconds = round(time.perf_counter() - started, 2)


@cache
def versions() -> dict[str, str]:
    return {name: version(name) for name in LIBRARIES}


@cache
def code_version(*places: str) -> str:
    """A hash of the source at each place, such as `dbt/macros` or `gnorms/models`."""
    files: list[Path] = []
    for place in places:
        top, _, rest = place.partition("/")
        path = (PACKAGE if top == "gnorms" else project_folder(top)) / rest
        files += sorted(path.rglob("*")) if path.is_dir() else [path]
    return fingerprint([file_hash(file) for file in files if file.suffix in _CODE_SUFFIXES])

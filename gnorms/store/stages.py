"""Which stages are done, so that unchanged ones are skipped."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

import psutil

from gnorms.files import read_json, write_json
from gnorms.store.study import StudyFolder


@dataclass
class StageRecord:
    name: str
    key: str
    seconds: float = 0.0
    peak_memory_mb: int = 0
    checks: list[dict[str, Any]] = field(default_factory=list)
    in_warehouse: bool = False  # whether its output goes when the warehouse does


def finished(folder: StudyFolder, name: str, key: str) -> StageRecord | None:
    marker = folder.stage(name) / "done.json"
    record = StageRecord(**read_json(marker)) if marker.exists() else None
    return record if record and record.key == key else None


def is_done(folder: StudyFolder, name: str) -> bool:
    return (folder.stage(name) / "done.json").exists()


def forget(folder: StudyFolder, name: str) -> None:
    # The marker goes first, so that a half-deleted stage never counts as done.
    (folder.stage(name) / "done.json").unlink(missing_ok=True)
    shutil.rmtree(folder.stage(name), ignore_errors=True)


def forget_warehouse(folder: StudyFolder) -> None:
    folder.cleaned.unlink(missing_ok=True)
    for marker in list(folder.stage("").glob("*/done.json")):
        if read_json(marker)["in_warehouse"]:
            forget(folder, marker.parent.name)


@contextmanager
def running(folder: StudyFolder, name: str, key: str) -> Iterator[StageRecord]:
    """Give the stage an empty folder, measure it, and mark it done only if it ends well."""
    if name != "ingest":  # which may overlap a run
        forget(folder, "report")  # so that it is done only while all the others are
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

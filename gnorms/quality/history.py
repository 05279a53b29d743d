"""Each stage's failed checks over the runs."""

from collections.abc import Sequence
from datetime import UTC, datetime

from gnorms.files import read_json, write_json
from gnorms.store.study import StudyFolder

_RUNS_KEPT = 1_000


def past_runs(folder: StudyFolder, stage: str) -> list[dict]:
    """Oldest first, each with its `time` and the checks that `failed`."""
    path = folder.store / "checks" / f"{stage}.json"
    return read_json(path) if path.exists() else []


def remember(folder: StudyFolder, stage: str, checks: Sequence[dict]) -> None:
    failed = [check["description"] for check in checks if not check["passed"]]
    run = {"time": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", "failed": failed}
    runs = [*past_runs(folder, stage), run][-_RUNS_KEPT:]
    write_json(folder.store / "checks" / f"{stage}.json", runs)

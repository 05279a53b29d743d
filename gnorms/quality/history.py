"""Each check's outcomes over the runs, and the profile that it last saw."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd

from gnorms.files import read_json, replacing, write_json
from gnorms.quality.suites import Check
from gnorms.store.study import StudyFolder

_RUNS_KEPT = 1_000


def profile_path(folder: StudyFolder, stage: str) -> Path:
    return folder.store / "checks" / f"{stage}.parquet"


def past_runs(folder: StudyFolder, stage: str) -> list[dict]:
    """Oldest first, each with its `time` and the checks that `failed`."""
    path = profile_path(folder, stage).with_suffix(".json")
    return read_json(path) if path.exists() else []


def remember(
    folder: StudyFolder, stage: str, checks: Sequence[Check], profile: pd.DataFrame
) -> None:
    with replacing(profile_path(folder, stage)) as path:
        profile.to_parquet(path, index=False)
    failed = [check.description for check in checks if not check.passed]
    run = {"time": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", "failed": failed}
    write_json(
        profile_path(folder, stage).with_suffix(".json"),
        [*past_runs(folder, stage), run][-_RUNS_KEPT:],
    )

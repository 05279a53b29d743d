"""Running the dbt project on a study's warehouse."""

import os

import gnorms.telemetry  # noqa: F401
from gnorms.errors import GnormsError
from gnorms.resources import project_folder
from gnorms.store.study import StudyFolder


def run_dbt(folder: StudyFolder, *arguments: str) -> None:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    os.environ["GNORMS_WAREHOUSE"] = str(folder.warehouse)
    os.environ["GNORMS_SPILL"] = str(folder.spill)
    os.environ["GNORMS_MEMORY"] = f"{folder.memory_limit}B"
    project, scratch = str(project_folder("dbt")), folder.store / "dbt"
    options = [
        *("--project-dir", project, "--profiles-dir", project),
        *("--profile", "gnorms", "--target", "study"),
        *("--target-path", str(scratch / "target"), "--log-path", str(scratch / "logs")),
        *("--log-level", "none", "--log-level-file", "info"),
        *("--no-write-json", "--no-version-check", "--no-send-anonymous-usage-stats"),
    ]
    try:
        result = dbtRunner().invoke([*arguments, *options])
    finally:
        # The warehouse stays open from one model to the next, and dbt would keep its lock.
        DuckDBConnectionManager.close_all_connections()
    # dbt reports a failure by returning it, and Ctrl-C too.
    if result.exception and not isinstance(result.exception, Exception):
        raise result.exception
    if not result.success:
        nodes = getattr(result.result, "results", [])
        failures = [str(node.message) for node in nodes if node.status in ("error", "fail")]
        raise GnormsError(f"dbt failed: {result.exception or ' '.join(failures)}")

"""The quality report, and the summary that Prefect shows."""

from collections.abc import Sequence
from pathlib import Path

from gnorms.report.rendering import render
from gnorms.results import Results
from gnorms.store.stages import StageRecord


def quality_page(records: Sequence[StageRecord]) -> str:
    failed = [check for record in records for check in record.checks if not check["passed"]]
    stopped = any(check["stops"] for check in failed)
    return render("quality.html", records=records, stopped=stopped, warned=bool(failed))


def remove_quality_page(path: Path) -> None:
    """Remove what a stopped run left, but not a user's own file of that name."""
    if path.is_file() and b'name="generator" content="gnorms"' in path.read_bytes():
        path.unlink()


def summary_markdown(results: Results) -> str:
    rows = [
        f"| `{one.id}` | {one.estimate:+.4f} | {one.se:.4f} | {one.p:.3f} |"
        for one in results.estimates
    ]
    table = "\n".join(["| Id | Estimate | Error | p |", "| --- | --: | --: | --: |", *rows])
    return "\n\n".join([f"# {str(results.verdict).capitalize()}", *results.sentences, table])

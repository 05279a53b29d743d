"""The quality report, and the summary that Prefect shows."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from gnorms.ingest.manifest import Source
from gnorms.ingest.summary import Summary
from gnorms.report.rendering import render
from gnorms.report.table import Content, Table
from gnorms.results import Results
from gnorms.store.stages import StageRecord


def quality_page(records: Sequence[StageRecord], sources: Sequence[tuple[Source, Summary]]) -> str:
    failed = [check for record in records for check in record.checks if not check["passed"]]
    stopped = any(check["stops"] for check in failed)
    return render(
        "quality.html", records=records, stopped=stopped, warned=bool(failed), files=_files(sources)
    )


def _files(sources: Sequence[tuple[Source, Summary]]) -> Table:
    rows = [
        {
            "File": source.path,
            "Format": ", ".join(summary.formats),
            "Records": summary.records,
            "Rejected": "; ".join(
                f"{why.replace('_', ' ')}: {n:,}" for why, n in summary.rejected.items()
            ),
            "Other events": summary.skipped,
            "Notices": " ".join(summary.notices),
        }
        for source, summary in sources
    ]
    note = (
        "Rejected records are listed in the study's private/rejected/ folder, with their place "
        "and reason."
    )
    return Table("files", "Files", Content(pd.DataFrame(rows), note))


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

"""The report, the quality report, and the summary that Prefect shows."""

from collections.abc import Sequence
from pathlib import Path

from gnorms.report.figure import Figure
from gnorms.report.material import Material
from gnorms.report.rendering import render
from gnorms.report.table import Table
from gnorms.store.stages import StageRecord, versions

_PAPER_ORDER = (
    "table_2 table_3 table_4 table_5 figure_2 table_6 table_split table_7 table_8 table_9 table_10 "
    "table_10_newey_west table_A1 table_A3 table_A4 table_A5 table_A5_sizes table_B1 table_B2 "
    "table_B3 figure_B1 table_B4 table_B4_newey_west table_B5 table_B6 figure_B2"
)


def report_page(material: Material, tables: Sequence[Table], figures: Sequence[Figure]) -> str:
    return render(
        "report.html",
        verdict=material.analysis.robust.verdict,
        adherence=material.analysis.robust.adherence,
        window=material.layout.window,
        kept=material.counts.kept,
        settings=material.settings,
        version=versions()["gnorms"],
        tables={table.name: table for table in tables},
        figures={figure.name: figure for figure in figures},
        paper_order=_PAPER_ORDER.split(),
    )


def quality_page(records: Sequence[StageRecord]) -> str:
    failed = any(not check["passed"] for record in records for check in record.checks)
    return render("quality.html", records=records, failed=failed)


def remove_quality_page(path: Path) -> None:
    """Remove what a stopped run left, but not a user's own file of that name."""
    if path.is_file() and b'name="generator" content="gnorms"' in path.read_bytes():
        path.unlink()


def summary_markdown(material: Material) -> str:
    verdict = material.analysis.robust.verdict
    rows = [
        f"| `{one.id}` | {one.estimate:+.4f} | {one.se:.4f} | {one.p:.3f} |"
        for one in material.analysis.estimates.values()
    ]
    head = [
        f"# {verdict.name.capitalize()}",
        "",
        verdict.sentence,
        "",
        material.analysis.robust.adherence.sentence,
        "",
    ]
    return "\n".join([*head, "| Id | Estimate | Error | p |", "| --- | --: | --: | --: |", *rows])

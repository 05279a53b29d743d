"""The end of both studies: an edition is written, checked and published."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gnorms.quality.samples import report_row
from gnorms.report.edition import Edition, Provenance
from gnorms.report.quality import is_our_page
from gnorms.store.publish import link_files, new_edition
from gnorms.warehouse.filters import publishable_settings

from .reviewing import write_quality_page
from .stage import Work


@contextmanager
def publishing(work: Work, edition: Edition, models: Path) -> Iterator[None]:
    """The block runs once the edition has passed its checks, and before anyone can see it."""
    run, folder = work.run, work.run.folder
    with new_edition(folder) as draft:
        edition.write(
            draft / "out",
            Provenance(publishable_settings(run.study), run.summaries(), run.records, run.key),
        )
        authors = [count for part in edition.tables for count in part.content.authors]
        work.check("report", report_row(draft / "out", authors))
        write_quality_page(run, [*run.records, work.record], draft / "out")
        link_files(models, draft / "models")
        yield
    if is_our_page(stale := folder.root / "quality.html"):  # left by a run that stopped
        stale.unlink()
